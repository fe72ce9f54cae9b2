// The standard material, its shadows and the sky. Each HAS_ macro is 0 or 1, so a shader holds only what its
// draw needs. Every draw is instanced.

#include "standard_inputs.fxh"
#include "standard_lighting.fxh"

cbuffer PerCascade : register(b3) {
    float4x4 CasterProjection;
};

// Three columns for each bone, from a mesh's space to the world.
StructuredBuffer<float4> Bones : register(t6);

// As vertex attributes, these would take 1.7 times as long on NVIDIA's GPUs.
struct Instance {
    float4 world[3]; // The columns; or, for a skinned mesh, the index of its first bone.
    float4 tint;
};
StructuredBuffer<Instance> Instances : register(t7);

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    float4 color : COLOR0;
    float3 tangent : TANGENT;
    float3 binormal : BINORMAL;
    int4 bones : BLENDINDICES;
    float4 weights : BLENDWEIGHT;
    uint instance : SV_InstanceID;
};

#if HAS_VERTEX_COLORS
#define COLOR_SHADING linear
#else
#define COLOR_SHADING nointerpolation
#endif

// An output that the pixel shader does not read costs nothing: linking removes it.
struct Fragment {
    float4 position : SV_Position;
    COLOR_SHADING float4 color : COLOR0; // Its alpha leaves out that of the vertices.
    float2 uv : TEXCOORD0;
    float3 world : WORLD;
    float3 normal : NORMAL;
    nointerpolation float3 glow : GLOW;
    float vertexAlpha : VERTEX_ALPHA;
    float3 tangent : TANGENT;
    float3 binormal : BINORMAL;
};

// For column vectors.
float3x4 ToWorld(Vertex vertex) {
    Instance instance = Instances[vertex.instance];
    if (!HAS_SKINNED) {
        return float3x4(instance.world[0], instance.world[1], instance.world[2]);
    }
    float3x4 sum = 0;
    [unroll] for (int i = 0; i < 4; ++i) {
        uint first = 3 * ((uint)instance.world[0].x + (vertex.bones[i] & 0xFFFF));
        sum += float3x4(Bones[first], Bones[first + 1], Bones[first + 2]) * vertex.weights[i];
    }
    return sum;
}

float3 AsLight(float3 color) {
    return HAS_LINEAR_LIGHT ? DecodeSrgb(color) : color;
}

Fragment Place(Vertex vertex) {
    float3x4 toWorld = ToWorld(vertex);
    // The cofactors keep normals upright on the surface under any scaling, mirroring included.
    float3 x = toWorld[0].xyz, y = toWorld[1].xyz, z = toWorld[2].xyz;
    float3x3 cofactors = float3x3(cross(y, z), cross(z, x), cross(x, y));
    float4 tint = Instances[vertex.instance].tint;
    tint.rgb = AsLight(tint.rgb);

    Fragment fragment = (Fragment)0;
    fragment.world = mul(toWorld, float4(vertex.position, 1));
    fragment.position = mul(float4(fragment.world, 1), ViewProjection);
    fragment.color = tint * Diffuse;
    fragment.uv = vertex.uv;
    fragment.normal = Southpaw::Unit(mul(cofactors, vertex.normal)) * (dot(x, cofactors[0]) < 0 ? -1 : 1);
    fragment.glow = Emissive * tint.rgb;
    if (HAS_VERTEX_COLORS) {
        fragment.color.rgb *= AsLight(vertex.color.rgb);
        fragment.vertexAlpha = vertex.color.a;
    }
    if (HAS_NORMAL_MAP) {
        fragment.tangent = Southpaw::Unit(mul((float3x3)toWorld, vertex.tangent));
        fragment.binormal = Southpaw::Unit(mul((float3x3)toWorld, vertex.binormal));
    }
    return fragment;
}

// The texel, with the alpha of the vertices. A pixel that is cut out ends here.
float4 Texel(float2 uv, float vertexAlpha) {
    float4 texel = HAS_TEXTURE ? DiffuseMap.Sample(MapSampler, uv) : 1;
    if (HAS_PREMULTIPLIED) {
        texel.rgb /= max(texel.a, 1e-6);
    }
    if (HAS_VERTEX_COLORS) {
        texel.a *= vertexAlpha;
    }
    if (HAS_CUT_OUT) {
        clip(texel.a - AlphaCutoff);
    }
    return texel;
}

