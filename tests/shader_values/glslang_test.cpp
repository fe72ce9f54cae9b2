#include "shader_values/program_generator.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/hlsl/compiler.hpp>

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace southpaw::test {
namespace {

unsigned number_from_environment(const char* name, unsigned otherwise) {
    const std::optional<std::string> text = environment_variable(name);
    return text ? static_cast<unsigned>(std::stoul(*text)) : otherwise;
}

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

class RandomPrograms : public GpuTest {
protected:
    RandomPrograms() { glslang::InitializeProcess(); }
    ~RandomPrograms() override { glslang::FinalizeProcess(); }

    std::vector<float> run(const RandomProgram& program, ShaderCode code) {
        const Buffer out(device, sizeof(float) * program.results * RandomProgram::groups, {.writable = true});
        context.set_writable(ShaderStage::compute, 0, out);
        context.set_shader({device, std::move(code)});
        context.dispatch(RandomProgram::groups);
        return values_in<float>(out.read());
    }

    /// Nothing if the compilers agree.
    std::string difference(const RandomProgram& program) {
        const hlsl::Options options{.defines = {{"READ", ""}, {"WRITE", ""}},
                                    .log = Log([](LogLevel, std::string_view) {})};
        const std::vector<float> ours =
            run(program, hlsl::compile_shader({program.source}, {.profile = "cs_5_0"}, options));
        const std::vector<float> theirs = run(program, compile_with_glslang(program.source));
        for (int i = 0; i < std::ssize(ours); ++i) {
            const int result = i % program.results;
            const float allowed =
                result < program.exact_results ? 0 : 3e-3F * std::max(1.0F, std::abs(theirs[i]));
            if (!(std::abs(ours[i] - theirs[i]) <= allowed)) {
                return fmt::format("result {} of group {} is {}, but {} from glslang", result,
                                   i / program.results, ours[i], theirs[i]);
            }
        }
        return {};
    }
};

// SOUTHPAW_SEEDS says how many programs to try, and SOUTHPAW_FIRST_SEED where to start.
TEST_F(RandomPrograms, GiveTheSameResultsAsWithGlslang) {
    const unsigned first = number_from_environment("SOUTHPAW_FIRST_SEED", 0);
    const unsigned count = number_from_environment("SOUTHPAW_SEEDS", 24);
    for (unsigned seed = first; seed < first + count; ++seed) {
        std::mt19937 random(seed);
        std::array<std::int32_t, RandomProgram::groups * group_inputs> inputs{};
        for (std::int32_t& input : inputs) {
            // Of every magnitude.
            const auto bits = static_cast<std::int32_t>(random());
            input = bits >> random() % 32;
        }
        context.set_buffer(ShaderStage::compute, 0, Buffer(device, bytes_of(inputs)));
        const RandomProgram program = ProgramGenerator(seed).generate();
        std::string fault;
        try {
            fault = difference(program);
        } catch (const Error& error) {
            fault = error.what();
        }
        EXPECT_TRUE(fault.empty()) << "seed " << seed << ": " << fault << "\n" << program.source;
    }
}

} // namespace
} // namespace southpaw::test
