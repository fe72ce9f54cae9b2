// What Direct3D 9 did after a program's own shaders. It is compiled behind the text of their effect.

#include "fixed_function_common.fxh"

#ifdef VERTEX_STAGE

void SouthpawEpilogue(inout float4 position : SV_Position, out float3 distances[2] : SV_ClipDistance) {
    distances[0] = Southpaw::ClipDistances(position, 0);
    distances[1] = Southpaw::ClipDistances(position, 3);
}

#else

// `shaded` is there to say how the shader's own colours are interpolated.
void SouthpawEpilogue(inout float4 color : SV_Target, float4 position : SV_Position, float visibility : FOG,
                      SHADING float4 shaded[2] : COLOR, uniform int shaderModel) {
    Southpaw::FinishKey key = {KEY};
    // From model 3 on, fog is the shader's own job.
    key.fog = shaderModel < 3 ? key.fog : Southpaw::NoFog;
    color = Southpaw::Finish(key, color, position, visibility);
}

#endif
