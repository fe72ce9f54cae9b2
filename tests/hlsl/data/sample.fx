// One of everything that an effect holds. The .spfx files were made from this, and must always load.
struct Light { float3 direction; bool on; };

shared float4x3 world : World < string UIName = "The " "world"; float2 Range = { 0, 1.5 }; >;
Light lights[2] = { 0, 1, 0, true, 1, 0, 0, false };
int quality = 1;
float opacity = 1;
string title = "Sample";
cbuffer Frame : register(b2) { float time; }

texture picture < string ResourceName = "picture.png"; >;
sampler2D picture_sampler = sampler_state { Texture = <picture>; MinFilter = Linear; MipMapLodBias = (opacity - 1); };
BlendState additive { BlendEnable[0] = true; DestBlend = One; };

float4 place(float4 position : POSITION, out float2 uv : TEXCOORD) : POSITION {
    uv = position.xy * time;
    return float4(mul(position, world), 1);
}

float4 shade(float2 uv : TEXCOORD, uniform int count) : COLOR {
    float4 color = tex2D(picture_sampler, uv);
    for (int i = 0; i < count; ++i) {
        if (lights[i].on) { color.rgb += lights[i].direction; }
    }
    return color;
}

PixelShader shaders[] = { compile ps_2_0 shade(0), compile ps_2_0 shade(2) };

technique Old < int Order = 2; > {
    pass First < bool Main = true; > {
        VertexShader = compile vs_2_0 place();
        PixelShader = (shaders[quality]);
        AlphaBlendEnable = (opacity < 1);
        FogColor = 0xFF102030;
    }
}
technique10 New { pass { SetBlendState(additive, float4(0, 0, 0, 0), 0xFFFFFFFF); } }
technique Refused { pass { PixelShader = asm { ps.1.1 }; } }
