#include "commands.hpp"

#include <southpaw/core/file_set.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/hlsl/standalone.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace southpaw::tool {

namespace {

constexpr std::string_view help = R"(Usage: southpaw fxc FILE /T PROFILE [OPTIONS]
Compiles one entry point to DXBC, for Direct3D 11.
Each option may start with / or -, and its value may be joined to it.

  /T PROFILE       Such as vs_4_0, ps_4_1 or cs_5_0
  /E NAME          The entry point; main by default
  /D NAME[=VALUE]  Define a macro
  /I DIR           Look for includes here too
  -spirv           Make SPIR-V instead, which Direct3D 9's profiles can be too
  /Fo FILE         Write the code
  /Fh FILE         Write the code as a C header
  /Vn NAME         The array's name in that header; g_ and the entry point by default
  /Fc FILE         Write a listing: constant layout, slots, signatures and code
  /P FILE          Only preprocess, to this file
  /Zpr, /Zpc       Pack matrices by rows, or by columns (the default)
  /Qstrip_reflect  Leave out what only D3DReflect reads
  /WX              Treat warnings as errors
  /nologo, /Od, /O0 to /O3   Accepted; there is no banner, and one level of optimisation
  /Gec             POSITION means SV_Position between stages, as in Direct3D 9
  /Zi, /Qstrip_debug   There is no debugging information, so /Zi alone gives a warning
)";

struct FxcArguments {
    std::string file;
    hlsl::EntryPoint entry;
    PreprocessorArguments preprocessor;
    std::string object;
    std::string header;
    std::string variable;
    std::string listing;
    std::string preprocessed;
    bool spirv = false;
    bool row_major = false;
    bool warnings_as_errors = false;
    bool compatible = false;
    bool wants_debugging = false;
    bool strips_debugging = false;
    bool strips_reflection = false;
    bool wants_help = false;

    bool writes_code() const { return !object.empty() || !header.empty(); }
};

bool take_switch(FxcArguments& arguments, std::string_view text) {
    const std::string name = lower_case(text);
    for (const auto& [flag, value] : {std::pair("wx", &arguments.warnings_as_errors),
                                      {"spirv", &arguments.spirv},
                                      {"gec", &arguments.compatible},
                                      {"zi", &arguments.wants_debugging},
                                      {"qstrip_debug", &arguments.strips_debugging},
                                      {"qstrip_reflect", &arguments.strips_reflection}}) {
        if (name == flag) {
            *value = true;
            return true;
        }
    }
    if (name == "zpr" || name == "zpc") {
        arguments.row_major = name == "zpr";
    } else if (name == "?" || name == "h" || name == "help" || name == "-help") {
        arguments.wants_help = true;
    } else {
        return name == "nologo" || name == "od" || (name.size() == 2 && name >= "o0" && name <= "o3");
    }
    return true;
}

/// Where the value of the option at the front of `text` goes, which then holds what follows the option's
/// name.
std::string* take_valued(FxcArguments& arguments, std::string_view& text) {
    const auto take = [&](std::string_view name) {
        const bool found = text.starts_with(name) || equal_ignoring_case(text, name);
        text.remove_prefix(found ? name.size() : 0);
        return found;
    };
    for (const auto& [name, value] : {std::pair("T", &arguments.entry.profile),
                                      {"E", &arguments.entry.name},
                                      {"Fo", &arguments.object},
                                      {"Fh", &arguments.header},
                                      {"Fc", &arguments.listing},
                                      {"Vn", &arguments.variable},
                                      {"P", &arguments.preprocessed}}) {
        if (take(name)) {
            return value;
        }
    }
    if (take("D")) {
        return &arguments.preprocessor.defines.emplace_back();
    }
    return take("I") ? &arguments.preprocessor.include_folders.emplace_back() : nullptr;
}

FxcArguments parse(const std::vector<std::string>& words) {
    FxcArguments arguments;
    for (auto word = words.begin(); word != words.end(); ++word) {
        // An absolute path starts as an option does.
        std::error_code ignored;
        const bool is_path =
            word->starts_with('/') && std::filesystem::is_regular_file(to_path(*word), ignored);
        if (!is_path && (word->starts_with('/') || word->starts_with('-'))) {
            std::string_view rest = std::string_view(*word).substr(1);
            if (take_switch(arguments, rest)) {
                continue;
            }
            if (std::string* value = take_valued(arguments, rest)) {
                if (rest.empty() && word + 1 == words.end()) {
                    throw WrongCall(fmt::format("{} needs a value", printable(*word)));
                }
                *value = rest.empty() ? *++word : std::string(rest);
                continue;
            }
            if (word->find_first_of("/.", 1) == std::string::npos) {
                throw WrongCall(fmt::format("fxc's option {} is not supported", printable(*word)));
            }
        }
        if (!arguments.file.empty()) {
            throw WrongCall(fmt::format("fxc takes one file, not '{}' and '{}'", printable(arguments.file),
                                        printable(*word)));
        }
        arguments.file = *word;
    }
    return arguments;
}

