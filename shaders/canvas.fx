// Sprites, shapes and glyphs. The CPU writes one record for each, and the vertex shader builds its four corners.
// SLOTS says how many textures a batch may have, and SHADING how much it needs:

#define WHOLE_TEXTURES 0
#define CELLS 1
#define ANYTHING 2

// SpriteKind and SpriteRecord, in sprite_cursor.hpp, explain these.
static const uint Whole = 0, Cell = 1, Corners = 2, Rounded = 3, Distance = 4, MultiDistance = 5;

struct Sprite {
    float2 position;
    float2 scale;
    float2 origin;
    uint2 source;
    float rotation;
    uint tint;
    uint bits;
};

struct Transform {
    float2 xAxis;
    float2 yAxis;
    float2 offset;
};

struct Corner {
    float4 position : SV_Position;
    nointerpolation float4 tint : COLOR0;
    float2 uv : TEXCOORD0;
#if SHADING >= CELLS
    // Where to clamp `uv`: the centres of a part's first and last texels. For a rounded box, its shape.
    nointerpolation float4 cell : CELL;
#endif
#if SLOTS > 1 || SHADING == ANYTHING
    nointerpolation uint bits : BITS;
#endif
#if SHADING == ANYTHING
    nointerpolation float sharpness : SHARPNESS; // Pixels for each unit of a distance field.
#endif
};

uint KindOf(uint bits) {
    return bits & 7;
}

uint SlotOf(uint bits) {
    return SLOTS > 1 ? (bits >> 3) & 31 : 0;
}

#ifdef VERTEX_STAGE

StructuredBuffer<Sprite> Sprites : register(t0);
StructuredBuffer<Transform> Transforms : register(t1);

cbuffer Batch : register(b0) {
    float2 PixelToClip;
    float PremultiplyTint; // 1 or 0, to agree with the texture.
    float TexelNudge;
    float4 TexelSizes[SLOTS];
};

float2 Halves(uint pair) {
    return float2(pair & 0xFFFF, pair >> 16);
}

float2 Turn(float2 offset, float angle) {
    // A GPU's sine and cosine need not be exact even at 0, and upright sprites must be.
    if (angle == 0) {
        return offset;
    }
    float s, c;
    sincos(angle, s, c);
    return float2(offset.x * c - offset.y * s, offset.x * s + offset.y * c);
}

Corner BuildCorner(uint id : SV_VertexID) {
    Sprite sprite = Sprites[id >> 2];
    Transform transform = Transforms[sprite.bits >> 8];
    uint kind = KindOf(sprite.bits);
    float2 side = float2(id & 1, (id >> 1) & 1);
    float2 texelSize = TexelSizes[SlotOf(sprite.bits)].xy;
    float2 start = Halves(sprite.source.x);
    float2 size = Halves(sprite.source.y);
    float2 scale = SHADING == ANYTHING && kind >= Distance ? sprite.scale.xx : sprite.scale;
    float2 place = sprite.position + Turn((side * size - sprite.origin) * scale, sprite.rotation);

    Corner corner;
    corner.tint = float4((sprite.tint >> uint4(0, 8, 16, 24)) & 0xFF) / 255;
    corner.tint.rgb *= lerp(1, corner.tint.a, PremultiplyTint);
    corner.uv = (start + side * size + (scale < 0 ? -TexelNudge : TexelNudge)) * texelSize;
#if SHADING >= CELLS
    corner.cell = kind == Whole ? float4(-1, -1, 2, 2) : float4(start + 0.5, start + size - 0.5) * texelSize.xyxy;
    if (kind == Corners) {
        place = side.y == 0 ? (side.x == 0 ? sprite.position : sprite.scale)
                            : (side.x == 0 ? sprite.origin : asfloat(sprite.source));
        corner.uv = 0.5;
        corner.cell = 0.5;
    }
#endif
#if SLOTS > 1 || SHADING == ANYTHING
    corner.bits = sprite.bits;
#endif
#if SHADING == ANYTHING
    float2 zoom = float2(length(transform.xAxis), length(transform.yAxis));
    corner.sharpness = max(abs(sprite.scale.x) * sprite.scale.y * (zoom.x + zoom.y) / 2, 1);
    if (kind == Rounded) {
        corner.uv = (side * 2 - 1) * (sprite.scale + 1 / zoom); // With a pixel to spare for the soft edge.
        corner.cell = float4(sprite.scale, sprite.origin);
        place = sprite.position + corner.uv;
    }
#endif
    float2 pixel = place.x * transform.xAxis + place.y * transform.yAxis + transform.offset;
    corner.position = float4(pixel * PixelToClip + float2(-1, 1), 0, 1);
    return corner;
}

