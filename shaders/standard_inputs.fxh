// What the standard material is given. Matrices are packed by rows. Colours of lit surfaces are as lighting
// multiplies them, which may be in linear light; those of the fog and the sky are as they show.

#include "lighting.fxh"

cbuffer PerView : register(b0) {
    float4x4 ViewProjection;
    float4 Eye;         // A point; or, for an orthographic camera, the direction towards it.
    float4 DepthPlane;  // Gives a point's depth in the view.
    float3 EyePosition;
    float3 ToSun;
    float3 SunColor;
    float3 Ambient;      // On an upright wall.
    float3 AmbientSlope; // What it gains as the normal turns upwards.
    float3 FogColor;
    float Exposure;
    Southpaw::FogCurve Fog;

    float3x3 SkyRays; // From clip space to the direction of view.
    float3 Zenith;
    float3 Horizon;
    float3 Ground;
    float4 SunDisc; // Its colour, and its radius as an angle.

    float4x4 ToSunSpace;
    float4 CascadeEnds;
    float3 ShadowTexel; // From texels to coordinates and depth in the map.
    float4 Cascades[4]; // From the sun's space to texels: an offset and a scale.
    float2 ShadowFade;  // The depth where shadows end, and 1 / the length of their fading.
};

cbuffer PerMaterial : register(b1) {
    float4 Diffuse;
    float3 Specular;
    float SpecularPower;
    float3 Emissive;
    float3 Reflection;
    float GlancingReflection;
    float2 NormalScale;
    float AlphaCutoff;
};

Texture2D DiffuseMap : register(t0);
Texture2D NormalMap : register(t1);
Texture2D SpecularMap : register(t2);
Texture2D EmissiveMap : register(t3);
TextureCube EnvironmentMap : register(t4);
Texture2D ShadowMap : register(t5);
SamplerState MapSampler : register(s0);
SamplerState CubeSampler : register(s1);
SamplerComparisonState ShadowSampler : register(s2);

float3 DecodeSrgb(float3 color) {
    return color <= 0.04045 ? color / 12.92 : pow(max((color + 0.055) / 1.055, 1e-9), 2.4);
}

float3 EncodeSrgb(float3 light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(max(light, 1e-9), 1 / 2.4) - 0.055;
}

// The sky without its sun, in a direction of length 1.
float3 SkyGradient(float3 direction) {
    float fromPole = 1 - abs(direction.y);
    float haze = fromPole * fromPole;
    haze *= haze;
    // Below, the colour sets off slowly from that of the horizon, where fogged ground has to meet it.
    return direction.y >= 0 ? lerp(Zenith, Horizon, haze) : lerp(Horizon, Ground, smoothstep(0.02, 0.3, -direction.y));
}
