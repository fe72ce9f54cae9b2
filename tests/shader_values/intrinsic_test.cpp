#include "shader_values/value_test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace southpaw::test {
namespace {

using Intrinsics = ValueTest;
using Six = std::array<double, 6>;

constexpr double pi = std::numbers::pi;
constexpr double tight = 1e-5;
constexpr double loose = 2e-3; ///< Direct3D allows a sine to be out by 0.0008.

struct Arguments {
    double x, y, z;
};

/// An intrinsic that treats each component alike.
struct Componentwise {
    std::string name;
    std::string base;
    std::vector<Six> operands;
    double (*formula)(Arguments);
    double tolerance = tight;
};

std::string construct(const std::string& base, std::string_view shape, std::span<const double> values) {
    std::string text = base + std::string(shape) + "(";
    for (const double& value : values) {
        text += &value == values.data() ? "$" : ", $";
        text += base == "float" || base == "double"
                    ? fmt::format("{:f}", value)
                    : fmt::format("{}{}", static_cast<std::int64_t>(value), base == "uint" ? "u" : "");
    }
    return text + ")";
}

Row row_of(const Componentwise& intrinsic, std::string_view shape, std::size_t first, std::size_t count) {
    Row row{intrinsic.name + "(", {}, intrinsic.tolerance};
    for (const Six& operand : intrinsic.operands) {
        row.code += construct(intrinsic.base, shape, std::span(operand).subspan(first, count)) +
                    (&operand == &intrinsic.operands.back() ? ")" : ", ");
    }
    const auto operand = [&](std::size_t index) {
        return intrinsic.operands[index % intrinsic.operands.size()];
    };
    for (std::size_t i = first; i < first + count; ++i) {
        row.expected.push_back(intrinsic.formula({operand(0)[i], operand(1)[i], operand(2)[i]}));
    }
    return row;
}

std::uint32_t word(double x) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(x));
}

double reversed(Arguments a) {
    std::uint32_t bits = 0;
    for (int i = 0; i < 32; ++i) {
        bits = bits << 1 | (word(a.x) >> i & 1);
    }
    return bits;
}

