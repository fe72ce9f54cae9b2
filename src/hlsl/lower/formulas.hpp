#pragma once

#include "hlsl/lower/arithmetic.hpp"

namespace southpaw::hlsl {

// HLSL's functions of floats, in the operations that the IR has.

Real arc_cosine(Real x);
Real arc_tangent(Real y, Real x);
Real arc_sine(Real x);
Real plain_arc_tangent(Real x);
Real tangent(Real x);
Real logarithm(Real x);
Real exponential(Real x);
Real hyperbolic_sine(Real x);
Real hyperbolic_cosine(Real x);
Real hyperbolic_tangent(Real x);
Real power(Real x, Real y);
Real degrees(Real x);
Real radians(Real x);
Real natural_logarithm(Real x);
Real decimal_logarithm(Real x);
Real reciprocal(Real x);
Real square_root(Real x);
Real inverse_square_root(Real x);
Real remainder(Real x, Real y);
Real scale_by_power(Real x, Real y);
Real step(Real edge, Real x);

} // namespace southpaw::hlsl
