#pragma once

#include <cstddef>

// Everything that bounds the compiler's time, memory and stack. docs/effects.md lists these.
namespace southpaw::hlsl::limits {

inline constexpr std::size_t source_bytes = std::size_t{32} << 20; ///< With every inclusion.
inline constexpr int include_depth = 32;
inline constexpr int inclusions = 4096;
inline constexpr int macro_depth = 200; ///< Of macro calls within arguments.
inline constexpr std::size_t macro_parameters = 128;
inline constexpr std::size_t tokens = 1'000'000; ///< Read from files, and again made by macros.

inline constexpr int nesting = 200;              ///< Of brackets and statements.
inline constexpr int expression_height = 500;    ///< Operators in one chain.
inline constexpr std::size_t name_length = 1024; ///< With its namespaces.
inline constexpr int type_depth = 32;
inline constexpr int type_scalars = 1 << 18;
inline constexpr int array_length = 65536;
inline constexpr std::size_t overloads = 256;
inline constexpr std::size_t objects = 65536; ///< Textures, samplers, shaders, strings and state blocks.

inline constexpr int inlined_nesting = 1000;
inline constexpr int unrolled_iterations = 1024;
inline constexpr std::size_t shader_work = 4'000'000; ///< Scalars computed for one shader.
inline constexpr std::size_t total_work = 40'000'000;
inline constexpr std::size_t expression_steps = 1024; ///< Of a state that is computed at run time.

inline constexpr std::size_t constant_buffer_bytes = 65536;
inline constexpr std::size_t constant_buffers = 1024;
inline constexpr std::size_t group_shared_bytes = 32768;
inline constexpr std::size_t stage_registers = 32;
inline constexpr int group_threads = 1024;
inline constexpr std::size_t precompiled_bytes = std::size_t{64} << 20;

inline constexpr int errors = 50;
inline constexpr int repeated_errors = 1000;
inline constexpr int warnings = 20;

} // namespace southpaw::hlsl::limits
