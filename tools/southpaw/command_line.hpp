#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/rect.hpp>
#include <southpaw/hlsl/compiler.hpp>

#include <functional>
#include <variant>

namespace southpaw::tool {

/// The call makes no sense, whatever the files hold. The exit status is 2.
class WrongCall : public Error {
public:
    using Error::Error;
};

/// -D and -I.
struct PreprocessorArguments {
    std::vector<std::string> defines;
    std::vector<std::string> include_folders;

    bool empty() const { return defines.empty() && include_folders.empty(); }
    hlsl::Options options() const;
};

/// What `render` and `view` have in common.
struct PictureArguments {
    std::string file;
    std::optional<Size> size;
    int samples = 1;
    double time = 0;
    std::optional<Color> background;
    std::string backend;
    std::string adapter;

    std::string effect;
    bool post = false;
    std::string technique;
    std::vector<std::string> settings;
    PreprocessorArguments preprocessor;
    std::string mesh;
    std::string obj_axes;
    std::optional<std::string> text;
};

struct RenderCommand {
    PictureArguments picture;
    std::string output;
    std::optional<int> frames; ///< Makes it a numbered sequence.
    double fps = 30;
};

struct ViewCommand {
    PictureArguments picture{.samples = 4};
};

struct InfoCommand {
    bool json = false;
};

struct InspectCommand {
    std::string file;
    PreprocessorArguments preprocessor;
};

struct ConvertCommand {
    std::string file;
    std::string output;
};

struct FontCommand {
    std::string file;
    std::string output;
    std::string form = "text";
    std::string characters;
    std::string characters_file;
    int size = 32;
    int outline = 0;
    int padding = 0;
    int page_side = 2048;
    int face = 0;
};

struct CompileCommand {
    std::vector<std::string> paths;
    std::string output;
    std::string depfile;
    bool check = false;
    PreprocessorArguments preprocessor;
};

/// fxc's options follow rules of their own, so the command parses them itself.
struct FxcCommand {
    std::vector<std::string> words;
};

using Command = std::variant<RenderCommand, ViewCommand, InfoCommand, InspectCommand, ConvertCommand,
                             FontCommand, CompileCommand, FxcCommand>;

/// Parses the arguments, calls `run`, and turns whatever goes wrong into a message and an exit status.
int run_command_line(int argc, char** argv, const std::function<int(const Command&)>& run);

/// Writes to standard error. A command does not fail because its messages cannot be shown.
void print_message(std::string_view text);
void report(const std::exception& error);

/// Throws WrongCall if the two are one file.
void refuse_overwriting(const std::string& input, const std::string& output);

/// The same, and also if the output has the ending of another kind of file.
void check_png_output(const std::string& input, const std::string& output);

/// Numbers with commas between them, whatever the locale; nothing if that is not what the text holds.
std::optional<std::vector<double>> parse_numbers(std::string_view text, char separator = ',');

} // namespace southpaw::tool
