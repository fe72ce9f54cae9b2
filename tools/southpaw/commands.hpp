#pragma once

#include "command_line.hpp"

// Each returns the exit status.
namespace southpaw::tool {

int run(const RenderCommand& command);
int run(const ViewCommand& command);
int run(const InfoCommand& command);
int run(const InspectCommand& command);
int run(const ConvertCommand& command);
int run(const FontCommand& command);
int run(const CompileCommand& command);
int run(const FxcCommand& command);

/// `view` with no file.
int run_demo(const PictureArguments& arguments);

} // namespace southpaw::tool