double smooth_step(Arguments a) {
    const double t = std::clamp((a.z - a.x) / (a.y - a.x), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

#define FORMULA(expression) [](Arguments a) -> double { return expression; }

Rows componentwise_rows() {
    constexpr Six mixed{-2.75, -0.5, 0, 0.25, 1, 2.5};
    constexpr Six other{1.5, -2, 0.75, 0.25, -3, 2};
    constexpr Six unit{-1, -0.6, 0, 0.3, 0.95, 1};
    constexpr Six positive{0.125, 0.7, 1, 2, 9, 100};
    constexpr Six halves{-2.5, -1.5, -0.4, 0.5, 1.5, 2.6};
    constexpr Six lows{-1, 0, 0.5, -2, 2, 1};
    constexpr Six highs{1, 2, 0.75, 4, 3, 2};
    constexpr Six integers{-7, -1, 0, 5, 40, -2147483647};
    constexpr Six small{3, -4, 1, 5, -2, 1};
    constexpr Six words{0, 1, 0x50, 0x00F0F000, 0x80000000, 0xFFFFFFFF};
    constexpr Six counts{3, 0, 0x90000000, 7, 2, 1};
    const std::vector<Componentwise> intrinsics{
        {"abs", "float", {mixed}, FORMULA(std::abs(a.x))},
        {"abs", "int", {integers}, FORMULA(std::abs(a.x))},
        {"abs", "uint", {words}, FORMULA(a.x)},
        {"acos", "float", {unit}, FORMULA(std::acos(a.x)), 1e-4},
        {"asin", "float", {unit}, FORMULA(std::asin(a.x)), 1e-4},
        {"asint", "float", {mixed}, FORMULA(std::bit_cast<std::int32_t>(static_cast<float>(a.x)))},
        {"asint", "uint", {words}, FORMULA(static_cast<std::int32_t>(word(a.x)))},
        {"asuint", "float", {mixed}, FORMULA(std::bit_cast<std::uint32_t>(static_cast<float>(a.x)))},
        {"asuint", "int", {integers}, FORMULA(word(a.x))},
        {"asfloat",
         "uint",
         {{0, 0x3F800000, 0xBF000000, 0x40490FDB, 0x42C80000, 0xC1200000}},
         FORMULA(std::bit_cast<float>(word(a.x)))},
        {"atan", "float", {mixed}, FORMULA(std::atan(a.x)), 1e-4},
        {"atan2", "float", {mixed, other}, FORMULA(std::atan2(a.x, a.y)), 1e-4},
        {"atan2",
         "float",
         {{1, -1, 0, 50, -50, 0}, {0, 0, -1, -1, -1, 9}},
         FORMULA(std::atan2(a.x, a.y)),
         1e-4},
        {"ceil", "float", {mixed}, FORMULA(std::ceil(a.x))},
        {"clamp", "float", {mixed, lows, highs}, FORMULA(std::clamp(a.x, a.y, a.z))},
        {"clamp",
         "int",
         {integers, {-3, -3, 1, 0, 0, -9}, {3, 3, 2, 9, 9, 9}},
         FORMULA(std::clamp(a.x, a.y, a.z))},
        {"clamp",
         "uint",
         {words, {1, 0, 0, 0, 0, 2}, {2, 9, 9, 9, 9, 0x90000000}},
         FORMULA(std::clamp(a.x, a.y, a.z))},
        {"cos", "float", {mixed}, FORMULA(std::cos(a.x)), loose},
        {"cosh", "float", {mixed}, FORMULA(std::cosh(a.x))},
        {"countbits", "uint", {words}, FORMULA(std::popcount(word(a.x)))},
        {"degrees", "float", {mixed}, FORMULA(a.x * 180 / pi)},
        {"exp", "float", {mixed}, FORMULA(std::exp(a.x))},
        {"exp2", "float", {mixed}, FORMULA(std::exp2(a.x))},
        {"firstbithigh", "int", {integers}, FORMULA(31 - std::countl_zero(a.x < 0 ? ~word(a.x) : word(a.x)))},
        {"firstbithigh", "uint", {words}, FORMULA(word(31 - std::countl_zero(word(a.x))))},
        {"firstbitlow", "uint", {words}, FORMULA(word(a.x == 0 ? -1 : std::countr_zero(word(a.x))))},
        {"floor", "float", {mixed}, FORMULA(std::floor(a.x))},
        {"fma", "double", {mixed, other, lows}, FORMULA(a.x * a.y + a.z)},
        {"fmod", "float", {{-2.75, -5, 0, 0.625, 7, 2.5}, other}, FORMULA(std::fmod(a.x, a.y))},
        {"frac", "float", {mixed}, FORMULA(a.x - std::floor(a.x))},
        {"ldexp", "float", {mixed, other}, FORMULA(a.x * std::exp2(a.y))},
        {"lerp", "float", {lows, highs, mixed}, FORMULA(a.x + (a.y - a.x) * a.z)},
        {"log", "float", {positive}, FORMULA(std::log(a.x))},
        {"log10", "float", {positive}, FORMULA(std::log10(a.x))},
        {"log2", "float", {positive}, FORMULA(std::log2(a.x))},
        {"mad", "float", {mixed, other, lows}, FORMULA(a.x * a.y + a.z)},
        {"mad", "int", {integers, small, small}, FORMULA(a.x * a.y + a.z)},
        {"max", "float", {mixed, other}, FORMULA(std::max(a.x, a.y))},
        {"max", "int", {integers, small}, FORMULA(std::max(a.x, a.y))},
        {"max", "uint", {words, counts}, FORMULA(std::max(a.x, a.y))},
        {"min", "float", {mixed, other}, FORMULA(std::min(a.x, a.y))},
        {"min", "int", {integers, small}, FORMULA(std::min(a.x, a.y))},
        {"min", "uint", {words, counts}, FORMULA(std::min(a.x, a.y))},
        {"pow", "float", {positive, other}, FORMULA(std::pow(a.x, a.y)), 1e-4},
        {"radians", "float", {positive}, FORMULA(a.x * pi / 180)},
        {"rcp", "float", {other}, FORMULA(1 / a.x)},
        {"reversebits", "uint", {words}, reversed},
        {"round", "float", {halves}, FORMULA(std::nearbyint(a.x))},
        {"rsqrt", "float", {positive}, FORMULA(1 / std::sqrt(a.x))},
        {"saturate", "float", {mixed}, FORMULA(std::clamp(a.x, 0.0, 1.0))},
        {"sign", "float", {mixed}, FORMULA((a.x > 0) - (a.x < 0))},
        {"sign", "int", {integers}, FORMULA((a.x > 0) - (a.x < 0))},
        {"sign", "uint", {words}, FORMULA(a.x > 0)},
        {"sin", "float", {mixed}, FORMULA(std::sin(a.x)), loose},
        {"sinh", "float", {mixed}, FORMULA(std::sinh(a.x))},
        {"smoothstep", "float", {lows, highs, {-2, 0.5, 0.625, 3, 2.9, 7}}, smooth_step},
        {"sqrt", "float", {positive}, FORMULA(std::sqrt(a.x))},
        {"step", "float", {mixed, other}, FORMULA(a.y >= a.x)},
        {"tan", "float", {mixed}, FORMULA(std::tan(a.x)), loose},
        {"tanh", "float", {{-200, -0.5, 0, 0.25, 3, 200}}, FORMULA(std::tanh(a.x))},
        {"trunc", "float", {halves}, FORMULA(std::trunc(a.x))},
    };
    Rows rows;
    for (const Componentwise& intrinsic : intrinsics) {
        rows.push_back(row_of(intrinsic, "", 0, 1));
        rows.push_back(row_of(intrinsic, "3", 3, 3));
        rows.push_back(row_of(intrinsic, "2x3", 0, 6));
    }
    return rows;
}

constexpr const char* special_numbers = R"(
    #define INF asfloat($0x7F800000u)
    #define NAN asfloat($0x7FC00000u)
    #define SPECIAL float4($1.0e38, INF, -INF, NAN))";

Rows other_rows() {
    return {
        {"all($2.0), all($0), all(float3($1, $-2, $0.5)), all(int2($1, $0)), all(float2x2($1, $1, $0, $1))",
         {1, 0, 1, 0, 0}},
        {"any($0.25), any($0), any(float3($0, $0, $0)), any(bool2($false, $true)), any(int2x2($0, $0, $0, "
         "$-4))",
         {1, 0, 0, 1, 1}},
        {"cross(float3($1, $2, $3), float3($-4, $5, $7))", {-1, -19, 13}},
        {"D3DCOLORtoUBYTE4(float4($1.0, $0.5, $0.0, $0.2))", {0, 127, 255, 51}},
        {"determinant(float1x1($3)), determinant(float2x2($1, $2, $3, $4))", {3, -2}},
        {"determinant(float3x3($2, $-3, $1, $2, $0, $-1, $1, $4, $5))", {49}},
        {"determinant(float4x4($1, $0, $2, $-1, $3, $0, $0, $5, $2, $1, $4, $-3, $1, $0, $5, $0))", {30}},
        {"distance($1.0, $-2.0), distance(float2($1, $1), float2($4, $5)), distance(float4($1, $2, $3, $4), "
         "$2.0)",
         {3, 5, std::sqrt(6.0)}},
        {"dot($2.0, $3.5), dot(float3($1, $2, $3), float3($4, $-5, $6)), dot(float4($1, $2, $3, $4), $0.5)",
         {7, 12, 5}},
        {"dot(int2($3, $-1), int2($3, $2)) / 2, dot(float4($1, $2, $3, $4), float2($10, $100))", {3, 210}},
        {"dst(float4($9, $2, $3, $9), float4($9, $5, $9, $7))", {1, 10, 3, 7}},
        {"f16tof32($0x3C00u), f16tof32(uint3($0xC100u, $0xFFFF3800u, $0x7BFFu)), isinf(f16tof32($0x7C00u))",
         {1, -2.5, 0.5, 65504, 1}},
        {"f32tof16($1.0), f32tof16(float3($-2.5, $0.0, $65504.0)), f32tof16(INF)",
         {0x3C00, 0xC100, 0, 0x7BFF, 0x7C00}},
        {"faceforward(float2($1, $2), float2($1, $0), float2($-1, $5)), faceforward($3.0, $1.0, $1.0)",
         {1, 2, -3}},
        {"float e; float m = frexp($12.0, e); m, e", {0.75, 4}},
        {"float2x2 e; float2x2 m = frexp(float2x2($0, $1, $0.1875, $-5), e); m, e",
         {0, 0.5, 0.75, -0.625, 0, 1, -2, 3}},
        {"isfinite(SPECIAL), isfinite($0.0), isfinite((float2x2)SPECIAL)", {1, 0, 0, 0, 1, 1, 0, 0, 0}},
        {"isinf(SPECIAL), isinf($1.0 / $0.0), isinf((float2x2)SPECIAL)", {0, 1, 1, 0, 1, 0, 1, 1, 0}},
        {"isnan(SPECIAL), isnan($0.0), isnan((float2x2)SPECIAL)", {0, 0, 0, 1, 0, 0, 0, 0, 1}},
        {"length($-3.0), length(float2($3, $4)), length(float4($1, $1, $1, $1)), length(float3($0, $0, $0))",
         {3, 5, 2, 0}},
        {"lit($0.5, $0.25, $1.5), lit($-0.5, $0.25, $2.0), lit($0.5, $-0.25, $2.0)",
         {1, 0.5, 0.125, 1, 1, 0, 0, 1, 1, 0.5, 0, 1}},
        {"float whole; float part = modf($-2.75, whole); part, whole", {-0.75, -2}},
        {"int2 whole; float2 part = modf(float2($3.5, $-0.25), whole); part, whole", {0.5, -0.25, 3, 0}},
        {"float1x2 x = {$1.5, $-7.25}; float1x2 part = modf(x, x); part, x", {0.5, -0.25, 1, -7}},
        {"msad4($0x01000A05u, uint2($0x04030201u, $0x08070605u), uint4($0u, $100u, $200u, $300u))",
         {15, 114, 213, 312}},
        {"normalize($-3.0), normalize(float2($3, $-4)), normalize(float4($2, $2, $2, $2))",
         {-1, 0.6, -0.8, 0.5, 0.5, 0.5, 0.5}},
        {"reflect(float3($1, $-2, $3), float3($0, $1, $0)), reflect(float2($1, $0), float2($0.6, $0.8))",
         {1, 2, 3, 0.28, -0.96}},
        {"refract(float2($0.6, $-0.8), float2($0, $1), $0.5)", {0.3, -std::sqrt(0.91)}},
        {"refract(float3($0.8, $-0.6, $0), float3($0, $1, $0), $1.5)", {0, 0, 0}},
        {"float s, c; sincos($0.5, s, c); s, c", {std::sin(0.5), std::cos(0.5)}, loose},
        {"float4 v = {$1, $-2, 0, 0}; sincos(v.xy, v.xz, v.yw); v",
         {std::sin(1), std::cos(1), std::sin(-2), std::cos(-2)},
         loose},
        {"transpose(float2x3($1, $2, $3, $4, $5, $6)), transpose(int1x2($7, $8))[1]", {1, 4, 2, 5, 3, 6, 8}},

        {"mul($2.0, $3.0), mul($2, float2($1, $2)), mul(float2x2($1, $2, $3, $4), $0.5)",
         {6, 2, 4, 0.5, 1, 1.5, 2}},
        {"mul(float3($1, $2, $3), float3($4, $5, $6)), mul(int2($1, $2), int2x2($1, $2, $3, $4)) / 4",
         {32, 1, 2}},
        {"mul(float4($1, $2, $3, $9), float3x2($1, $2, $3, $4, $5, $6))", {22, 28}},
        {"mul(float2($1, $2), float3x2($1, $2, $3, $4, $5, $6))", {7, 10}},
        {"mul(float2x3($1, $2, $3, $4, $5, $6), float2($1, $10))", {21, 54}},

        // The edges of domains.
        {"pow($0.0, $2.5), pow($3.0, $0.0), pow($2.0, $-2.0), pow($1.5, 5), pow($2, $3) / 16",
         {0, 1, 0.25, 7.59375, 0.5}},
        {"pow($-3.0, 2), sqrt($0.0), exp($-200.0), exp2(-INF), rcp(INF)", {9, 0, 0, 0, 0}},
        {"isinf(rsqrt($0.0)), log($0.0) < -1e30, isinf(exp($200.0)), atan(INF), atan($-1.0e30)",
         {1, 1, 1, pi / 2, -pi / 2}},
        {"saturate(NAN), min(NAN, $2.0), max($3.0, NAN), NAN == NAN, NAN != NAN, NAN < $1.0, !(NAN >= $1.0)",
         {0, 2, 3, 0, 1, 0, 1}},
        {"sin($50.0), cos($-50.0)", {std::sin(50), std::cos(50)}, loose},
        {"smoothstep($1.0, $0.0, $0.25), round($8388609.0) - 8388600, round($0.49999997)", {0.84375, 9, 0}},

        // Arguments take a common type and shape.
        {"max($1, $2.5), min(float3($1, $5, $9), $4), clamp($7, $0.5, int2($3, $9))", {2.5, 1, 4, 4, 3, 7}},
        {"lerp(float4($0, $0, $0, $0), float3($2, $4, $6), $0.5), step($2, float2($1, $2))", {1, 2, 3, 0, 1}},
        {"max($3, $4) / 8, abs($-3) / 2, floor($3) / 2, sign($2.5) / 2, sqrt($true)", {0, 1, 1.5, 0, 1}},
    };
}

/// `Step` is (0, 0) here.
Rows pixel_rows() {
    return {
        {"ddx(Step.x * $3.0 + Step.y), ddy(Step.x + Step.y * $-2.0), ddx($5.0)", {3, -2, 0}},
        {"ddx(float2x2(Step * $2.0, -Step)), ddy(Step.xyy * $4.0)", {2, 0, -1, 0, 0, 4, 4}},
        {"ddx_coarse(Step * $2.0), ddy_coarse(Step * $3.0)", {2, 0, 0, 3}},
        {"ddx_fine(Step.x * (Step.y + $2.0)), ddy_fine(Step.y * (Step.x + $3.0))", {2, 3}},
        {"fwidth(Step.x * $-3.0 + Step.y * $2.0), fwidth(-Step)", {5, 1, 1}},
        {"clip($0.0); clip(float3($1, $0, $2)); clip(float2x2($1, $2, $3, $0)); 1", {1}},
    };
}

/// `mul` of every shape that fits, on operands that count up.
Rows product_rows() {
    constexpr std::array<double, 17> numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};
    Rows rows;
    for (std::size_t shape = 0; shape < 64; ++shape) {
        const std::size_t height = shape / 16 + 1;
        const std::size_t inner = shape / 4 % 4 + 1;
        const std::size_t width = shape % 4 + 1;
        const auto left = std::span(numbers).first(height * inner);
        const auto right = std::span(numbers).subspan(1, inner * width);
        // A single row or column is written as a vector.
        const auto shape_of = [&](bool is_vector, std::size_t down, std::size_t across) {
            return is_vector && inner > 1 ? fmt::format("{}", inner) : fmt::format("{}x{}", down, across);
        };
        Row& row = rows.emplace_back(
            fmt::format("mul({}, {})", construct("float", shape_of(height == 1, height, inner), left),
                        construct("float", shape_of(width == 1, inner, width), right)),
            std::vector<double>(height * width));
        for (std::size_t i = 0; i < row.expected.size(); ++i) {
            for (std::size_t k = 0; k < inner; ++k) {
                row.expected[i] += left[i / width * inner + k] * right[k * width + i % width];
            }
        }
    }
    return rows;
}

TEST_F(Intrinsics, WorkOnEachComponentOfScalarsVectorsAndMatrices) {
    check_everywhere(componentwise_rows());
}

TEST_F(Intrinsics, GiveTheDocumentedValues) {
    check_everywhere(other_rows(), {special_numbers});
}

TEST_F(Intrinsics, MultiplyMatricesOfEveryShape) {
    check_everywhere(product_rows());
}

TEST_F(Intrinsics, DifferentiateAcrossPixels) {
    check_on_gpu(pixel_rows());
}

TEST_F(Intrinsics, GiveTheSameInDirect3D9) {
    Rows rows = componentwise_rows();
    std::erase_if(rows, [](const Row& row) {
        return row.code.find("(float3(") == std::string::npos || calls(row, "asint") || calls(row, "asuint");
    });
    check_on_gpu(rows, {.direct3d9 = true});
}

TEST(IntrinsicTable, EachMathematicalFunctionHasARow) {
    expect_rows_for(hlsl::math_intrinsics(), {componentwise_rows(), other_rows(), pixel_rows()});
}

} // namespace
} // namespace southpaw::test
