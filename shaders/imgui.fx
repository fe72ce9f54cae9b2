// The triangles of Dear ImGui, blended premultiplied.

float2 UnitToClip;

Texture2D Picture : register(t0);
SamplerState PictureSampler : register(s0);

struct Corner {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float4 color : COLOR0;
};

Corner PlaceCorner(float2 position : POSITION, float2 uv : TEXCOORD0, float4 color : COLOR0) {
    Corner corner;
    corner.position = float4(position * UnitToClip + float2(-1, 1), 0, 1);
    corner.uv = uv;
    corner.color = color;
    return corner;
}

float4 Premultiply(float4 color) {
    return float4(color.rgb * color.a, color.a);
}

float4 Shade(Corner corner, uniform bool isPremultiplied) : SV_Target {
    float4 texel = Picture.Sample(PictureSampler, corner.uv);
    return (isPremultiplied ? texel : Premultiply(texel)) * Premultiply(corner.color);
}

VertexShader Corners = CompileShader(vs_4_0, PlaceCorner());

// One pass or the other, by the texture.
technique10 Panels {
    pass Straight {
        SetVertexShader(Corners);
        SetPixelShader(CompileShader(ps_4_0, Shade(false)));
    }
    pass Premultiplied {
        SetVertexShader(Corners);
        SetPixelShader(CompileShader(ps_4_0, Shade(true)));
    }
}
