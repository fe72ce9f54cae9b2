// Bands of light and an ink outline, in the style of Direct3D 9.

float4x4 WorldViewProjection : WorldViewProjection;
float4x4 WorldInverseTranspose : WorldInverseTranspose;

float3 Paint < string UIWidget = "Color"; > = {1.0, 0.4, 0.2};
float Bands < string UIWidget = "Slider"; float UIMin = 2; float UIMax = 8; > = 3;
float3 ToLight = normalize(float3(-1, 1, -1));

void Place(inout float4 position : POSITION, float3 normal : NORMAL, out float3 worldNormal : TEXCOORD0,
           uniform float swelling) {
    position = mul(position + float4(normal * swelling, 0), WorldViewProjection);
    worldNormal = mul(normal, (float3x3)WorldInverseTranspose);
}

float4 Shade(float3 normal : TEXCOORD0) : COLOR {
    float light = dot(normalize(normal), ToLight) * 0.5 + 0.5;
    return float4(Paint * ceil(light * light * Bands) / Bands, 1);
}

float4 Ink() : COLOR {
    return float4(0, 0, 0, 1);
}

technique Toon {
    pass Body {
        VertexShader = compile vs_2_0 Place(0);
        PixelShader = compile ps_2_0 Shade();
    }
    pass Outline {
        CullMode = CW;
        VertexShader = compile vs_2_0 Place(0.08);
        PixelShader = compile ps_2_0 Ink();
    }
}
