#pragma once

#include "hlsl/lower/intrinsics.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/render/effect.hpp>

namespace southpaw::test {

/// A little HLSL, and the numbers that it must give.
struct Row {
    /// Any statements, and then expressions apart by commas, which flatten as an initialiser list does. `$`
    /// before a literal makes it an operand, which is tried both as it stands and as a uniform.
    std::string code;
    std::vector<double> expected;
    double tolerance = 1e-5; ///< Absolute up to 1, and relative above.
    bool fails_under_wine = false;
};

/// Marks a row that Wine 8 translates wrongly from DXBC to GLSL. It runs everywhere else.
inline Row beyond_wine(Row row) {
    row.fails_under_wine = true;
    return row;
}

using Rows = std::vector<Row>;

/// What rows are compiled with.
struct Setting {
    /// These may hold operands too. The harness adds `float2 Step`, which is 0 at the pixel that is read and
    /// grows by 1 with each pixel to the right or below.
    std::string declarations;
    bool direct3d9 = false;
    std::function<void(const Effect&)> bind;
};

/// Without the warnings, because rows truncate on purpose.
hlsl::EffectData compile_quietly(const std::string& source);

class ValueTest : public GpuTest {
protected:
    ValueTest();

    /// In pixel shaders.
    void check_on_gpu(const Rows& rows, const Setting& setting = {});
    /// Also as the initialisers of uniforms, and as states that are computed from uniforms.
    void check_everywhere(const Rows& rows, const Setting& setting = {});

    /// Whether Direct3D 11 draws, and it is Wine's.
    bool is_under_wine() const;
    /// Those that this device can be held to.
    Rows runnable(Rows rows) const;

    Effect effect(const std::string& source) { return {device, compile_quietly(source)}; }

    /// Targets `count` floats in a line. Each is two pixels square, so that it has derivatives of its own.
    void target_numbers(std::size_t count);
    std::vector<double> drawn_numbers() const;

private:
    void check_shader(std::span<const Row> rows, const Setting& setting, bool as_uniforms);
    void check_initialisers(std::span<const Row> rows, const Setting& setting);
};

/// Whether the row calls the function or method.
bool calls(const Row& row, std::string_view name);

/// Expects that some row calls each entry of one of the compiler's tables.
void expect_rows_for(std::span<const hlsl::Intrinsic> intrinsics, const std::vector<Rows>& tables);

} // namespace southpaw::test
