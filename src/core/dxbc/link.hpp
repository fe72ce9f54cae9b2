#pragma once

#include "core/dxbc/container.hpp"

namespace southpaw::dxbc {

/// Direct3D 11 joins stages by register, and Southpaw by semantic. This gives the vertex or geometry shader
/// `writer` with its outputs where the next stage, `reader`, has its inputs. Components that the writer
/// lacks are those of (0, 0, 0, 1); a semantic that it lacks is 0, but for COLOR0, which is white. Both may
/// come from any compiler. Throws Error if they cannot be joined.
Words link(WordSpan writer, WordSpan reader);

/// A Device's geometry shaders pass SV_PrimitiveID on as an ordinary value of this name, because Wine 8
/// cannot read the declaration that Direct3D has for it.
inline constexpr std::string_view passed_primitive_id = "SOUTHPAW_PRIMITIVE_ID";

/// An input of this name is fed with the writer's position, before the division by w.
inline constexpr std::string_view passed_position = "SOUTHPAW_POSITION";

/// Links the writer, and makes the reader take its `passed_primitive_id`, if it has one.
void join(Words& writer, Words& reader);

} // namespace southpaw::dxbc
