// Sprites, shapes and glyphs. The CPU writes one record for each, and the vertex shader builds its four corners.
// SLOTS says how many textures a batch may have, HAS_MIPS whether any has mips, and SHADING how much it needs:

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

// Each number that the pixel shader reads costs as much as several instructions, so it gets them packed.
struct Corner {
    float4 position : SV_Position;
    noperspective float2 spot : SPOT; // In texels. For a rounded box, from its centre.
    nointerpolation uint2 tint : TINT; // Four halves.
    nointerpolation uint bits : BITS; // The mip level, as a float whose lowest bits are the kind and the slot.
    nointerpolation uint2 cell : CELL; // The first texel and the last.
    nointerpolation float4 shape : SHAPE; // Of a rounded box. For a distance field, x is the pixels to its unit.
};

cbuffer Batch : register(b0) {
    float2 PixelToClip;
    float PremultiplyTint; // 1 or 0, to agree with the texture.
    float TexelNudge;
    float Backdrop; // What shows where the alpha is 0: white is neutral for darkening, black for all else.
    float4 TexelSizes[SLOTS];
};

// The two numbers of 16 bits. To put them in a float's mantissa is quicker than to convert them.
float2 Unpair(uint pair) {
    return asfloat(uint2(pair & 0xFFFF, pair >> 16) | 0x4B000000) - 8388608;
}

uint KindOf(uint bits) {
    return bits & 7;
}

uint SlotOf(uint bits) {
    return SLOTS > 1 ? (bits >> 3) & 7 : 0;
}

#ifdef VERTEX_STAGE

StructuredBuffer<Sprite> Sprites : register(t0);
StructuredBuffer<Transform> Transforms : register(t1);

float2 Turn(float2 offset, float angle) {
    // A GPU's sine and cosine need not be exact even at 0, and upright sprites must be.
    if (angle == 0) {
        return offset;
    }
    float s, c;
    sincos(angle, s, c);
    return float2(offset.x * c - offset.y * s, offset.x * s + offset.y * c);
}

// `tint` and `uv` are for a user's pixel shader.
Corner BuildCorner(uint id : SV_VertexID, out float4 tint : COLOR0, out float2 uv : TEXCOORD0) {
    Sprite sprite = Sprites[id >> 2];
    Transform transform = Transforms[sprite.bits >> 6];
    uint kind = KindOf(sprite.bits);
    float2 side = float2(id & 1, (id >> 1) & 1);
    float2 size = Unpair(sprite.source.y);
    float2 scale = SHADING == ANYTHING && kind >= Distance ? sprite.scale.xx : sprite.scale;
    float2 place = sprite.position + Turn((side * size - sprite.origin) * scale, sprite.rotation);
    float2 zoom = float2(length(transform.xAxis), length(transform.yAxis));

    tint = float4((sprite.tint >> uint4(0, 8, 16, 24)) & 0xFF) / 255;
    tint.rgb *= lerp(1, tint.a, PremultiplyTint);
    Corner corner;
    corner.tint = f32tof16(tint.rb) | f32tof16(tint.ga) << 16;
    corner.spot = Unpair(sprite.source.x) + side * size + (scale < 0 ? -TexelNudge : TexelNudge);
    uv = corner.spot * TexelSizes[SlotOf(sprite.bits)].xy;
    corner.cell = uint2(sprite.source.x, sprite.source.x + sprite.source.y - 0x10001);
    corner.shape = max(abs(sprite.scale.x) * sprite.scale.y * (zoom.x + zoom.y) / 2, 1);
    corner.bits = sprite.bits & 63;
    // Only a whole texture has its mips used: the smaller ones of an atlas mix its cells.
    [branch] if (HAS_MIPS && kind == Whole) {
        float2 across = Turn(float2(1, 0), sprite.rotation);
        float2 texel = abs(scale) * float2(length(across * zoom), length(across.yx * zoom));
        corner.bits |= asuint(-log2(max(min(texel.x, texel.y), 1e-6))) & ~63;
    }
#if SHADING == ANYTHING
    if (kind == Corners) {
        place = side.y == 0 ? (side.x == 0 ? sprite.position : sprite.scale)
                            : (side.x == 0 ? sprite.origin : asfloat(sprite.source));
        uv = 0.5;
        corner.spot = 0;
    } else if (kind == Rounded) {
        corner.spot = (side * 2 - 1) * (sprite.scale + 1 / zoom); // With a pixel to spare for the soft edge.
        corner.shape = float4(sprite.scale, sprite.origin);
        place = sprite.position + corner.spot;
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

// Not every GPU can index textures.
#define PICK1(n) texel = Pictures[n].SampleLevel(PictureSampler, spot * TexelSizes[n].xy, mip);
#define PICK2(n) [branch] if ((slot & 1) != 0) { PICK1(n + 1) } else { PICK1(n) }
#define PICK4(n) [branch] if ((slot & 2) != 0) { PICK2(n + 2) } else { PICK2(n) }

float4 Fetch(uint slot, float2 spot, float mip) {
    float4 texel;
#if SLOTS == 1
    PICK1(0)
#elif SLOTS == 2
    PICK2(0)
#elif SLOTS == 4
    PICK4(0)
#else
    [branch] if ((slot & 4) != 0) { PICK4(4) } else { PICK4(0) }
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
    float2 spot = corner.spot;
#if SHADING >= CELLS
    spot = clamp(spot - 0.5, Unpair(corner.cell.x), Unpair(corner.cell.y)) + 0.5; // Keeps the filter in the cell.
#endif
    float4 texel = Fetch(SlotOf(corner.bits), spot, HAS_MIPS ? asfloat(corner.bits & ~63) : 0);
    float4 tint = f16tof32(corner.tint.xxyy >> uint4(0, 16, 0, 16));
#if SHADING == ANYTHING
    uint kind = KindOf(corner.bits);
    float4 steps = float4(ddx(corner.spot), ddy(corner.spot));
    if (kind == Corners) {
        texel = 1;
    } else if (kind == Rounded) {
        texel = Coverage(corner.spot, corner.shape.xy, corner.shape.z, corner.shape.w, steps);
    } else if (kind >= Distance) {
        float median = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b));
        texel = saturate(((kind == Distance ? texel.a : median) - 0.5) * corner.shape.x + 0.5);
    }
    float4 color = texel * tint;
    return float4(color.rgb + (1 - color.a) * Backdrop, color.a);
#else
    return texel * tint;
#endif
}

#endif
