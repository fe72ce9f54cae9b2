#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace southpaw::app {

/// Starts GLFW unless it runs already, and says whether there is a display. It is left running until the
/// process ends: any number of windows may share it, and some drivers crash if the display closes after they
/// have gone.
bool start_glfw();

} // namespace southpaw::app
