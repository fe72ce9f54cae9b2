#include "shader_values/value_test.hpp"

#include "core/platform.hpp"
#include "dxbc/blob.hpp"

#include <southpaw/hlsl/pass_state.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace southpaw::test {

namespace {

/// Drivers take more than twice as long over a shader of twice the size.
constexpr std::size_t rows_per_shader = 24;

/// Integers that a float might blur travel as two halves of 16 bits.
bool is_wide(const Row& row) {
    const auto is_word = [](double x) { return x == std::floor(x) && std::abs(x) < 0x1p32; };
    return std::ranges::all_of(row.expected, is_word) &&
           std::ranges::any_of(row.expected, [](double x) { return std::abs(x) > 0xFFFF; });
}

std::size_t float_count(const Row& row) {
    return row.expected.size() * (is_wide(row) ? 2 : 1);
}

/// `Result<index> row<index>()`, on one line, so that a message from the compiler quotes the row.
std::string function_of(const Row& row, std::size_t index) {
    const std::size_t split = row.code.find_last_of(";}") + 1;
    std::string statements = row.code.substr(0, split);
    std::string results = row.code.substr(split);
    if (is_wide(row)) {
        statements +=
            fmt::format(" {} words[{}] = {{{}}};", std::ranges::min(row.expected) < 0 ? "int" : "uint",
                        row.expected.size(), results);
        results.clear();
        for (std::size_t i = 0; i < row.expected.size(); ++i) {
            results += fmt::format("words[{0}] >> 16, words[{0}] & 0xFFFF, ", i);
        }
    }
    return fmt::format("struct Result{0} {{ float values[{1}]; }}; "
                       "Result{0} row{0}() {{ {2} Result{0} result = {{{3}}}; return result; }}\n",
                       index, float_count(row), statements, results);
}

std::string_view type_of_literal(std::string_view literal) {
    return literal == "true" || literal == "false" ? "bool"
           : literal.ends_with('u')                ? "uint"
           : literal.find('.') != literal.npos     ? "float"
                                                   : "int";
}

std::string program_of(std::span<const Row> rows, const Setting& setting, bool as_uniforms) {
    std::string text = "static float2 Step;\n" + setting.declarations + "\n";
    for (std::size_t i = 0; i < rows.size(); ++i) {
        text += function_of(rows[i], i);
    }
    std::string uniforms;
    for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$', at)) {
        const std::size_t length = text.find_first_of(" ,;)]}\n", at) - at;
        const std::string literal = text.substr(at + 1, length - 1);
        if (as_uniforms) {
            uniforms += fmt::format("{} Operand{} = {};\n", type_of_literal(literal), at, literal);
        }
        text.replace(at, length, as_uniforms ? fmt::format("Operand{}", at) : "(" + literal + ")");
    }
    return uniforms + text;
}

/// Each result of the rows, as an expression.
std::vector<std::string> results_of(std::span<const Row> rows, std::string_view suffix) {
    std::vector<std::string> results;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t k = 0; k < float_count(rows[i]); ++k) {
            results.push_back(fmt::format("row{}{}.values[{}]", i, suffix, k));
        }
    }
    return results;
}

std::string kept_results(std::span<const Row> rows) {
    std::string text;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        text += fmt::format("Result{0} row{0}_kept = row{0}();\n", i);
    }
    return text;
}

void compare(std::span<const Row> rows, std::span<const double> floats, std::string_view way) {
    std::size_t next = 0;
    for (const Row& row : rows) {
        std::vector<double> actual;
        bool agrees = true;
        for (const double expected : row.expected) {
            double value = floats[next++];
            value = is_wide(row) ? value * 0x10000 + floats[next++] : value;
            const double allowed = is_wide(row) ? 0 : row.tolerance * std::max(1.0, std::abs(expected));
            agrees = agrees && std::abs(value - expected) <= allowed;
            actual.push_back(value);
        }
        EXPECT_TRUE(agrees) << fmt::format("{}\n{} gives {}\nand should give {}", row.code, way,
                                           fmt::join(actual, ", "), fmt::join(row.expected, ", "));
    }
}

void check_states(std::span<const Row> rows, const Setting& setting) {
    std::string source = program_of(rows, setting, true) + "technique Compute {\n";
    for (const std::string& result : results_of(rows, "()")) {
        source += "pass { PointSize = (" + result + "); }\n";
    }
    const hlsl::EffectData data = compile_quietly(source + "}");
    ASSERT_EQ(data.techniques[0].refusal, "");
    std::vector<Bytes> uniforms;
    uniforms.reserve(data.buffers.size());
    for (const hlsl::ConstantBuffer& buffer : data.buffers) {
        uniforms.push_back(buffer.defaults);
    }
    std::vector<double> floats;
    for (const hlsl::Pass& pass : data.techniques[0].passes) {
        floats.push_back(std::bit_cast<float>(hlsl::evaluate(pass.states.at(0).value, uniforms)[0]));
    }
    compare(rows, floats, "as a state");
}

