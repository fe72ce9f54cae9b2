#pragma once

#include "core/misuse.hpp"

#include <southpaw/app/input.hpp>

namespace southpaw::app {

inline std::size_t gamepad_slot(int index) {
    if (index < 0 || index >= max_gamepads) {
        misuse("there is no gamepad {}; they are 0 to {}", index, max_gamepads - 1);
    }
    return index;
}

} // namespace southpaw::app
