#pragma once

#include <southpaw/assets/image_file.hpp>
#include <southpaw/assets/model_file.hpp>
#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/render/font.hpp>
#include <southpaw/render/scene_file.hpp>

namespace southpaw::test {

/// Gives the file to the library's reader for its ending, with no device.
inline void read_by_ending(const std::filesystem::path& file) {
    const Log silence([](LogLevel, std::string_view) {});
    const std::filesystem::path ending = file.extension();
    if (ending == ".fx" || ending == ".fxo") {
        hlsl::load_effect(file, {.log = silence});
    } else if (ending == ".fnt") {
        load_font_content(file);
    } else if (ending == ".toml") {
        SceneFile::check(file, silence);
    } else if (ending == ".x" || ending == ".obj" || ending == ".gltf" || ending == ".glb" ||
               ending == ".fbx") {
        load_model_data(file, silence);
    } else {
        load_image(file);
    }
}

} // namespace southpaw::test
