#include "light.fxh"

// The scene fills these in, by their semantics.
float4x4 World : World;
float4x4 WorldViewProjection : WorldViewProjection;

float3 Paint = {1.0, 0.5, 0.2};

struct Surface {
    float4 position : SV_Position;
    float3 normal : NORMAL;
};

Surface Place(float3 position : POSITION, float3 normal : NORMAL) {
    Surface surface;
    surface.position = mul(float4(position, 1), WorldViewProjection);
    surface.normal = mul(normal, (float3x3)World);
    return surface;
}

float4 Shade(Surface surface) : SV_Target {
    return float4(Paint * Light(surface.normal), 1);
}

technique10 Main {
    pass {
        SetVertexShader(CompileShader(vs_4_0, Place()));
        SetPixelShader(CompileShader(ps_4_0, Shade()));
    }
}
