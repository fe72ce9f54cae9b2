#include "compiling.hpp"

#include <spirv-tools/libspirv.hpp>

namespace southpaw::test {

std::string spirv_faults(std::span<const std::uint32_t> code) {
    std::string faults;
    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
    tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                                 const char* message) { faults += message; });
    return tools.Validate(code.data(), code.size()) ? faults : "invalid: " + faults;
}

std::string disassemble(std::span<const std::uint32_t> code) {
    std::string text;
    spvtools::SpirvTools(SPV_ENV_VULKAN_1_3).Disassemble(code.data(), code.size(), &text);
    return text;
}

} // namespace southpaw::test
