#include "app/native_window.hpp"

// This brings in Xlib, whose many short macros are kept to this file.
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3native.h>

namespace southpaw::app {

bool start_glfw() {
#ifdef GLFW_PLATFORM_X11 // From 3.4 on, it would prefer Wayland.
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    return glfwInit() == GLFW_TRUE;
}

NativeWindow native_window(GLFWwindow* window) {
    return {glfwGetX11Display(), glfwGetX11Window(window)};
}

void let_others_cover(GLFWwindow* /*window*/) {} // Window managers do so by themselves.

} // namespace southpaw::app
