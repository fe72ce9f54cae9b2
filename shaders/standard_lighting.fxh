// The light that reaches a pixel of the standard material.

static const int Bands = 32;

struct Lamp {
    float3 position;
    float inverseRange;
    float3 color;
    float cosInner;
    float3 direction;
    float cosOuter;
};

// Each band of the view has 64 bits: one for each lamp that may reach into it.
cbuffer PerLamps : register(b2) {
    float3 BandScale;
    uint4 ColumnsAndRows[Bands];
    uint4 Slices[Bands];
    Lamp Lamps[64];
};

struct Spot {
    float3 position;
    float3 normal;
    float3 toEye;
    float depth;
};

struct Light {
    float3 diffuse;
    float3 specular;
};

void Add(inout Light sum, Spot spot, float3 toLight, float3 color) {
    float2 shares = Southpaw::Reflected(spot.normal, toLight, spot.toEye, SpecularPower);
    sum.diffuse += color * shares.x;
    sum.specular += color * (shares.y * shares.x); // So that a highlight does not end in a hard edge.
}

void AddLamp(inout Light sum, Spot spot, Lamp lamp) {
    float3 offset = lamp.position - spot.position;
    float squared = max(dot(offset, offset), 1e-20);
    float inverse = rsqrt(squared);
    float nearness = saturate(1 - squared * inverse * lamp.inverseRange);
    float strength = nearness * nearness;
    if (HAS_SPOTS) {
        Southpaw::Light cone = (Southpaw::Light)0;
        cone.direction = lamp.direction;
        cone.cosInner = lamp.cosInner;
        cone.cosOuter = lamp.cosOuter;
        cone.falloff = 2;
        strength *= Southpaw::SpotFactor(cone, offset * inverse);
    }
    Add(sum, spot, offset * inverse, lamp.color * strength);
}

void AddLamps(inout Light sum, Spot spot, float2 pixel) {
    uint3 band = (uint3)min(float3(pixel, sqrt(max(spot.depth, 0))) * BandScale, Bands - 1);
    uint2 left = ColumnsAndRows[band.x].xy & ColumnsAndRows[band.y].zw & Slices[band.z].xy;
    [loop] while (left.x != 0 || left.y != 0) {
        bool isLow = left.x != 0;
        uint word = isLow ? left.x : left.y;
        AddLamp(sum, spot, Lamps[firstbitlow(word) + (isLow ? 0 : 32)]);
        left = isLow ? uint2(word & word - 1, left.y) : uint2(0, word & word - 1);
    }
}

// The share of the sunlight that gets to a point. `upright` is the normal without its map.
float Sunshine(Spot spot, float3 upright) {
    float4 cascade = spot.depth < CascadeEnds.x   ? Cascades[0]
                     : spot.depth < CascadeEnds.y ? Cascades[1]
                     : spot.depth < CascadeEnds.z ? Cascades[2]
                                                  : Cascades[3];

    // Off the surface, by as much as it could rise within the filter, so that it does not shade itself.
    float facing = dot(upright, ToSun);
    float lift = 0.25 + 1.6 * sqrt(saturate(1 - facing * facing));
    float3 place = mul(spot.position + upright * (lift / cascade.w), (float3x3)ToSunSpace) * cascade.w + cascade.xyz;

    // A tent over 4 by 4 texels. Each of four bilinear comparisons takes a quarter of them.
    float2 corner = floor(place.xy + 0.5);
    float2 part = place.xy + 0.5 - corner;
    float2 before = 3 - 2 * part;
    float2 after = 1 + 2 * part;
    float4 taps = (corner.xyxy + float4((2 - part) / before - 1.5, part / after + 0.5)) * ShadowTexel.xyxy;
    float depth = place.z * ShadowTexel.z;
    float lit = before.x * before.y * ShadowMap.SampleCmpLevelZero(ShadowSampler, taps.xy, depth) +
                after.x * before.y * ShadowMap.SampleCmpLevelZero(ShadowSampler, taps.zy, depth) +
                before.x * after.y * ShadowMap.SampleCmpLevelZero(ShadowSampler, taps.xw, depth) +
                after.x * after.y * ShadowMap.SampleCmpLevelZero(ShadowSampler, taps.zw, depth);
    return lerp(1, lit / 16, saturate((ShadowFade.x - spot.depth) * ShadowFade.y));
}

float3 Mirrored(Spot spot) {
    float3 direction = reflect(-spot.toEye, spot.normal);
    if (HAS_ENVIRONMENT_MAP) {
        return EnvironmentMap.Sample(CubeSampler, direction).rgb;
    }
    return HAS_LINEAR_LIGHT ? DecodeSrgb(SkyGradient(direction)) : SkyGradient(direction);
}

// Schlick's approximation of Fresnel's law.
float3 MirroredShare(Spot spot) {
    float slant = 1 - saturate(dot(spot.normal, spot.toEye));
    float squared = slant * slant;
    return lerp(Reflection, GlancingReflection, squared * squared * slant);
}

// Up to a half, light stays as it is. The rest of all light is pressed into what is left below white, and
// what a channel loses that way pales the others, as on film.
float3 RollOff(float3 light) {
    const float knee = 0.5;
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float pressed = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    float lost = peak - pressed;
    return lerp(light * (pressed / peak), pressed, lost / (lost + 5));
}
