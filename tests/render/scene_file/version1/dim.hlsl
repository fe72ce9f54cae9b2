sampler Picture;
float Level = 1;

float4 main(float2 uv : TEXCOORD) : COLOR {
    return float4(tex2D(Picture, uv).rgb * Level, 1);
}
