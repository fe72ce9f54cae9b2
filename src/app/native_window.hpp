#pragma once

#include "app/glfw.hpp"

#include <southpaw/gpu/swap_chain.hpp>

namespace southpaw::app {

NativeWindow native_window(GLFWwindow* window);

/// Keeps a full-screen window from staying above the one that has the focus.
void let_others_cover(GLFWwindow* window);

} // namespace southpaw::app
