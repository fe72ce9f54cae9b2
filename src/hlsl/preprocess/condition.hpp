#pragma once

#include "hlsl/preprocess/macros.hpp"

namespace southpaw::hlsl {

/// The truth of what follows `#if` or `#elif` at `directive`.
bool evaluate_condition(std::span<const Token> line, Location directive, Macros& macros,
                        Diagnostics& diagnostics);

} // namespace southpaw::hlsl
