// Direct3D 9's formulas for lights and fog. Positions and directions may be in any one space.

namespace Southpaw {

static const int PointLight = 1;
static const int SpotLight = 2;
static const int DirectionalLight = 3;

struct Light {
    float3 position;
    float range;
    float3 direction; // Of length 1, the way the light travels.
    float falloff;
    float3 attenuation;
    float cosInner;   // Of half the cones' angles.
    float3 ambient;
    float cosOuter;
    float4 diffuse;
    float4 specular;
};

// The light that reaches a point, before the material has its say.
struct Illumination {
    float3 ambient;
    float3 diffuse;
    float4 specular;
};

// Zero stays zero.
float3 Unit(float3 v) {
    return v * rsqrt(max(dot(v, v), 1e-30));
}

float SpotFactor(Light light, float3 toLight) {
    float cosine = -dot(toLight, light.direction);
    float between = (cosine - light.cosOuter) / max(light.cosInner - light.cosOuter, 1e-9);
    return cosine > light.cosInner ? 1 : cosine <= light.cosOuter ? 0 : pow(max(between, 1e-30), light.falloff);
}

// Lambert's share of a light, and Blinn and Phong's.
float2 Reflected(float3 normal, float3 toLight, float3 toEye, float power) {
    float facing = dot(normal, toLight);
    float alignment = dot(normal, Unit(toLight + toEye));
    return float2(max(facing, 0), facing > 0 && alignment > 0 ? pow(max(alignment, 1e-30), power) : 0);
}

void AddLight(inout Illumination sum, Light light, int type, float3 position, float3 normal, float3 toEye,
              float power) {
    float3 toLight = -light.direction;
    float strength = 1;
    if (type != DirectionalLight) {
        float3 offset = light.position - position;
        float d = length(offset);
        toLight = Unit(offset);
        strength = d > light.range ? 0 : 1 / max(dot(light.attenuation, float3(1, d, d * d)), 1e-20);
    }
    if (type == SpotLight) {
        strength *= SpotFactor(light, toLight);
    }

    float2 shares = Reflected(normal, toLight, toEye, power) * strength;
    sum.ambient += light.ambient * strength;
    sum.diffuse += light.diffuse.rgb * shares.x;
    sum.specular += light.specular * shares.y;
}

static const int NoFog = 0;
static const int ExpFog = 1;
static const int Exp2Fog = 2;
static const int LinearFog = 3;

struct FogCurve {
    float end;
    float slope; // 1 / (end - start)
    float density;
};

// The share of a surface's own colour that shows at a distance.
float Visibility(FogCurve curve, int mode, float d) {
    float thickness = curve.density * d;
    if (mode == LinearFog) {
        return saturate((curve.end - d) * curve.slope);
    }
    return saturate(exp(mode == ExpFog ? -thickness : -thickness * thickness));
}

}