bool is_identifier(std::string_view name) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    return !is_digit(name.front()) && std::ranges::all_of(lower_case(name), [&](char c) {
        return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z');
    });
}

void check(const FxcArguments& arguments) {
    if (arguments.file.empty()) {
        throw WrongCall("fxc needs a FILE");
    }
    if (!arguments.preprocessed.empty() && (arguments.writes_code() || !arguments.listing.empty())) {
        throw WrongCall("/P only preprocesses, so it cannot go with /Fo, /Fh or /Fc");
    }
    if (arguments.preprocessed.empty() && arguments.entry.profile.empty()) {
        throw WrongCall("fxc needs a profile, such as /T ps_4_0");
    }
    if (arguments.preprocessed.empty() && arguments.entry.profile.starts_with("fx_")) {
        throw WrongCall("Direct3D's compiled effects are not supported; use southpaw compile");
    }
    if (!arguments.variable.empty() && (arguments.header.empty() || !is_identifier(arguments.variable))) {
        throw WrongCall("/Vn takes a name that C allows, and goes with /Fh");
    }
    for (const std::string& output :
         {arguments.object, arguments.header, arguments.listing, arguments.preprocessed}) {
        refuse_overwriting(arguments.file, output);
    }
}

std::string c_header(std::string_view variable, std::span<const std::byte> code) {
    constexpr std::size_t bytes_per_line = 16;
    std::string text = fmt::format("const unsigned char {}[] =\n{{\n", variable);
    for (std::size_t at = 0; at < code.size(); at += bytes_per_line) {
        text += fmt::format("    {:3},\n",
                            fmt::join(code.subspan(at, std::min(bytes_per_line, code.size() - at)), ", "));
    }
    return text + "};\n";
}

hlsl::StandaloneShader compile_entry(const FxcArguments& arguments, const hlsl::Source& source,
                                     hlsl::Options options) {
    // With no code to write, a shader of Direct3D 9 can still be checked and listed.
    const std::string& profile = arguments.entry.profile;
    const bool is_direct3d9 = profile.size() > 3 && profile[3] < '4';
    if (!arguments.spirv && (!is_direct3d9 || arguments.writes_code())) {
        hlsl::StandaloneShader shader = hlsl::compile_standalone(
            source, arguments.entry, options,
            arguments.compatible ? hlsl::Semantics::direct3d9 : hlsl::Semantics::direct3d10);
        if (arguments.strips_reflection) {
            shader.code = hlsl::strip_reflection(shader.code);
        }
        return shader;
    }
    options.forms = ShaderForms::spirv;
    ShaderCode shader = hlsl::compile_shader(source, arguments.entry, options);
    options.log = Log([](LogLevel /*level*/, std::string_view /*said once already*/) {});
    return {std::move(shader.spirv),
            arguments.listing.empty() ? "" : hlsl::list_shader(source, arguments.entry, options)};
}

std::span<const std::byte> bytes_of_text(std::string_view text) {
    return std::as_bytes(std::span(text));
}

void write_outputs(const FxcArguments& arguments, const hlsl::StandaloneShader& shader) {
    const std::span<const std::byte> code = std::as_bytes(std::span(shader.code));
    const std::string variable =
        arguments.variable.empty() ? "g_" + arguments.entry.name : arguments.variable;
    const std::string header = arguments.header.empty() ? "" : c_header(variable, code);
    std::vector<OutputFile> files{{to_path(arguments.listing), bytes_of_text(shader.listing)},
                                  {to_path(arguments.header), bytes_of_text(header)},
                                  {to_path(arguments.object), code}};
    std::erase_if(files, [](const OutputFile& file) { return file.name.empty(); });
    write_files(files);
}

} // namespace

int run(const FxcCommand& command) {
    const FxcArguments arguments = parse(command.words);
    if (arguments.wants_help) {
        fmt::print("{}", help);
        return 0;
    }
    check(arguments);
    hlsl::Options options = arguments.preprocessor.options();
    options.row_major = arguments.row_major;
    options.warnings_as_errors = arguments.warnings_as_errors;
    const hlsl::Source source = hlsl::Source::load(to_path(arguments.file));
    if (!arguments.preprocessed.empty()) {
        write_file(to_path(arguments.preprocessed), bytes_of_text(hlsl::preprocess(source, options)));
        return 0;
    }

    if (arguments.wants_debugging && !arguments.strips_debugging) {
        options.log.warning("/Zi changes nothing: there is no debugging information");
    }
    write_outputs(arguments, compile_entry(arguments, source, options));
    return 0;
}

} // namespace southpaw::tool
