#pragma once

#include "core/file_finder.hpp"
#include "render/scene_file/values.hpp"

#include <map>

namespace southpaw::render {

/// A file that exists, and the value that names it.
struct NamedFile {
    const TomlValue* name = nullptr;
    std::filesystem::path path;
};

/// The keys `effect` and `defines` of a table.
struct NamedEffect {
    using Defines = std::map<std::string, std::string>;

    const TomlValue* table = nullptr;
    NamedFile file;
    Defines defines;

    hlsl::Options options(const Log& log) const;
};

/// Finds the files that a scene names: beside it, by Windows' rules.
class NamedFiles {
public:
    NamedFile find(const TomlValue& name);

    // These also list what they find, once.
    NamedFile image(const TomlValue& name) { return listed(name, images); }
    NamedFile model(const TomlValue& name) { return listed(name, models); }
    NamedFile font(const TomlValue& name) { return listed(name, fonts); }
    NamedEffect effect(const TomlValue& table);

    using List = std::map<std::filesystem::path, NamedFile>;
    List images;
    List models;
    List fonts;
    std::map<std::pair<std::filesystem::path, NamedEffect::Defines>, NamedEffect> effects;

private:
    NamedFile listed(const TomlValue& name, List& list);

    FileFinder finder_;
};

} // namespace southpaw::render
