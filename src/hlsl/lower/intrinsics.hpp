#pragma once

#include "hlsl/syntax/types.hpp"

namespace southpaw::hlsl {

class Call;

/// A built-in function or method: its signature for the checker, and its expansion into the IR.
///
/// A signature is the result and then the parameters, apart by spaces; `-` is no result. Each is a base and a
/// shape, after `>` for an output, `&` for a variable that an atomic changes, or `?` if it and the rest may
/// be left out. A final `!` asks for a literal.
///
///     F float   N the arguments' common base   I the same, but an integer   S int   U uint   B bool
///     K the argument's own base   T that of the object's element   X a sampler   Y a comparison sampler
///
///     * the arguments' common shape   v the same, but not a matrix   m the same, but a square matrix
///     1 to 4 components   t the transpose   k the argument's own shape   p the product of the two arguments
///     e the object's element   c its coordinates   d those without the layer   l those with the level
///
/// After X, the digit or `c` (cube) is the kind of Direct3D 9 sampler, and `-` is any.
struct Intrinsic {
    std::string_view name;
    std::string_view signature;
    void (*expand)(Call&) = nullptr;
    bool (*applies_to)(const ObjectKind&) = nullptr; ///< Null unless it is a method.
};

std::span<const Intrinsic> math_intrinsics();
/// Those that read a texture through a sampler.
std::span<const Intrinsic> sampling_intrinsics();
/// The others for textures, and those for buffers, streams and threads.
std::span<const Intrinsic> resource_intrinsics();

/// The expansion of one that is known but not supported.
void refuse_call(Call& call);

} // namespace southpaw::hlsl
