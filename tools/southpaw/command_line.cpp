#include "command_line.hpp"

#include <southpaw/core/image.hpp>
#include <southpaw/core/names.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace southpaw::tool {

namespace {

constexpr int failure = 1;
constexpr int wrong_call = 2;

/// From `fewest` to `most` whole numbers, each from `low` to `high`.
struct WholeNumbers {
    char separator;
    std::size_t fewest;
    std::size_t most;
    int low;
    int high;

    std::vector<int> parse(std::string_view text, std::string_view option, std::string_view form) const {
        const std::vector<double> numbers = parse_numbers(text, separator).value_or(std::vector<double>());
        const auto fits = [&](double number) {
            return number >= low && number <= high && number == std::floor(number);
        };
        if (numbers.size() < fewest || numbers.size() > most || !std::ranges::all_of(numbers, fits)) {
            throw WrongCall(fmt::format("{} takes {}, each from {} to {}, not '{}'", option, form, low, high,
                                        printable(text)));
        }
        std::vector<int> whole(numbers.size());
        std::ranges::transform(numbers, whole.begin(),
                               [](double number) { return static_cast<int>(number); });
        return whole;
    }
};

double parse_number(std::string_view text, std::string_view option, double least, double most) {
    const auto numbers = parse_numbers(text);
    if (!numbers || numbers->size() != 1 || numbers->front() < least || numbers->front() > most) {
        throw WrongCall(
            fmt::format("{} takes a number from {} to {}, not '{}'", option, least, most, printable(text)));
    }
    return numbers->front();
}

template <class Action>
CLI::Option* add_parsed(CLI::App& command, const char* name, const char* form, const char* help,
                        Action action) {
    return command.add_option_function<std::string>(name, action, help)->type_name(form);
}

CLI::Option* add_repeated(CLI::App& command, const char* name, const char* form,
                          std::vector<std::string>& values, const char* help) {
    return command.add_option(name, values, help)->type_name(form)->allow_extra_args(false);
}

void add_preprocessor_options(CLI::App& command, PreprocessorArguments& arguments) {
    add_repeated(command, "-D", "NAME[=VALUE]", arguments.defines, "Define a macro");
    add_repeated(command, "-I", "DIR", arguments.include_folders, "Look for includes here too");
}

void add_picture_options(CLI::App& command, PictureArguments& picture) {
    add_parsed(command, "--size", "WxH", "1280x720 by default; render takes an image's or a scene's own",
               [&](const std::string& text) {
                   const std::vector<int> sides =
                       WholeNumbers{'x', 2, 2, 1, max_image_side}.parse(text, "--size", "WxH");
                   picture.size = Size{sides[0], sides[1]};
               });
    command.add_option("--samples", picture.samples, "Samples per pixel")
        ->check(CLI::Range(1, 64))
        ->capture_default_str();
    add_parsed(command, "--time", "SECONDS", "The time that effects and animations see",
               [&](const std::string& text) { picture.time = parse_number(text, "--time", -1e9, 1e9); });
    add_parsed(command, "--background", "R,G,B[,A]", "From 0 to 255; opaque black by default",
               [&](const std::string& text) {
                   const std::vector<int> c =
                       WholeNumbers{',', 3, 4, 0, 255}.parse(text, "--background", "R,G,B[,A]");
                   picture.background = Color::rgb(c[0], c[1], c[2], c.size() > 3 ? c[3] : 255);
               });
    command.add_option("--backend", picture.backend, "The graphics API")
        ->check(CLI::IsMember({"vulkan", "d3d11"}));
    command.add_option("--adapter", picture.adapter, "A part of the adapter's name")->type_name("NAME");

    command.add_option("--effect", picture.effect, "Shade a model with it, or post-process any picture")
        ->type_name("F.fx");
    command.add_flag("--post", picture.post, "For an effect: run it over the finished picture of the mesh");
    command.add_option("--technique", picture.technique, "For an effect: by default the first usable one")
        ->type_name("NAME");
    add_repeated(command, "--set", "NAME=VALUE", picture.settings,
                 "For an effect: numbers with commas, or a texture's path");
    add_preprocessor_options(command, picture.preprocessor);
    command.add_option("--mesh", picture.mesh,
                       "For an effect: sphere, cube, plane, torus, still-life, screen or a file");
    command
        .add_option("--obj-axes", picture.obj_axes,
                    "For an OBJ file: direct3d takes its numbers as they stand")
        ->check(CLI::IsMember({"standard", "direct3d"}));
    add_parsed(command, "--text", "STRING", "For a font: what to write",
               [&](const std::string& text) { picture.text = text; });
}

void add_sequence_options(CLI::App& command, RenderCommand& render) {
    CLI::Option* frames =
        add_parsed(command, "--frames", "N", "Write OUT_0000.png and so on", [&](const std::string& text) {
            render.frames = WholeNumbers{',', 1, 1, 1, 1'000'000}.parse(text, "--frames", "a count").front();
        });
    add_parsed(command, "--fps", "F", "Frames to a second of the sequence; 30 by default",
               [&](const std::string& text) { render.fps = parse_number(text, "--fps", 0.001, 1e6); })
        ->needs(frames);
}

void add_font_options(CLI::App& command, FontCommand& font) {
    const auto add_number = [&](const char* name, int& value, int least, int most, const char* help) {
        command.add_option(name, value, help)->check(CLI::Range(least, most))->capture_default_str();
    };
    command.add_option("FILE", font.file, "A TrueType or OpenType font")->required();
    command.add_option("-o,--output", font.output, "The descriptor to write; its pages go beside it")
        ->type_name("OUT.fnt")
        ->required();
    command.add_option("--format", font.form, "The form of the descriptor")
        ->check(CLI::IsMember({"text", "xml", "binary"}))
        ->capture_default_str();
    command.add_option("--chars", font.characters, "The characters to bake; by default, ASCII")
        ->type_name("STRING");
    command.add_option("--chars-file", font.characters_file, "Bake every character of this UTF-8 text")
        ->type_name("FILE");
    add_number("--size", font.size, 1, 1024, "Pixels to the em");
    add_number("--outline", font.outline, 0, 64, "The thickness of a black outline");
    add_number("--padding", font.padding, 0, 64, "Clear texels round each glyph");
    add_number("--page-size", font.page_side, 16, max_image_side, "The most that a page's side measures");
    add_number("--face", font.face, 0, 65535, "Which font of a collection");
}

/// Each subcommand fills in its own arguments, and hands them to `chosen` when it has been parsed.
class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "southpaw " SOUTHPAW_VERSION);
        app_.require_subcommand(1);

        CLI::App& render =
            add("render", "Draw a scene, model, effect, image or font to a PNG, with no window", render_);
        render.add_option("FILE", render_.picture.file)->required();
        render.add_option("-o,--output", render_.output, "The PNG to write")
            ->type_name("OUT.png")
            ->required();
        add_sequence_options(render, render_);
        add_picture_options(render, render_.picture);

        CLI::App& view = add("view", "The same in a window; with no file, the demo", view_);
        view.add_option("FILE", view_.picture.file);
        view.footer("Files are read again when they are saved. Drag to turn, and scroll to zoom.\n"
                    "Esc quits, F1 toggles full screen, F2 steps through "
                    "display modes.");
        add_picture_options(view, view_.picture);

        add("info", "List adapters, limits, formats and monitors", info_)
            .add_flag("--json", info_.json, "As JSON");

        CLI::App& inspect =
            add("inspect", "Print facts about an image, font, model or effect as JSON", inspect_);
        inspect.add_option("FILE", inspect_.file)->required();
        add_preprocessor_options(inspect, inspect_.preprocessor);

        CLI::App& convert = add("convert", "Save the top level of an image as an 8-bit RGBA PNG", convert_);
        convert.add_option("IN", convert_.file, "A PNG, JPEG, BMP, TGA or DDS image")->required();
        convert.add_option("OUT", convert_.output, "The PNG to write")->required();

        add_font_options(add("font", "Bake a BMFont font", font_), font_);

        CLI::App& compile = add("compile", "Precompile an effect, or check that effects compile", compile_);
        compile.add_option("PATH", compile_.paths, "An effect; with --check, also folders of .fx files")
            ->required();
        CLI::Option* output =
            compile.add_option("-o,--output", compile_.output, "The precompiled effect to write")
                ->type_name("OUT");
        compile.add_option("--depfile", compile_.depfile, "Also list the files that were read, for Make")
            ->type_name("FILE")
            ->needs(output);
        compile.add_flag("--check", compile_.check, "Write nothing, and report each failure")
            ->excludes(output);
        add_preprocessor_options(compile, compile_.preprocessor);

        app_.add_subcommand("fxc", "Compile one entry point, with fxc's options");
    }

    /// Nothing if the call only asked for help or the version.
    std::optional<Command> parse(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return std::nullopt;
        } catch (const CLI::ParseError& error) {
            const bool is_unknown = app_.get_subcommands().empty() && argc > 1;
            throw WrongCall(is_unknown ? fmt::format("there is no command '{}'", printable(argv[1]))
                                       : printable(error.what()));
        }
        return chosen_;
    }

