#include "commands.hpp"

#include <southpaw/core/file_watch.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::tool {

namespace {

namespace fs = std::filesystem;

hlsl::EffectData compile(const fs::path& file, hlsl::Options options) {
    options.forms = ShaderForms::both;
    hlsl::EffectData effect = hlsl::load_effect(file, options);
    for (const hlsl::Technique& technique : effect.techniques) {
        if (!technique.refusal.empty()) {
            Log().warning(fmt::format("technique '{}' is not usable: {}", technique.name, technique.refusal));
        }
    }
    return effect;
}

/// The path itself, or all the .fx files below a folder, in order.
std::vector<fs::path> effects_at(const fs::path& path) {
    if (std::error_code ignored; !fs::is_directory(path, ignored)) {
        return {path};
    }
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        if (equal_ignoring_case(to_utf8(entry.path().extension()), ".fx") && !entry.is_directory()) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

int check(const CompileCommand& command) {
    const hlsl::Options options = command.preprocessor.options();
    int compiled = 0;
    int failed = 0;
    for (const std::string& path : command.paths) {
        for (const fs::path& file : effects_at(to_path(path))) {
            try {
                compile(file, options);
                ++compiled;
            } catch (const Error& error) {
                print_message(fmt::format("{}\n", error.what()));
                // The errors may all lie in files that it includes.
                fmt::print("failed: {}\n", printable(to_utf8(file)));
                ++failed;
            }
        }
    }
    fmt::print("{} compiled, {} failed\n", compiled, failed);
    return failed == 0 ? 0 : 1;
}

/// An absolute path as one word of a rule for Make or Ninja.
std::string rule_word(const fs::path& file) {
    std::string word;
    for (const char8_t c : fs::absolute(file).generic_u8string()) {
        if (c == '\n' || c == '\r' || c == '\t' || c == '\\') {
            throw FileError(file,
                            "has a line break, tab or backslash in its path, which --depfile cannot list");
        }
        if (c == ' ' || c == '#' || c == '$') {
            word += c == '$' ? '$' : '\\';
        }
        word += static_cast<char>(c);
    }
    return word;
}

std::string dependency_rule(const fs::path& output, const FileTrace& trace) {
    std::string rule = rule_word(output) + ":";
    for (const auto& [file, stamp] : trace.files()) {
        // Places where an include was sought in vain would keep the output out of date for ever.
        if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
            rule += " \\\n  " + rule_word(file);
        }
    }
    return rule + "\n";
}

} // namespace

int run(const CompileCommand& command) {
    if (command.check) {
        return check(command);
    }
    if (command.paths.size() != 1 || command.output.empty()) {
        throw WrongCall("compile takes one FILE and -o OUT, or --check and any number of paths");
    }
    const FileTrace trace;
    const hlsl::EffectData effect = compile(to_path(command.paths[0]), command.preprocessor.options());
    for (const auto& [file, stamp] : trace.files()) {
        refuse_overwriting(to_utf8(file), command.output);
        refuse_overwriting(to_utf8(file), command.depfile);
    }
    if (!command.depfile.empty()) {
        const std::string rule = dependency_rule(to_path(command.output), trace);
        write_file(to_path(command.depfile), std::as_bytes(std::span(rule)));
    }
    write_file(to_path(command.output), hlsl::encode_effect(effect));
    return 0;
}

} // namespace southpaw::tool
