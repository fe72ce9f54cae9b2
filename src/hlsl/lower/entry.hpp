#pragma once

#include "hlsl/lower/lowering.hpp"

namespace southpaw::hlsl {

/// Nothing if the name is no profile. Throws Unsupported for the stages that Southpaw lacks.
std::optional<ir::Profile> find_profile(std::string_view name, Location location);

struct Entry {
    const Function* function = nullptr;
    std::string_view profile_name;
    ir::Profile profile;
    Location location;
    std::span<Expr* const> arguments;   ///< One for each uniform parameter.
    const Function* epilogue = nullptr; ///< See hlsl::Epilogue.
};

/// Lowers a shader, and gives its resources their slots. Errors go to the diagnostics; throws Unsupported.
ir::Program lower_shader(Context& context, const Entry& entry);

/// Honours `register`, and gives the rest the lowest free slots in the order of their declarations.
void assign_slots(ir::Program& program, Context& context, const Entry& entry);

/// The path to one scalar of a variable, such as "lights[2].shadow".
std::string object_name(const Variable& variable, int scalar);

} // namespace southpaw::hlsl
