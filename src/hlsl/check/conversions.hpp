#pragma once

#include "hlsl/syntax/types.hpp"

// Which types become which. The lowering does the converting.
namespace southpaw::hlsl {

/// An overload's cost is the sum over its arguments. Any change of shape outweighs all changes of base.
inline constexpr int reshaping_cost = 1 << 8;
inline constexpr int truncation_cost = 1 << 16;

/// Nothing if there is no implicit conversion.
std::optional<int> conversion_cost(const Type& from, const Type& to);
bool can_cast(const Type& from, const Type& to);

/// The shape in which an operator combines two numeric types: that of one of them. Null if there is none.
const Type* common_shape(const Type* a, const Type* b);
/// Arithmetic on booleans is done in integers.
Base arithmetic_base(Base a, Base b);

} // namespace southpaw::hlsl
