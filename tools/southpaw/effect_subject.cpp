#include "subject.hpp"

#include <southpaw/hlsl/effect_file.hpp>

#include <fmt/core.h>

namespace southpaw::tool {

namespace {

struct Screen {};
using Geometry = std::variant<Screen, MeshData, ModelData>;

Geometry load_geometry(const std::string& mesh) {
    if (mesh == "screen") {
        return Screen{};
    }
    if (mesh == "cube") {
        return shapes::box(Vec3(2));
    }
    if (mesh == "sphere") {
        return shapes::sphere(1, 64);
    }
    if (mesh == "plane") {
        return shapes::plane(Vec2(2));
    }
    if (mesh == "torus") {
        return shapes::torus(0.7F, 0.3F, 64);
    }
    return load_model_data(to_path(mesh));
}

void apply_setting(Device& device, const Effect& effect, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    const std::string_view value = setting.substr(equals + 1);
    const EffectParameter parameter = effect.parameter(setting.substr(0, equals));
    if (parameter.takes_textures()) {
        parameter.set(load_texture(device, to_path(value), {.mips = true}));
    } else if (const auto numbers = parse_numbers(value)) {
        parameter.set_numbers(*numbers);
    } else {
        throw Error(fmt::format("--set {}: a {} needs numbers with commas between them", setting,
                                parameter.type().name));
    }
}

class EffectSubject final : public Subject {
public:
    EffectSubject(const PictureArguments& arguments, const std::string& effect, const std::string& mesh)
        : technique_(arguments.technique), settings_(arguments.settings), file_(to_path(effect)),
          data_(hlsl::load_effect(file_, arguments.preprocessor.options())), geometry_(load_geometry(mesh)) {}

    AlphaMode alpha_mode() const override { return AlphaMode::straight; }

    void upload(Device& device) override {
        effect_.emplace(device, std::move(data_), file_);
        if (!technique_.empty()) {
            effect_->set_technique(technique_);
        }
        for (const std::string& setting : settings_) {
            apply_setting(device, *effect_, setting);
        }
        if (auto* mesh = std::get_if<MeshData>(&geometry_)) {
            model_.emplace(Mesh(device, std::move(*mesh)));
        } else if (auto* model = std::get_if<ModelData>(&geometry_)) {
            model_.emplace(device, std::move(*model));
        }
    }

    void draw(Frame& frame, float time, const Orbit& orbit) override {
        Scene& scene = frame.scene(model_ ? orbit.camera(model_->bounds(), frame.size().aspect()) : Camera());
        scene.set_time(time);
        if (model_) {
            scene.draw(*model_, *effect_);
        } else {
            scene.draw_screen(*effect_);
        }
    }

private:
    std::string technique_;
    std::vector<std::string> settings_;
    std::filesystem::path file_;
    hlsl::EffectData data_;
    Geometry geometry_;
    std::optional<Effect> effect_;
    std::optional<Model> model_;
};

} // namespace

std::unique_ptr<Subject> load_effect_subject(const PictureArguments& arguments, const std::string& effect,
                                             const std::string& mesh) {
    for (const std::string& setting : arguments.settings) {
        if (setting.find('=') == std::string::npos) {
            throw WrongCall(fmt::format("--set takes NAME=VALUE, not '{}'", printable(setting)));
        }
    }
    return std::make_unique<EffectSubject>(arguments, effect, mesh);
}

} // namespace southpaw::tool
