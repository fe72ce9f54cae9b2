#include "render/scene_file/objects.hpp"
#include "render/scene_file/overlay.hpp"
#include "render/scene_file/surroundings.hpp"

#include <southpaw/core/image.hpp>
#include <southpaw/render/post_chain.hpp>
#include <southpaw/render/scene_file.hpp>

#include <fmt/core.h>

namespace southpaw {

using namespace render;

namespace {

/// Before anything else, as a newer file's keys would look like mistakes.
void check_version(const TomlValue& top) {
    const TomlValue* version = top.find("version");
    if (version == nullptr) {
        top.fail(fmt::format("has no 'version'; a scene file starts with the line: version = {}",
                             scene_file_version));
    }
    if (const auto stated = version->as<std::int64_t>(); stated > scene_file_version) {
        version->fail(fmt::format("is {}, and so needs a newer Southpaw; this one reads up to version {}",
                                  stated, scene_file_version));
    }
    version->within(1, scene_file_version);
}

Size picture_size_of(const TomlValue& value) {
    const std::span<const TomlValue> items = value.items();
    if (items.size() != 2) {
        value.fail("must be [width, height]");
    }
    return {items[0].within(1, max_image_side), items[1].within(1, max_image_side)};
}

} // namespace

struct SceneFile::Impl {
    Impl(const TomlValue& top, SceneLibrary& library)
        : scene(library.device(), RenderTarget(library.device(), {.size = {1, 1}})),
          canvas(library.device(), scene.target()), context(library.device(), scene.target()),
          is_hdr(top.get("hdr", false)),
          post(library.device(), {}, {.format = is_hdr ? Format::rgba16_float : Format::rgba8}),
          objects(read_objects(top, library)), overlay(top, library) {
        read_key(top, "size", size, picture_size_of);
        read_key(top, "background", background, color_of);
        read_key(top, "sky", sky, [&](auto& table) { return read_sky(table, library); });
        set_surroundings(top, scene);
        for (const TomlValue& table : tables_in(top, "post")) {
            table.allow_only({"effect", "defines", "technique", "parameters"});
            post.effects().push_back(library.effect(table).effect);
        }
        Box bounds;
        for (const SceneObject& object : objects) {
            bounds.add(object.playing ? object.model.bounds(object.playing->pose) : object.model.bounds(),
                       object.world);
        }
        view = read_viewpoint(top.find("camera"), bounds, size ? size->aspect() : 1);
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
    check_version(top);
    top.allow_only({"version", "size", "background", "hdr", "camera", "lighting", "shadows", "light", "fog",
                    "sky", "material", "object", "post", "sprite", "text"});
    SceneLibrary library(device);
    auto impl = std::make_unique<Impl>(top, library);
    impl->files = trace.files();
    return SceneFile(std::move(impl));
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
