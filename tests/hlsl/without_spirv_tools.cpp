#include "compiling.hpp"

#include <spirv/unified1/spirv.hpp11>

namespace southpaw::test {

/// With no validator, all that is checked is that the words divide into instructions.
std::string spirv_faults(std::span<const std::uint32_t> code) {
    constexpr std::size_t header_size = 5;
    std::size_t at = header_size;
    while (at < code.size() && code[at] >> spv::WordCountShift != 0) {
        at += code[at] >> spv::WordCountShift;
    }
    return at == code.size() && code[0] == spv::MagicNumber ? "" : "this is not SPIR-V";
}

} // namespace southpaw::test
