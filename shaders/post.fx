// Copies pictures and depths between targets. Its vertex shader also serves the passes that have none.

Texture2D Source : register(t0);
Texture2DMS<float> SourceSamples : register(t0);
SamplerState Smooth : register(s0);

struct Varying {
    float4 position : SV_Position;
    float4 color : COLOR;
    float2 uv : TEXCOORD;
};

Varying Place(float3 position : POSITION, float2 uv : TEXCOORD) {
    Varying result = {float4(position, 1), float4(1, 1, 1, 1), uv};
    return result;
}

float4 Color(Varying input) : SV_Target {
    return Source.SampleLevel(Smooth, input.uv, 0);
}

// Depths are never mixed.
float Nearest(float2 uv) {
    float2 size;
    Source.GetDimensions(size.x, size.y);
    return Source.Load(int3(uv * size, 0)).r;
}

float4 DepthAsColor(Varying input) : SV_Target {
    return Nearest(input.uv);
}

float4 SampledDepthAsColor(Varying input) : SV_Target {
    return SourceSamples.Load(int2(input.position.xy), 0);
}

float ColorAsDepth(Varying input) : SV_Depth {
    return Nearest(input.uv);
}

float4 White(Varying input) : SV_Target {
    return 1;
}

VertexShader Placed = CompileShader(vs_4_0, Place());

#define JOB(shader) pass { SetVertexShader(Placed); SetPixelShader(CompileShader(ps_4_0, shader())); }

// In the order of ScreenPainter::Job.
technique10 Jobs {
    JOB(Color)
    JOB(DepthAsColor)
    JOB(SampledDepthAsColor)
    JOB(ColorAsDepth)
    JOB(White)
}