private:
    template <class Arguments>
    CLI::App& add(const char* name, const char* help, Arguments& arguments) {
        return *app_.add_subcommand(name, help)->callback([this, &arguments] { chosen_ = arguments; });
    }

    CLI::App app_{"Southpaw: a rendering engine in the Direct3D tradition", "southpaw"};
    RenderCommand render_;
    ViewCommand view_;
    InfoCommand info_;
    InspectCommand inspect_;
    ConvertCommand convert_;
    FontCommand font_;
    CompileCommand compile_;
    std::optional<Command> chosen_;
};

} // namespace

hlsl::Options PreprocessorArguments::options() const {
    hlsl::Options options;
    for (const std::string& define : defines) {
        const std::size_t equals = define.find('=');
        options.defines.push_back(
            {define.substr(0, equals), equals == std::string::npos ? "1" : define.substr(equals + 1)});
    }
    std::ranges::transform(include_folders, std::back_inserter(options.include_folders), to_path);
    return options;
}

void print_message(std::string_view text) {
    try {
        fmt::print(stderr, "{}", text);
    } catch (const std::system_error&) {
        return;
    }
}

void report(const std::exception& error) {
    if (dynamic_cast<const hlsl::CompileError*>(&error) != nullptr) {
        print_message(fmt::format("{}\n", error.what())); // As it is, so that editors find the places.
    } else {
        Log().error(error.what());
    }
}

