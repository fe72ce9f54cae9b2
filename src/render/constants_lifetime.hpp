#pragma once

#include <cstdint>

namespace southpaw::render {

/// How long the constants that are set in a context must stay good.
enum class ConstantsLifetime : std::uint8_t {
    frame,  ///< A hook renews them before each draw, so they go straight into transient memory.
    lasting ///< The context keeps a copy.
};

} // namespace southpaw::render
