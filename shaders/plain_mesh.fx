// Stands in for a stage that a user's pass leaves out: the mesh as it is, with its texture and colours.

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

technique10 Modern {
    pass {
        SetVertexShader(CompileShader(vs_4_0, Place()));
        SetPixelShader(CompileShader(ps_4_0, Shade()));
    }
}

// The same with Direct3D 9's pixel centres.
technique Classic {
    pass {
        VertexShader = compile vs_3_0 Place();
        PixelShader = compile ps_3_0 Shade();
    }
}
