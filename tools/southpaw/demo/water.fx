// The lake, in Direct3D 9's dialect. The scene fills in the parameters that have a semantic.

float4x4 ViewProjection : ViewProjection;
float3 Eye : CameraPosition;
float Time : Time;

float3 ToSun;
float3 Haze;
float HazeDensity;
texture Waves;
texture Reflection; // The world from as far below the water as the eye is above it.

sampler WaveSampler = sampler_state {
    Texture = <Waves>;
    MinFilter = Linear; MagFilter = Linear; MipFilter = Linear;
};

sampler ReflectionSampler = sampler_state {
    Texture = <Reflection>;
    MinFilter = Linear; MagFilter = Linear;
    AddressU = Clamp; AddressV = Clamp;
};

struct Surface {
    float4 position : POSITION;
    float3 world : TEXCOORD0;
    float4 clip : TEXCOORD1;
};

Surface Spread(float4 position : POSITION) {
    Surface surface;
    surface.position = surface.clip = mul(position, ViewProjection);
    surface.world = position.xyz;
    return surface;
}

float4 Shimmer(Surface surface) : COLOR {
    float2 slope = tex2D(WaveSampler, surface.world.xz / 23 + Time * float2(0.011, 0.006)).xy +
                   tex2D(WaveSampler, surface.world.zx / 9 - Time * float2(0.013, 0.02)).yx - 1;
    float3 normal = normalize(float3(slope.x, 7, slope.y));
    float away = distance(Eye, surface.world);
    float3 toEye = (Eye - surface.world) / away;

    float2 uv = surface.clip.xy / surface.clip.w * 0.5 + 0.5 + slope * float2(0.008, 0.022) * saturate(14 / away + 0.1);
    float mirrored = lerp(0.45, 0.95, pow(1 - saturate(dot(normal, toEye)), 4));
    float3 color = lerp(float3(0.02, 0.1, 0.19), tex2D(ReflectionSampler, uv).rgb, mirrored);
    color += float3(2, 1.3, 0.7) * pow(saturate(dot(reflect(-toEye, normal), ToSun)), 700);
    return float4(lerp(Haze, color, exp(-away * HazeDensity)), 1);
}

technique Water {
    pass {
        VertexShader = compile vs_3_0 Spread();
        PixelShader = compile ps_3_0 Shimmer();
    }
}
