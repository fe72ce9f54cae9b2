#pragma once

#include "command_line.hpp"

// Each returns the exit status.
namespace southpaw::tool {

int run(const RenderCommand& command);
int run(const ViewCommand& command);
int run(const InfoCommand& command);

} // namespace southpaw::tool
