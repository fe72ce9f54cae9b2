#pragma once

#include <southpaw/core/file.hpp>
#include <southpaw/core/shader_code.hpp>

#include <span>

namespace southpaw {

/// Describes a shader of model 4 or 5 that another compiler has made, such as Microsoft's fxc. It runs only
/// on Direct3D 11. Throws FileError if it is damaged, or is of a kind that is not supported.
ShaderCode load_bytecode(const std::filesystem::path& file);
/// The same from memory, such as an array that `fxc /Fh` wrote. `name` is for messages.
ShaderCode decode_bytecode(std::span<const std::byte> content,
                           const std::filesystem::path& name = "<memory>");

} // namespace southpaw
