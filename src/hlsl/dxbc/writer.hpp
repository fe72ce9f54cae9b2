#pragma once

#include "core/dxbc/container.hpp"
#include "hlsl/ir/program.hpp"
#include "hlsl/syntax/tree.hpp"

namespace southpaw::hlsl::dxbc {

/// Who will bind and link the shader. docs/effects.md lists the differences.
enum class Host : std::uint8_t { southpaw, any_program };

struct Written {
    southpaw::dxbc::Words container;
    std::string profile;   ///< The lowest that can hold the shader, from the program's own up.
    std::string raised_by; ///< What needs a higher model than the program's; empty if nothing does.
};

/// Throws Unsupported, at `location`, for what is past Direct3D's limits.
Written write(const ir::Program& program, const Unit& unit, Host host, Location location);

/// Makes POSITION mean SV_Position between the stages, as in Direct3D 9.
void promote_positions(ir::Program& program);

/// The signatures and code of a container that `write` has made, for people to read.
std::string listing(southpaw::dxbc::WordSpan container);

} // namespace southpaw::hlsl::dxbc
