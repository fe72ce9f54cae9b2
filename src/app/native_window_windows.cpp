#include "app/native_window.hpp"

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

namespace southpaw::app {

bool start_glfw() {
    return glfwInit() == GLFW_TRUE;
}

NativeWindow native_window(GLFWwindow* window) {
    return {.window = reinterpret_cast<std::uintptr_t>(glfwGetWin32Window(window))};
}

void let_others_cover(GLFWwindow* window) {
    // GLFW makes it topmost whenever it fits it to its monitor.
    HWND handle = glfwGetWin32Window(window);
    if ((GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_TOPMOST) != 0) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the macro is a cast
        SetWindowPos(handle, HWND_NOTOPMOST, 0, 0, 0, 0, SWP_NOACTIVATE | SWP_NOMOVE | SWP_NOSIZE);
    }
}

} // namespace southpaw::app
