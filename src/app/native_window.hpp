#pragma once

#include "app/glfw.hpp"

#include <southpaw/gpu/swap_chain.hpp>

namespace southpaw::app {

NativeWindow native_window(GLFWwindow* window);

} // namespace southpaw::app