void in_batches(std::span<const Row> rows, const std::function<void(std::span<const Row>)>& check) {
    for (std::size_t first = 0; first < rows.size(); first += rows_per_shader) {
        EXPECT_NO_THROW(check(rows.subspan(first, std::min(rows_per_shader, rows.size() - first))));
    }
}

} // namespace

hlsl::EffectData compile_quietly(const std::string& source) {
    hlsl::EffectData effect = hlsl::compile_effect(
        {source, "test.fx"}, {.forms = ShaderForms::both, .log = Log([](LogLevel, std::string_view) {})});
    for (const hlsl::Shader& shader : effect.shaders) {
        EXPECT_EQ(dxbc::faults(shader.code.dxbc), "") << source;
    }
    return effect;
}

ValueTest::ValueTest() {
    use_pixel_shader("float4 main() : SV_Target { return 0; }");
}

bool ValueTest::is_under_wine() const {
    return device.adapter().backend == Backend::d3d11 && platform::is_wine();
}

Rows ValueTest::runnable(Rows rows) const {
    std::erase_if(rows, [&](const Row& row) { return row.fails_under_wine && is_under_wine(); });
    return rows;
}

void ValueTest::check_on_gpu(const Rows& rows, const Setting& setting) {
    for (const bool as_uniforms : {false, true}) {
        in_batches(runnable(rows),
                   [&](std::span<const Row> batch) { check_shader(batch, setting, as_uniforms); });
    }
}

void ValueTest::check_everywhere(const Rows& rows, const Setting& setting) {
    check_on_gpu(rows, setting);
    in_batches(rows, [&](std::span<const Row> batch) { check_initialisers(batch, setting); });
    in_batches(rows, [&](std::span<const Row> batch) { check_states(batch, setting); });
}

void ValueTest::target_numbers(std::size_t count) {
    context.set_target({device, {.size = {static_cast<int>(count) * 2, 2}, .format = Format::r32_float}});
    context.clear(Color{-12345, 0, 0});
}

std::vector<double> ValueTest::drawn_numbers() const {
    const std::vector<float> pixels = values_in<float>(context.target().texture().read().bytes());
    std::vector<double> numbers(pixels.size() / 4);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = pixels[i * 2];
    }
    return numbers;
}

void ValueTest::check_shader(std::span<const Row> rows, const Setting& setting, bool as_uniforms) {
    const std::vector<std::string> results = results_of(rows, "_kept");
    std::string choices;
    for (std::size_t i = 0; i < results.size(); ++i) {
        choices += fmt::format("chosen = place == {} ? {} : chosen;\n", i, results[i]);
    }
    const Effect shown = effect(program_of(rows, setting, as_uniforms) +
                                fmt::format(R"(
            float4 Show(float4 pixel : {}) : {} {{
                Step = frac(floor(pixel.xy) * 0.5) * 2;
                float place = floor(pixel.x * 0.5), chosen = 0;
                {} {}
                return chosen;
            }}
            technique Rows {{ pass {{ PixelShader = compile {} Show(); }} }})",
                                            setting.direct3d9 ? "VPOS" : "SV_Position",
                                            setting.direct3d9 ? "COLOR" : "SV_Target", kept_results(rows),
                                            choices, setting.direct3d9 ? "ps_3_0" : "ps_5_0"));
    if (setting.bind) {
        setting.bind(shown);
    }
    target_numbers(results.size());
    shown.set_technique("Rows");
    for ([[maybe_unused]] const hlsl::Pass& pass : shown.passes(context)) {
        cover();
    }
    compare(rows, drawn_numbers(), as_uniforms ? "with uniforms" : "with literals");
}

void ValueTest::check_initialisers(std::span<const Row> rows, const Setting& setting) {
    const Effect initialised =
        effect(program_of(rows, setting, false) + kept_results(rows) + "technique Empty { pass {} }");
    std::vector<double> floats;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::vector<double> numbers = initialised.parameter(fmt::format("row{}_kept", i)).numbers();
        floats.insert(floats.end(), numbers.begin(), numbers.end());
    }
    compare(rows, floats, "as an initialiser");
}

bool calls(const Row& row, std::string_view name) {
    const std::string_view code = row.code;
    const auto is_in_word = [&](std::size_t at) {
        return at < code.size() && std::string_view(" .,(-)").find(code[at]) == code.npos;
    };
    for (std::size_t at = code.find(name); at != code.npos; at = code.find(name, at + 1)) {
        if (!is_in_word(at - 1) && !is_in_word(at + name.size())) {
            return true;
        }
    }
    return false;
}

void expect_rows_for(std::span<const hlsl::Intrinsic> intrinsics, const std::vector<Rows>& tables) {
    for (const hlsl::Intrinsic& intrinsic : intrinsics) {
        const auto has_row = [&](const Rows& rows) {
            return std::ranges::any_of(rows, [&](const Row& row) { return calls(row, intrinsic.name); });
        };
        EXPECT_TRUE(std::ranges::any_of(tables, has_row)) << "no row calls " << intrinsic.name;
    }
}

} // namespace southpaw::test
