// Stands in for a stage that a user's Direct3D 10 or 11 pass leaves out: the mesh with its texture and colours.

float4x4 WorldViewProjection;
float4 Diffuse;

Texture2D DiffuseMap : register(t0);
SamplerState DiffuseSampler : register(s0);

struct Fragment {
    float4 position : SV_Position;
    float4 color : COLOR0;
    float2 uv : TEXCOORD0;
};

Fragment Place(float3 position : POSITION, float4 color : COLOR0, float2 uv : TEXCOORD0) {
    Fragment fragment = {mul(float4(position, 1), WorldViewProjection), color * Diffuse, uv};
    return fragment;
}

float4 Shade(float4 color : COLOR0, float2 uv : TEXCOORD0) : SV_Target {
    return DiffuseMap.Sample(DiffuseSampler, uv) * color;
}

technique10 Plain {
    pass {
        SetVertexShader(CompileShader(vs_4_0, Place()));
        SetPixelShader(CompileShader(ps_4_0, Shade()));
    }
}