float3 Lit(Fragment fragment, float3 albedo, bool isFront) {
    float side = HAS_TWO_SIDED && !isFront ? -1 : 1;
    float3 upright = Southpaw::Unit(fragment.normal) * side;
    Spot spot = {fragment.world, upright, Southpaw::Unit(Eye.xyz - fragment.world * Eye.w),
                 dot(float4(fragment.world, 1), DepthPlane)};
    if (HAS_NORMAL_MAP) {
        float2 tilt = (NormalMap.Sample(MapSampler, fragment.uv).xy * 255 - 128) / 127;
        float rise = sqrt(max(1 - dot(tilt, tilt), 1e-6));
        tilt *= NormalScale * side;
        spot.normal = normalize(fragment.tangent * tilt.x + fragment.binormal * tilt.y + upright * rise);
    }

    Light light = {Ambient + AmbientSlope * spot.normal.y, (float3)0};
    Add(light, spot, ToSun, SunColor * (HAS_SHADOWS ? Sunshine(spot, upright) : 1));
    if (HAS_LAMPS) {
        AddLamps(light, spot, fragment.position.xy);
    }

    float3 color = albedo * light.diffuse;
    float3 gloss = HAS_SPECULAR_MAP ? SpecularMap.Sample(MapSampler, fragment.uv).rgb : 1;
    if (HAS_REFLECTION) {
        color = lerp(color, Mirrored(spot), MirroredShare(spot) * gloss);
    }
    if (HAS_SPECULAR) {
        color += Specular * gloss * light.specular;
    }
    if (HAS_EMISSIVE) {
        color += fragment.glow * (HAS_EMISSIVE_MAP ? EmissiveMap.Sample(MapSampler, fragment.uv).rgb : 1);
    }
    color *= Exposure;
    return HAS_LINEAR_LIGHT ? EncodeSrgb(HAS_FILMIC ? RollOff(color) : color) : color;
}

static const int FogMode = HAS_LINEAR_FOG ? Southpaw::LinearFog
                           : HAS_EXP_FOG  ? Southpaw::ExpFog
                           : HAS_EXP2_FOG ? Southpaw::Exp2Fog
                                          : Southpaw::NoFog;

float4 Shade(Fragment fragment, bool isFront : SV_IsFrontFace) : SV_Target {
    float4 texel = Texel(fragment.uv, fragment.vertexAlpha);
    float3 color = texel.rgb * fragment.color.rgb;
    float alpha = HAS_BLENDED ? fragment.color.a * (HAS_TEXTURE_ALPHA ? texel.a : 1) : 1;
    if (HAS_LIT) {
        color = Lit(fragment, color, isFront);
    }
    if (FogMode != Southpaw::NoFog) {
        // What is behind a glow has had its fog already.
        color = lerp(HAS_ADDITIVE ? 0 : FogColor, color,
                     Southpaw::Visibility(Fog, FogMode, distance(fragment.world, EyePosition)));
    }
    return float4(color, alpha);
}

struct Caster {
    float4 position : SV_Position;
#if HAS_CUT_OUT
    float3 uvAndAlpha : TEXCOORD0;
#endif
};

Caster PlaceCaster(Vertex vertex) {
    Caster caster;
    caster.position = mul(float4(mul(ToWorld(vertex), float4(vertex.position, 1)), 1), CasterProjection);
#if HAS_CUT_OUT
    caster.uvAndAlpha = float3(vertex.uv, vertex.color.a);
#endif
    return caster;
}

#if HAS_CUT_OUT
void CutCaster(Caster caster) {
    Texel(caster.uvAndAlpha.xy, caster.uvAndAlpha.z);
}
#endif

struct SkyFragment {
    float4 position : SV_Position;
    float3 direction : TEXCOORD0;
};

// One triangle over the whole target, as far away as can be.
SkyFragment PlaceSky(uint index : SV_VertexID) {
    float2 corner = float2(index == 1 ? 3 : -1, index == 2 ? -3 : 1);
    SkyFragment fragment = {float4(corner, 1, 1), mul(float3(corner, 1), SkyRays)};
    return fragment;
}

float4 ShadeSky(SkyFragment fragment) : SV_Target {
    if (HAS_ENVIRONMENT_MAP) {
        return float4(EnvironmentMap.Sample(CubeSampler, fragment.direction).rgb, 1);
    }
    float3 direction = normalize(fragment.direction);
    float radii = distance(direction, ToSun) / max(SunDisc.w, 1e-6);
    // The haze hides the sun at the horizon, so that its glow does not end where the fog begins.
    float clear = saturate(direction.y * 10);
    float3 glow = SunDisc.rgb * (clear * 0.8 / (1 + 0.25 * radii + 0.02 * radii * radii));
    float3 disc = (SunDisc.w > 0 ? 0.6 + SunDisc.rgb : 0) * (saturate(direction.y * 100) * saturate((1 - radii) * 6));
    return float4(lerp(SkyGradient(direction), 1, glow) + disc, 1);
}