#else

// A user's pixel shader finds the sprite's texture in the same slots.
Texture2D Pictures[SLOTS] : register(t0);
SamplerState PictureSampler : register(s0);

cbuffer Blending : register(b1) {
    float Backdrop; // What shows where the alpha is 0: white is neutral for darkening, black for all else.
};

// Not every GPU can index textures. All pixels of a sprite take the same branches, so derivatives hold.
#define PICK1(n) texel = Pictures[min(n, SLOTS - 1)].SampleBias(PictureSampler, uv, bias);
#define PICK2(n) if (n + 1 < SLOTS && (slot & 1) != 0) { PICK1(n + 1) } else { PICK1(n) }
#define PICK4(n) if (n + 2 < SLOTS && (slot & 2) != 0) { PICK2(n + 2) } else { PICK2(n) }
#define PICK8(n) if (n + 4 < SLOTS && (slot & 4) != 0) { PICK4(n + 4) } else { PICK4(n) }
#define PICK16(n) if (n + 8 < SLOTS && (slot & 8) != 0) { PICK8(n + 8) } else { PICK8(n) }

float4 Fetch(uint slot, float2 uv, float bias) {
    float4 texel;
#if SLOTS == 1
    PICK1(0)
#elif SLOTS == 2
    PICK2(0)
#elif SLOTS <= 8
    PICK8(0)
#else
    if (slot < 16) { PICK16(0) } else { PICK16(16) }
#endif
    return texel;
}

// How much of the pixel a rounded box covers, or its outline if it has one.
float Coverage(float2 place, float2 halfSize, float radius, float outline, float4 steps) {
    float2 beyond = abs(place) - halfSize + radius;
    float2 outside = max(beyond, 0);
    float away = length(outside) + min(max(beyond.x, beyond.y), 0) - radius;
    float2 normal = (all(beyond > 0) ? normalize(beyond) : beyond.x > beyond.y ? float2(1, 0) : float2(0, 1)) *
                    (place < 0 ? -1 : 1);
    float pixel = length(float2(dot(normal, steps.xy), dot(normal, steps.zw)));
    return saturate(0.5 - away / pixel) - (outline > 0 ? saturate(0.5 - (away + outline) / pixel) : 0);
}

float4 Shade(Corner corner) : SV_Target {
    float2 uv = corner.uv;
    float bias = 0;
#if SHADING >= CELLS
    // Filtering must not reach into the neighbouring cells of an atlas, and nor must the smaller mips, which mix them.
    uv = clamp(uv, corner.cell.xy, corner.cell.zw);
    bias = corner.cell.x < 0 ? 0 : -15;
#endif
#if SLOTS > 1
    float4 texel = Fetch(SlotOf(corner.bits), uv, bias);
#else
    float4 texel = Fetch(0, uv, bias);
#endif
#if SHADING == ANYTHING
    uint kind = KindOf(corner.bits);
    float4 steps = float4(ddx(corner.uv), ddy(corner.uv));
    if (kind == Rounded) {
        texel = Coverage(corner.uv, corner.cell.xy, corner.cell.z, corner.cell.w, steps);
    } else if (kind >= Distance) {
        float median = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b));
        texel = saturate(((kind == Distance ? texel.a : median) - 0.5) * corner.sharpness + 0.5);
    }
    float4 color = texel * corner.tint;
    return float4(color.rgb + (1 - color.a) * Backdrop, color.a);
#else
    return texel * corner.tint;
#endif
}

#endif
