float4x4 Transform : WorldViewProjection;
float3 Paint;
float3 Shift;
texture Pattern;
sampler Patterned = sampler_state { Texture = <Pattern>; };

void Place(inout float4 position : POSITION, inout float2 uv : TEXCOORD) {
    position = mul(position, Transform);
}

float4 Shade(float2 uv : TEXCOORD, uniform float gain) : COLOR {
    return float4(Paint * tex2D(Patterned, uv).rgb * gain + Shift, 1);
}

technique Plain {
    pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Shade(0); }
}

technique Painted {
    pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Shade(GAIN); }
}
