// southpaw-graphics: all the commands. main.cpp says why there are two programs.

#include "commands.hpp"

int main(int argc, char** argv) {
    using namespace southpaw::tool;
    return run_command_line(argc, argv, [](const Command& command) {
        return std::visit([](const auto& arguments) { return run(arguments); }, command);
    });
}
