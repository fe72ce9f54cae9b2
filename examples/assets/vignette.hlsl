// A post effect can be just a pixel shader. This one darkens the corners.

sampler Picture;
float Strength < float UIMin = 0; float UIMax = 2; > = 1;

float4 main(float2 uv : TEXCOORD) : COLOR {
    float2 offset = uv - 0.5;
    return float4(tex2D(Picture, uv).rgb * (1 - Strength * dot(offset, offset)), 1);
}
