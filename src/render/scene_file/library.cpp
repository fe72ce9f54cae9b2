#include "render/scene_file/library.hpp"

#include <southpaw/render/texture_file.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::render {

namespace {

using Kind = TomlValue::Kind;

/// Whether it is a number, or lists of them to any depth.
bool is_numeric(const TomlValue& value) {
    return value.kind() == Kind::array ? std::ranges::all_of(value.items(), is_numeric)
                                       : value.kind() != Kind::string && value.kind() != Kind::table;
}

void append_numbers(const TomlValue& value, std::vector<double>& numbers) {
    if (value.kind() == Kind::array) {
        for (const TomlValue& item : value.items()) {
            append_numbers(item, numbers);
        }
    } else {
        numbers.push_back(value.kind() == Kind::boolean ? static_cast<double>(value.as<bool>())
                                                        : value.as<double>());
    }
}

} // namespace

Texture SceneLibrary::texture(const TomlValue& name) {
    const std::filesystem::path file = files_.find(name).path;
    return made_once(textures_, file, [&] {
        return on_behalf_of(name, [&] { return load_texture(device_, file, {.mips = true}); });
    });
}

Texture SceneLibrary::texture(const TomlValue& name, ImageKind kind) {
    Texture loaded = texture(name);
    if (loaded.desc().kind != kind) {
        name.fail(kind == ImageKind::cube ? "must name a cube map" : "must name a flat image");
    }
    return loaded;
}

const Model& SceneLibrary::model(const NamedFile& file, const ModelOptions& options) {
    return made_once(models_, std::pair(file.path, options.obj_axes), [&] {
        return on_behalf_of(*file.name, [&] { return Model::load(device_, file.path, options); });
    });
}

const Font& SceneLibrary::font(const NamedFile& file) {
    return made_once(fonts_, file.path, [&] {
        return on_behalf_of(*file.name, [&] { return Font::load(device_, file.path); });
    });
}

SceneEffect SceneLibrary::effect(const NamedEffect& named) {
    const TomlValue& table = *named.table;
    const TomlValue& name = *named.file.name;
    const Effect& shared = made_once(effects_, std::pair(named.file.path, named.defines), [&] {
        return on_behalf_of(
            name, [&] { return Effect::load(device_, named.file.path, named.options(device_.log())); });
    });

    const TomlValue* technique = table.find("technique");
    const auto chosen = technique != nullptr ? std::optional(technique->as<std::string>()) : std::nullopt;
    SceneEffect result = made_once(techniques_, std::pair(&shared, chosen), [&] {
        const Effect effect = shared.clone();
        // The script may choose a technique, and a faulty one shows now rather than at the first draw.
        EffectScript script = on_behalf_of(name, [&] { return EffectScript(device_, effect); });
        if (chosen) {
            on_behalf_of(*technique, [&] { effect.set_technique(*chosen); });
        }
        return SceneEffect{effect, on_behalf_of(name, [&] { return script.needs(); })};
    });

    if (const TomlValue* parameters = table.find("parameters")) {
        result.effect = result.effect.clone();
        for (const TomlValue& value : parameters->entries()) {
            set_parameter(on_behalf_of(value, [&] { return result.effect.parameter(value.key()); }), value);
        }
    }
    return result;
}

void SceneLibrary::set_parameter(const EffectParameter& parameter, const TomlValue& value) {
    if (value.kind() == Kind::table) {
        for (const TomlValue& member : value.entries()) {
            set_parameter(on_behalf_of(member, [&] { return parameter[member.key()]; }), member);
        }
    } else if (is_numeric(value)) {
        std::vector<double> numbers;
        append_numbers(value, numbers);
        on_behalf_of(value, [&] { parameter.set_numbers(numbers); });
    } else if (value.kind() == Kind::array) {
        int index = 0;
        for (const TomlValue& element : value.items()) {
            set_parameter(on_behalf_of(element, [&] { return parameter[index++]; }), element);
        }
    } else if (parameter.takes_textures()) {
        const Texture loaded = texture(value);
        on_behalf_of(value, [&] { parameter.set(loaded); });
    } else if (value.as<std::string>().starts_with('#')) {
        const Color color = color_of(value);
        on_behalf_of(value, [&] { parameter.set(color); });
    } else {
        value.fail(fmt::format("is a {}, so it takes numbers, not a string", parameter.type().name));
    }
}

} // namespace southpaw::render
