// Sprites and glyphs. The CPU writes one record for each, and the vertex shader builds its four corners.

struct Sprite {
    float2 position;
    float2 scale;
    float2 origin;  // In texels, from the top left of the source.
    uint2 source;   // x and y, then width and height: 16 bits each.
    float rotation;
    uint tint;
};

StructuredBuffer<Sprite> Sprites;

float2 PixelToClip;
float2 TexelSize;
float PremultiplyTint; // 1 or 0, to agree with the texture.

// A user's pixel shader finds the sprite's texture in the same slots.
Texture2D Picture : register(t0);
SamplerState PictureSampler : register(s0);

struct Corner {
    float4 position : SV_Position;
    nointerpolation float4 tint : COLOR0;
    float2 uv : TEXCOORD0;
    nointerpolation float4 cell : CELL; // Where to clamp `uv`: the centres of a part's first and last texels.
};

float2 Halves(uint pair) {
    return float2(pair & 0xFFFF, pair >> 16);
}

Corner BuildCorner(uint id : SV_VertexID) {
    Sprite sprite = Sprites[id >> 2];
    float2 start = Halves(sprite.source.x);
    float2 size = Halves(sprite.source.y);
    float2 texel = float2(id & 1, (id >> 1) & 1) * size;

    float2 offset = (texel - sprite.origin) * sprite.scale;
    // A GPU's sine and cosine need not be exact even at 0, and upright sprites must be.
    if (sprite.rotation != 0) {
        float s, c;
        sincos(sprite.rotation, s, c);
        offset = float2(offset.x * c - offset.y * s, offset.x * s + offset.y * c);
    }

    Corner corner;
    corner.position = float4((sprite.position + offset) * PixelToClip + float2(-1, 1), 0, 1);
    corner.tint = float4((sprite.tint >> uint4(0, 8, 16, 24)) & 0xFF) / 255;
    corner.tint.rgb *= lerp(1, corner.tint.a, PremultiplyTint);
    corner.uv = (start + texel) * TexelSize;
    bool isWhole = all((size + 0.5) * TexelSize > 1);
    corner.cell = isWhole ? float4(-1, -1, 2, 2) : float4(start + 0.5, start + size - 0.5) * TexelSize.xyxy;
    return corner;
}

float4 ShadeWhole(Corner corner) : SV_Target {
    return Picture.Sample(PictureSampler, corner.uv) * corner.tint;
}

// Filtering must not reach into the neighbouring cells of an atlas, and nor must the smaller mips, which mix them.
// A whole texture in the same batch comes out as ShadeWhole has it.
float4 ShadeCell(Corner corner) : SV_Target {
    float2 uv = clamp(corner.uv, corner.cell.xy, corner.cell.zw);
    return Picture.SampleBias(PictureSampler, uv, corner.cell.x < 0 ? 0 : -15) * corner.tint;
}

VertexShader Corners = CompileShader(vs_4_0, BuildCorner());

technique10 WholeTextures {
    pass {
        SetVertexShader(Corners);
        SetPixelShader(CompileShader(ps_4_0, ShadeWhole()));
    }
}

technique10 AtlasCells {
    pass {
        SetVertexShader(Corners);
        SetPixelShader(CompileShader(ps_4_0, ShadeCell()));
    }
}
