#pragma once

#include <southpaw/hlsl/compiler.hpp>

namespace southpaw::hlsl {

/// A shader for a Direct3D 11 program that does not use Southpaw.
struct StandaloneShader {
    std::vector<std::uint32_t> code;
    std::string listing; ///< For people to read: the constant layout, slots, signatures and code.
};

/// What POSITION means between two stages: any other value, or with `direct3d9`, as under fxc's /Gec,
/// SV_Position.
enum class Semantics : std::uint8_t { direct3d10, direct3d9 };

/// Compiles one function to DXBC with the signatures, slots and layouts that Microsoft's fxc would give it.
/// If the profile cannot hold the shader, it takes a higher one and warns. Throws CompileError, also for a
/// profile of Direct3D 9. `Options::forms` does not count.
StandaloneShader compile_standalone(const Source& source, const EntryPoint& entry,
                                    const Options& options = {}, Semantics semantics = Semantics::direct3d10);

/// The DXBC without what only D3DReflect reads. Throws Error if it is damaged.
std::vector<std::uint32_t> strip_reflection(std::span<const std::uint32_t> code);

} // namespace southpaw::hlsl
