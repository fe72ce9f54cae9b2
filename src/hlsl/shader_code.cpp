#include "hlsl/shader_code.hpp"

#include "hlsl/dxbc/writer.hpp"
#include "hlsl/spirv/writer.hpp"

namespace southpaw::hlsl {

namespace {

std::vector<SignatureElement> signature(const std::vector<ir::Varying>& varyings) {
    std::vector<SignatureElement> elements;
    for (const ir::Varying& varying : varyings) {
        if (varying.used && varying.has_location()) {
            elements.push_back(varying.element);
        }
    }
    return elements;
}

} // namespace

ShaderCode write_shader(const ir::Program& program, Context& context, Location location) {
    ShaderCode code{.name = program.name,
                    .stage = program.profile.stage,
                    .direct3d9 = program.profile.direct3d9(),
                    .input_primitive = program.input_primitive,
                    .thread_group = program.thread_group,
                    .inputs = signature(program.inputs),
                    .outputs = signature(program.outputs)};
    for (const ir::Resource& resource : program.resources) {
        code.slots.push_back(resource.slot);
    }
    if (context.forms != ShaderForms::dxbc) {
        code.spirv = spirv::write(program);
    }
    if (context.forms != ShaderForms::spirv) {
        code.dxbc = dxbc::write(program, context.unit, dxbc::Host::southpaw, location).container;
        context.spend(code.dxbc.size() / 4, location); // Each shader describes its buffers again.
    }
    return code;
}

ShaderForms forms_of(const ShaderCode& code) {
    return code.dxbc.empty()    ? ShaderForms::spirv
           : code.spirv.empty() ? ShaderForms::dxbc
                                : ShaderForms::both;
}

} // namespace southpaw::hlsl
