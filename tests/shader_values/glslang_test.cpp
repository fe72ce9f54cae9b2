#include "shader_values/random_programs.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace southpaw::test {
namespace {

ShaderCode compile_with_glslang(const std::string& source) {
    constexpr auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl);
    glslang::TShader shader(EShLangCompute);
    const char* const text = source.c_str();
    shader.setStrings(&text, 1);
    const std::string macros =
        fmt::format("#define READ [[vk::binding({})]]\n#define WRITE [[vk::binding({})]]\n",
                    spirv_binding(SlotClass::read, 0), spirv_binding(SlotClass::write, 0));
    shader.setPreamble(macros.c_str());
    shader.setEntryPoint("main");
    shader.setEnvInput(glslang::EShSourceHlsl, EShLangCompute, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!shader.parse(GetDefaultResources(), 100, false, rules) || !program.link(rules)) {
        throw Error(fmt::format("glslang refuses it: {}{}", shader.getInfoLog(), program.getInfoLog()));
    }
    ShaderCode code{.name = "glslang:main",
                    .stage = ShaderStage::compute,
                    .thread_group = {RandomProgram::lanes, 1, 1},
                    .slots = {{.name = "In",
                               .slot_class = SlotClass::read,
                               .shape = ResourceShape::structured_buffer,
                               .size = 4},
                              {.name = "Out",
                               .slot_class = SlotClass::write,
                               .shape = ResourceShape::structured_buffer,
                               .size = 4}}};
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), code.spirv);
    return code;
}

TEST(RandomPrograms, GiveTheSameResultsAsWithGlslang) {
    Device device(strict_device());
    glslang::InitializeProcess();
    compare_random_programs(device, [&](const RandomProgram& program, const ShaderCode& /*ours*/,
                                        std::span<const std::byte> inputs) {
        return run_program(device, program, compile_with_glslang(program.source), inputs);
    });
    glslang::FinalizeProcess();
}

} // namespace
} // namespace southpaw::test