void refuse_overwriting(const std::string& input, const std::string& output) {
    if (std::error_code ignored; std::filesystem::equivalent(to_path(input), to_path(output), ignored)) {
        throw WrongCall(fmt::format("the output would overwrite the input, '{}'", printable(input)));
    }
}

void check_png_output(const std::string& input, const std::string& output) {
    const std::string ending = to_utf8(to_path(output).extension());
    if (!ending.empty() && !equal_ignoring_case(ending, ".png")) {
        throw WrongCall(
            fmt::format("this command writes PNG files, so it will not write to '{}'", printable(output)));
    }
    refuse_overwriting(input, output);
}

std::optional<std::vector<double>> parse_numbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (bool more = true; more;) {
        std::string_view part = text.substr(0, text.find(separator));
        more = part.size() < text.size();
        text.remove_prefix(part.size() + (more ? 1 : 0));

        part.remove_prefix(std::min(part.find_first_not_of(" +"), part.size()));
        part = part.substr(0, part.find_last_not_of(' ') + 1);
        part = part == "true" ? "1" : part == "false" ? "0" : part;
        const auto [end, error] =
            std::from_chars(part.data(), part.data() + part.size(), numbers.emplace_back());
        if (error != std::errc() || end != part.data() + part.size() || !std::isfinite(numbers.back())) {
            return std::nullopt;
        }
    }
    return numbers;
}

int run_command_line(int argc, char** argv, const std::function<int(const Command&)>& run) {
    try {
        const bool is_fxc = argc > 1 && std::string_view(argv[1]) == "fxc";
        const std::optional<Command> command =
            is_fxc ? FxcCommand{{argv + 2, argv + argc}} : Parser().parse(argc, argv);
        const int status = command ? run(*command) : 0;
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) {
            return status;
        }
    } catch (const WrongCall& error) {
        print_message(fmt::format("southpaw: error: {}\nSee southpaw --help.\n", error.what()));
        return wrong_call;
    } catch (const std::bad_alloc&) {
        Log().error("out of memory");
    } catch (const std::exception& error) {
        if (std::ferror(stdout) == 0) { // Or else it is fmt's, which does not say what the file is.
            report(error);
        }
    }
    if (std::ferror(stdout) != 0) {
        Log().error("cannot write to standard output");
    }
    return failure;
}

} // namespace southpaw::tool
