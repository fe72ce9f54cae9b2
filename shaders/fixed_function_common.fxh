// The steps of fixed function that also follow Direct3D 9's shaders: clipping, the alpha test and fog.

#include "lighting.fxh"

namespace Southpaw {

struct StageNumbers {
    float4 constant;
    float4 bumpMatrix;
    float2 luminance; // Scale and offset.
};

cbuffer SouthpawCommon : register(b13) {
    float3 FogColor;
    float AlphaReference;
    FogCurve Fog;
    float4 TextureFactor;
    float3 PointSize;    // The usual, the least and the greatest.
    float4 PointCorner;  // From the centre to the first corner: in clip space for a size of 1, then in the texture.
    float4 ClipPlanes[6]; // Zero where disabled.
    StageNumbers Stages[8];
};

// Beyond the three formulas: the vertices bring the visibility.
static const int SuppliedFog = 4;

struct FinishKey {
    int alphaCompare;
    int fog;
    bool fogByW;
    bool isFlat;
    bool projects;
};

float3 ClipDistances(float4 position, int first) {
    return float3(dot(position, ClipPlanes[first]), dot(position, ClipPlanes[first + 1]),
                  dot(position, ClipPlanes[first + 2]));
}

// `compare` - 1 has a bit each for less, equal and greater.
bool PassesAlphaTest(float alpha, int compare) {
    // Interpolation must not spoil an equality.
    float excess = saturate(alpha) * 255 - AlphaReference;
    float slack = 1.0 / 128;
    int accepted = compare - 1;
    return ((accepted & 1) != 0 && excess < -slack) || ((accepted & 2) != 0 && abs(excess) <= slack) ||
           ((accepted & 4) != 0 && excess > slack);
}

float4 Finish(FinishKey key, float4 color, float4 position, float suppliedVisibility) {
    const int always = 8;
    if (key.alphaCompare != always && !PassesAlphaTest(color.a, key.alphaCompare)) {
        discard;
    }
    if (key.fog != NoFog) {
        float depth = key.fogByW ? position.w : position.z;
        float visibility = key.fog == SuppliedFog ? saturate(suppliedVisibility) : Visibility(Fog, key.fog, depth);
        color.rgb = lerp(FogColor, color.rgb, visibility);
    }
    return color;
}

}
