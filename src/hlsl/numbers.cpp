#include <southpaw/hlsl/numbers.hpp>

#include <bit>
#include <cstring>

namespace southpaw::hlsl {

namespace {

double decode(std::uint32_t word, ScalarKind kind) {
    switch (kind) {
    case ScalarKind::floating: return std::bit_cast<float>(word);
    case ScalarKind::signed_integer: return static_cast<std::int32_t>(word);
    case ScalarKind::boolean: return word != 0 ? 1 : 0;
    default: return word;
    }
}

} // namespace

std::vector<double> read_numbers(const Bytes& buffer, const ParameterType& type, int elements,
                                 std::uint32_t offset) {
    std::vector<double> numbers;
    for_each_number(type, elements, offset, [&](ScalarKind kind, std::uint32_t at) {
        std::uint32_t word = 0;
        std::memcpy(&word, &buffer[at], sizeof word);
        numbers.push_back(decode(word, kind));
    });
    return numbers;
}

} // namespace southpaw::hlsl
