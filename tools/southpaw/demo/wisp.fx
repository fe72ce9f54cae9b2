// A glowing crystal. It is written for one object at a time, and the scene instances it.

float4x4 World : World;
float4x4 WorldViewProjection : WorldViewProjection;
float3 Eye : CameraPosition;
float Time : Time;

struct Facet {
    float4 position : POSITION;
    float3 normal : TEXCOORD0;
    float3 toEye : TEXCOORD1;
    float height : TEXCOORD2;
};

Facet Cut(float4 position : POSITION, float3 normal : NORMAL) {
    Facet facet;
    facet.position = mul(position, WorldViewProjection);
    facet.normal = mul(normal, (float3x3)World);
    facet.toEye = Eye - mul(position, World).xyz;
    facet.height = position.y;
    return facet;
}

float4 Gleam(Facet facet) : COLOR {
    float facing = dot(normalize(facet.normal), normalize(facet.toEye));
    float pulse = pow(0.5 + 0.5 * sin(facet.height * 4 - Time * 4), 6);
    return float4(lerp(float3(0.1, 0.35, 1.3), float3(0.3, 1.7, 1.9), facing * facing) + pulse * 0.7, 1);
}

technique Wisp {
    pass {
        VertexShader = compile vs_2_0 Cut();
        PixelShader = compile ps_2_0 Gleam();
    }
}
