#pragma once

#include "conformance/set_up.hpp"

namespace southpaw::conformance {

/// The same for the same seed. It avoids the cases in which Wine departs from Microsoft's documentation,
/// which docs/fixed-function.md lists.
Drawing random_set_up(unsigned seed);

} // namespace southpaw::conformance
