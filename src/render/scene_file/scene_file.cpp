#include "render/scene_file/objects.hpp"
#include "render/scene_file/overlay.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/render/post_chain.hpp>
#include <southpaw/render/scene_file.hpp>

namespace southpaw {

using namespace render;

struct SceneFile::Impl {
    Impl(const TomlValue& top, const ScenePlan& plan, SceneLibrary& library)
        : scene(library.device(), RenderTarget(library.device(), {.size = {1, 1}})),
          canvas(library.device(), scene.target()), context(library.device(), scene.target()),
          is_hdr(plan.is_hdr),
          post(library.device(), {}, {.format = is_hdr ? Format::rgba16_float : Format::rgba8}),
          objects(make_objects(plan.objects, library)), overlay(plan, library), size(plan.size),
          background(plan.background), sky(plan.surroundings.sky) {
        if (const std::optional<NamedFile>& cube = plan.surroundings.sky_cube) {
            sky->cube = library.texture(*cube->name, ImageKind::cube);
        }
        for (const NamedEffect& effect : plan.post_effects) {
            post.effects().push_back(library.effect(effect).effect);
        }
        Box bounds;
        for (const SceneObject& object : objects) {
            bounds.add(object.playing ? object.model.bounds(object.playing->pose) : object.model.bounds(),
                       object.world);
        }
        on_behalf_of(top, [&] {
            scene.set_lighting(plan.surroundings.lighting);
            scene.set_lamps(plan.surroundings.lamps);
            scene.set_fog(plan.surroundings.fog);
        });
        view = plan.camera.viewpoint(bounds, size ? size->aspect() : 1);
        on_behalf_of(top, [&] { scene.set_camera(view.camera); });
    }

    void draw_world(const RenderTarget& target, double time) {
        const Color behind = background.value_or(Color::black());
        scene.set_target(target);
        scene.set_time(static_cast<float>(time));
        if (is_hdr) {
            post.begin(scene, behind);
        } else {
            context.set_target(target);
            context.clear(behind);
        }
        if (sky) {
            scene.draw_sky(*sky);
        }
        for (SceneObject& object : objects) {
            object.move_to(time);
            object.draw(scene);
        }
        post.apply(scene, [this](const Effect& effect, int pass) {
            for (const SceneObject& object : objects) {
                object.draw_pass(scene, effect, pass);
            }
        });
    }

    Scene scene;
    Canvas canvas;
    Context context;
    bool is_hdr;
    PostChain post;
    std::vector<SceneObject> objects;
    SceneOverlay overlay;
    std::optional<Size> size;
    std::optional<Color> background;
    std::optional<Sky> sky;
    Viewpoint view;
    FileTrace::Files files;
};

SceneFile SceneFile::load(Device& device, const std::filesystem::path& file) {
    const FileTrace trace;
    const TomlValue top = TomlValue::read(file);
    const ScenePlan plan(top);
    SceneLibrary library(device);
    auto impl = std::make_unique<Impl>(top, plan, library);
    impl->files = trace.files();
    return SceneFile(std::move(impl));
}

void SceneFile::check(const std::filesystem::path& file, const Log& log) {
    const TomlValue top = TomlValue::read(file);
    const ScenePlan plan(top);
    const auto read_each = [](const NamedFiles::List& list, auto read) {
        for (const auto& entry : list) {
            on_behalf_of(*entry.second.name, [&] { read(entry.first); });
        }
    };
    read_each(plan.files.images, load_image);
    read_each(plan.files.models, [&](const auto& path) { load_model_data(path, log); });
    read_each(plan.files.fonts, [](const auto& path) { load_font_content(path); });
    for (const auto& entry : plan.files.effects) {
        const NamedEffect& effect = entry.second;
        on_behalf_of(*effect.file.name, [&] { hlsl::load_effect(effect.file.path, effect.options(log)); });
    }
}

SceneFile::SceneFile(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
SceneFile::~SceneFile() = default;
SceneFile::SceneFile(SceneFile&& other) noexcept = default;
SceneFile& SceneFile::operator=(SceneFile&& other) noexcept = default;

std::optional<Size> SceneFile::size() const {
    return impl_->size;
}

const Camera& SceneFile::camera() const {
    return impl_->scene.camera();
}

void SceneFile::set_camera(const Camera& camera) {
    impl_->scene.set_camera(camera);
}

Vec3 SceneFile::focus() const {
    return impl_->view.focus;
}

std::optional<Color> SceneFile::background() const {
    return impl_->background;
}

void SceneFile::set_background(Color color) {
    impl_->background = color;
}

void SceneFile::draw(const RenderTarget& target, double time) {
    impl_->draw_world(target, time);
    const int height = target.size().height;
    impl_->canvas.set_target(target, static_cast<float>(height) /
                                         static_cast<float>(impl_->size ? impl_->size->height : height));
    impl_->overlay.draw(impl_->canvas);
}

const FileTrace::Files& SceneFile::files() const {
    return impl_->files;
}

} // namespace southpaw
