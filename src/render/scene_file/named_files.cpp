#include "render/scene_file/named_files.hpp"

#include <fmt/core.h>

namespace southpaw::render {

namespace {

std::string macro_text(const TomlValue& value) {
    switch (value.kind()) {
    case TomlValue::Kind::boolean: return value.as<bool>() ? "1" : "0";
    case TomlValue::Kind::integer: return std::to_string(value.as<std::int64_t>());
    case TomlValue::Kind::real: return fmt::format("{:#}", value.as<double>());
    default: return value.as<std::string>();
    }
}

} // namespace

hlsl::Options NamedEffect::options(const Log& log) const {
    hlsl::Options made{.log = log};
    for (const auto& [name, value] : defines) {
        made.defines.push_back({name, value});
    }
    return made;
}

NamedFile NamedFiles::find(const TomlValue& name) {
    const auto text = name.as<std::string>();
    if (const auto found = finder_.find(name.file().parent_path(), text)) {
        return {&name, *found};
    }
    // In "art\tiles.png" TOML sees a tab.
    const bool has_escape = text.find_first_of("\b\f\n\r\t") != std::string::npos;
    name.fail(fmt::format("names '{}', which is missing{}", text,
                          has_escape ? "; put a path with backslashes in single quotes" : ""));
}

NamedFile NamedFiles::listed(const TomlValue& name, List& list) {
    NamedFile file = find(name);
    list.try_emplace(file.path, file);
    return file;
}

NamedEffect NamedFiles::effect(const TomlValue& table) {
    constexpr std::size_t max_effects = 1024;
    NamedEffect named{&table, find(table["effect"])};
    if (const TomlValue* given = table.find("defines")) {
        for (const TomlValue& define : given->entries()) {
            named.defines[define.key()] = macro_text(define);
        }
    }
    effects.try_emplace({named.file.path, named.defines}, named);
    check_count(table, effects.size(), max_effects, "effects and sets of defines");
    return named;
}

} // namespace southpaw::render
