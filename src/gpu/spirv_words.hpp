#pragma once

#include <southpaw/core/shader_code.hpp>

#include <span>

// Reading the SPIR-V that the compiler writes.
namespace southpaw::gpu {

using SpirvInstruction = std::span<const std::uint32_t>;

inline constexpr std::size_t spirv_header_words = 5;

[[noreturn]] void refuse_damaged_spirv(const ShaderCode& code);
/// All that follow the header. Throws UsageError if they do not add up.
std::vector<SpirvInstruction> split_spirv(const ShaderCode& code);

/// A t slot that a shader reads through an s slot.
struct Sampling {
    int texture = 0;
    int sampler = 0;
};

std::vector<Sampling> find_samplings(const ShaderCode& code);

/// Whether the slot is a `RWTexture` or `RWBuffer` that the shader reads. False if it has no SPIR-V.
bool reads_written_texels(const ShaderCode& code, const ShaderSlot& slot);

} // namespace southpaw::gpu
