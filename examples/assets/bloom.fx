// A post effect with a script: what is bright is blurred at a quarter of the size, and added to the picture.

float Threshold < float UIMin = 0; float UIMax = 2; > = 0.8;
float Intensity < float UIMin = 0; float UIMax = 4; > = 1.2;
float2 Screen : ViewportPixelSize;

#define TARGET(name, ratio)                                                            \
    Texture2D name : RenderColorTarget <                                               \
        float2 ViewportRatio = {ratio, ratio}; string Format = "A16B16G16R16F"; >;
TARGET(Picture, 1)
TARGET(Bright, 0.25)
TARGET(Smeared, 0.25)

SamplerState Smooth { Filter = MIN_MAG_MIP_LINEAR; };

float4 Pick(float2 uv : TEXCOORD) : SV_Target {
    float3 sum = 0;
    for (int i = 0; i < 4; ++i) {
        float2 corner = float2(i % 2, i / 2) * 2 - 1;
        sum += max(Picture.Sample(Smooth, uv + corner / Screen).rgb - Threshold, 0);
    }
    return float4(sum / 4, 1);
}

float4 Blur(float2 uv : TEXCOORD, uniform Texture2D source, uniform float2 direction) : SV_Target {
    float4 sum = 0;
    for (int i = -8; i <= 8; ++i) {
        sum += float4(source.Sample(Smooth, uv + direction * i * 4 / Screen).rgb, 1) * exp(-i * i / 24.0);
    }
    return sum / sum.a;
}

float4 Add(float2 uv : TEXCOORD) : SV_Target {
    return float4(Picture.Sample(Smooth, uv).rgb + Bright.Sample(Smooth, uv).rgb * Intensity, 1);
}

#define STEP(name, target, shader)                                                     \
    pass name < string Script = "RenderColorTarget=" target ";Draw=Buffer;"; > {       \
        SetPixelShader(CompileShader(ps_4_0, shader));                                 \
    }

technique10 Bloom <
    string Script = "RenderColorTarget=Picture; Clear=Color; ScriptExternal=Color;"
                    "Pass=Picking; Pass=Across; Pass=Down; Pass=Adding;";
> {
    STEP(Picking, "Bright", Pick())
    STEP(Across, "Smeared", Blur(Bright, float2(1, 0)))
    STEP(Down, "Bright", Blur(Smeared, float2(0, 1)))
    STEP(Adding, "", Add())
}
