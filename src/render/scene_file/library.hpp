#pragma once

#include "render/scene_file/named_files.hpp"

#include <southpaw/render/effect_script.hpp>
#include <southpaw/render/font.hpp>

#include <map>

namespace southpaw::render {

struct SceneEffect {
    Effect effect;
    ScriptNeeds needs;
};

/// Loads what the values of a scene file name, each file once.
class SceneLibrary {
public:
    explicit SceneLibrary(Device& device) : device_(device) {}

    Device& device() { return device_; }

    Texture texture(const TomlValue& name);
    /// Of that kind, or it is refused.
    Texture texture(const TomlValue& name, ImageKind kind);
    const Model& model(const NamedFile& file, const ModelOptions& options);
    const Font& font(const NamedFile& file);
    /// With its table's `technique` and `parameters`. Tables that agree in all else, and have no parameters,
    /// share one.
    SceneEffect effect(const NamedEffect& named);

private:
    void set_parameter(const EffectParameter& parameter, const TomlValue& value);

    Device& device_;
    NamedFiles files_;
    std::map<std::filesystem::path, Texture> textures_;
    std::map<std::pair<std::filesystem::path, ObjAxes>, Model> models_;
    std::map<std::filesystem::path, Font> fonts_;
    std::map<std::pair<std::filesystem::path, NamedEffect::Defines>, Effect> effects_;
    std::map<std::pair<const Effect*, std::optional<std::string>>, SceneEffect> techniques_;
};

/// The value under `key`, made by `make` the first time.
template <class Key, class Value, class Make>
const Value& made_once(std::map<Key, Value>& made, const Key& key, Make make) {
    const auto found = made.find(key);
    return (found != made.end() ? found : made.emplace(key, make()).first)->second;
}

} // namespace southpaw::render
