#include "shader_values/random_programs.hpp"

#include "dxbc/blob.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/hlsl/compiler.hpp>

namespace southpaw::test {

namespace {

unsigned number_from_environment(const char* name, unsigned otherwise) {
    const std::optional<std::string> text = environment_variable(name);
    return text ? static_cast<unsigned>(std::stoul(*text)) : otherwise;
}

/// Nothing if the results agree.
std::string difference(Device& device, const RandomProgram& program, std::span<const std::byte> inputs,
                       const Reference& reference) {
    const hlsl::Options options{.defines = {{"READ", ""}, {"WRITE", ""}},
                                .forms = ShaderForms::both,
                                .log = Log([](LogLevel, std::string_view) {})};
    const ShaderCode code = hlsl::compile_shader({program.source}, {.profile = "cs_5_0"}, options);
    const std::vector<float> ours = run_program(device, program, code, inputs);
    const std::vector<float> theirs = reference(program, code, inputs);
    for (int i = 0; i < std::ssize(ours); ++i) {
        const int result = i % program.results;
        const float allowed =
            result < program.exact_results ? 0 : 3e-3F * std::max(1.0F, std::abs(theirs[i]));
        if (!(std::abs(ours[i] - theirs[i]) <= allowed)) {
            return fmt::format("result {} of group {} is {}, but {} by the reference", result,
                               i / program.results, ours[i], theirs[i]);
        }
    }
    return dxbc::faults(code.dxbc);
}

} // namespace

std::vector<float> run_program(Device& device, const RandomProgram& program, const ShaderCode& code,
                               std::span<const std::byte> inputs) {
    Context context(device);
    const Buffer out(device, sizeof(float) * program.results * RandomProgram::groups, {.writable = true});
    context.set_buffer(ShaderStage::compute, 0, Buffer(device, inputs));
    context.set_writable(ShaderStage::compute, 0, out);
    context.set_shader({device, code});
    context.dispatch(RandomProgram::groups);
    return values_in<float>(out.read());
}

void compare_random_programs(Device& device, const Reference& reference) {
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
        const RandomProgram program = ProgramGenerator(seed).generate();
        std::string fault;
        try {
            fault = difference(device, program, bytes_of(inputs), reference);
        } catch (const Error& error) {
            fault = error.what();
        }
        EXPECT_TRUE(fault.empty()) << "seed " << seed << ": " << fault << "\n" << program.source;
    }
}

} // namespace southpaw::test
