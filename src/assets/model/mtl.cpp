#include "assets/model/mtl.hpp"

#include "assets/named_file.hpp"
#include "assets/text.hpp"

#include <southpaw/core/encoding.hpp>

#include <array>

namespace southpaw::assets {

namespace {

float number_in(std::string_view word) {
    const auto number = to_number<float>(word);
    if (!number) {
        refuse("'{:.40}' stands where a number such as 0.5 is due", word);
    }
    return *number;
}

/// One number is a grey.
Color color_in(std::string_view text) {
    const float red = number_in(take_word(text));
    return text.empty() ? Color{red, red, red}
                        : Color{red, number_in(take_word(text)), number_in(take_word(text))};
}

struct Map {
    std::string_view file;
    bool clamps = false;
    Vec3 scale{1};
    Vec3 offset{0};
};

/// Takes up to three numbers; the rest keep their values.
void take_numbers(std::string_view& text, Vec3& numbers) {
    for (int i = 0; i < 3; ++i) {
        std::string_view rest = text;
        const auto number = to_number<float>(take_word(rest));
        if (!number || rest.empty()) {
            return;
        }
        numbers[i] = *number;
        text = rest;
    }
}

std::string_view unquoted(std::string_view name) {
    return name.size() > 1 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2)
                                                                           : name;
}

/// Options come first, and what is left is the file's name, spaces and all.
Map map_in(std::string_view text) {
    Map map;
    for (std::string_view rest = text; text.starts_with('-'); text = trimmed(rest)) {
        const std::string option = lower_case(take_word(rest));
        if (rest.empty()) {
            break;
        }
        if (Vec3 unused(0); option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
            take_numbers(rest, option == "-s" ? map.scale : option == "-o" ? map.offset : unused);
        } else if (const std::string_view value = take_word(rest); option == "-clamp") {
            map.clamps = same_word(value, "on");
        }
    }
    map.file = unquoted(text);
    return map;
}

std::optional<MapKind> map_kind(std::string_view keyword) {
    using enum MapKind;
    constexpr std::array<std::pair<std::string_view, MapKind>, 7> kinds{{{"map_kd", diffuse},
                                                                         {"map_ks", specular},
                                                                         {"map_ke", emissive},
                                                                         {"norm", normal},
                                                                         {"map_kn", normal},
                                                                         {"map_bump", bump},
                                                                         {"bump", bump}}};
    const auto found = std::ranges::find(kinds, keyword, [](const auto& kind) { return kind.first; });
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Statement::Statement(std::string_view line) : keyword(lower_case(take_word(line))) {
    // A name may hold a #, as in "Material #25", so there only a # between blanks starts a comment.
    const std::string_view word = keyword;
    const bool has_name = word.size() > 2 && (word.ends_with("mtl") || word == "mtllib" ||
                                              word.starts_with("map_") || word == "bump" || word == "norm");
    arguments = trimmed(line.substr(0, has_name ? line.find(" # ") : line.find('#')));
}

void MtlLibrary::Entry::read(const Statement& statement) {
    const auto& [keyword, arguments] = statement;
    std::string_view rest = arguments;
    if (keyword == "kd") {
        material.diffuse = color_in(arguments);
    } else if (keyword == "ks") {
        material.specular = color_in(arguments);
    } else if (keyword == "ke") {
        material.emissive = color_in(arguments);
    } else if (keyword == "ns") {
        material.specular_power = number_in(take_word(rest));
    } else if (keyword == "d") {
        opacity = number_in(arguments.substr(arguments.find_last_of(" \t") + 1)); // After any -halo.
    } else if (keyword == "tr") {
        transparency = number_in(take_word(rest));
    } else if (keyword == "illum") {
        has_highlight = number_in(take_word(rest)) >= 2;
    } else if (keyword == "map_d") {
        opacity_map = map_in(arguments).file;
    } else if (const std::optional<MapKind> kind = map_kind(keyword)) {
        const Map map = map_in(arguments);
        maps[*kind] = map.file;
        if (kind == MapKind::diffuse) {
            material.address_u = material.address_v = map.clamps ? AddressMode::clamp : AddressMode::wrap;
            texcoord_transform = Matrix::scaling(map.scale) * Matrix::translation(map.offset);
        }
    }
}

void MtlLibrary::read(const std::filesystem::path& file) {
    if (!files_.insert(file).second) {
        return;
    }
    const Bytes content = read_as_utf8(file);
    builder_.allow_for(content.size());
    Entry* entry = nullptr;
    for_each_line(as_text(content, file), file, [&](std::string_view line) {
        const Statement statement(line);
        if (statement.keyword == "newmtl") {
            builder_.spend(8 * object_cost);
            const std::string name(statement.arguments);
            entry = &(entries_[name] = {.file = file, .material = {.name = name}});
        } else if (entry != nullptr) {
            entry->read(statement);
        }
    });
}

std::optional<std::filesystem::path> MtlLibrary::find(std::string_view name) {
    builder_.spend(lookup_cost);
    return find_named_file(builder_.file(), name, finder_);
}

void MtlLibrary::load(std::string_view names) {
    // Blanks may be part of one name, or lie between several.
    if (const auto file = find(unquoted(names))) {
        read(*file);
        return;
    }
    std::vector<std::optional<std::filesystem::path>> files;
    for (std::string_view rest = names; !rest.empty();) {
        files.push_back(find(take_word(rest)));
    }
    if (std::erase(files, std::nullopt) > 0) {
        // A model and its material file are often renamed together.
        const std::string namesake = to_utf8(builder_.file().stem()) + ".mtl";
        files.push_back(find(namesake));
        const bool has_namesake = std::erase(files, std::nullopt) == 0;
        builder_.warn(fmt::format("material file '{}' is missing; {} stands in", names,
                                  has_namesake ? namesake : "plain white"));
        lacks_a_file_ = true;
    }
    for (const auto& file : files) {
        read(*file);
    }
}

Surface MtlLibrary::surface(const std::string& name) {
    const auto [entry, is_new] = surfaces_.try_emplace(name);
    if (is_new) {
        entry->second = add_surface(name);
    }
    return entry->second;
}

Surface MtlLibrary::add_surface(const std::string& name) {
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
        if (!lacks_a_file_) {
            builder_.warn(fmt::format("material '{}' is not defined; plain white stands in", name));
        }
        return {builder_.add_material({.name = name})};
    }
    const Entry& entry = found->second;
    MaterialData material = entry.material;
    material.diffuse.a = entry.opacity.value_or(1 - entry.transparency);
    material.normal_scale = {1, -1};
    bool alpha_is_mask = false;
    for (const auto& [kind, file] : entry.maps) {
        if (!file.empty() && (kind != MapKind::bump || !material.normal_map)) {
            builder_.set_map(material, kind, {entry.file, file});
            alpha_is_mask |= kind == MapKind::diffuse && file == entry.opacity_map;
        }
    }
    if (!entry.opacity_map.empty() && !builder_.use_texture_alpha(material) && !alpha_is_mask) {
        builder_.warn(
            fmt::format("map_d '{}' is ignored: only the alpha of a map_Kd is supported", entry.opacity_map));
    }
    settle_legacy_material(material);
    if (!entry.has_highlight) {
        material.specular = Color::black();
    }
    return {builder_.add_material(std::move(material)), 0, entry.texcoord_transform};
}

} // namespace southpaw::assets
