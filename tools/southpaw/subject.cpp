#include "subject.hpp"

#include "file_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace southpaw::tool {

namespace {

class ModelSubject final : public Subject {
public:
    explicit ModelSubject(const std::filesystem::path& file) : data_(load_model_data(file)) {}

    void upload(Device& device) override { model_.emplace(device, std::move(data_)); }

    void draw(Frame& frame, float /*time*/, const Orbit& orbit) override {
        frame.scene(orbit.camera(model_->bounds(), frame.size().aspect())).draw(*model_);
    }

private:
    ModelData data_;
    std::optional<Model> model_;
};

class ImageSubject final : public Subject {
public:
    explicit ImageSubject(const std::filesystem::path& file) : image_(load_image(file)) {}

    Size natural_size() const override { return image_.size(); }

    /// Of a cube, a volume or an array, the first face, slice or layer.
    void upload(Device& device) override {
        const ImageDesc top{
            .size = image_.size(), .format = image_.desc().format, .alpha = image_.desc().alpha};
        const auto texels = image_.bytes().first(top.byte_count());
        texture_ = Texture(device, with_mips(Image(top, {texels.begin(), texels.end()})));
    }

    /// As large as fits, in the middle.
    void draw(Frame& frame, float /*time*/, const Orbit& orbit) override {
        const Vec2 room(frame.size().width, frame.size().height);
        const Vec2 size(image_.size().width, image_.size().height);
        const float scale = std::min(room.x / size.x, room.y / size.y) * orbit.zoom;
        frame.canvas().sprite(texture_, glm::floor((room - size * scale) / 2.0F + 0.5F),
                              {.scale = Vec2(scale)});
    }

private:
    Image image_;
    Texture texture_;
};

class FontSubject final : public Subject {
public:
    FontSubject(const std::filesystem::path& file, const std::optional<std::string>& text)
        : data_(load_font_data(file)),
          text_(text.value_or(
              "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?&@()")) {}

    void upload(Device& device) override { font_.emplace(device, std::move(data_)); }

    void draw(Frame& frame, float /*time*/, const Orbit& orbit) override {
        frame.canvas().text(*font_, text_, {0, 0}, {.scale = orbit.zoom});
    }

private:
    FontData data_;
    std::string text_;
    std::optional<Font> font_;
};

void refuse_stray_options(const PictureArguments& arguments, std::optional<FileKind> kind) {
    const bool has_effect = kind == FileKind::effect || !arguments.effect.empty();
    const auto allow = [](bool given, bool applies, std::string_view option, std::string_view subject) {
        if (given && !applies) {
            throw WrongCall(fmt::format("{} is only for {}", option, subject));
        }
    };
    allow(!arguments.effect.empty(), kind == FileKind::model, "--effect", "a model");
    allow(!arguments.mesh.empty(), kind == FileKind::effect, "--mesh", "an effect file");
    allow(!arguments.technique.empty(), has_effect, "--technique", "an effect");
    allow(!arguments.settings.empty(), has_effect, "--set", "an effect");
    allow(!arguments.preprocessor.empty(), has_effect, "-D or -I", "an effect");
    allow(arguments.text.has_value(), kind == FileKind::font, "--text", "a font");
}

} // namespace

Camera Orbit::camera(const Box& box, float aspect) const {
    const Matrix start = Matrix::rotation_x(0.35F) * Matrix::rotation_y(-0.6F);
    Camera camera = Camera::framing(box, aspect, start.transform_direction({0, 0, 1}));
    const float distance = length(camera.position - box.center()) / zoom;

    const Matrix turn = Matrix::rotation_x(0.35F + pitch) * Matrix::rotation_y(-0.6F + yaw);
    camera.forward = turn.transform_direction({0, 0, 1});
    camera.up = turn.transform_direction({0, 1, 0});
    camera.position = box.center() - camera.forward * distance;
    camera.near_z /= zoom > 1 ? zoom * zoom : 1;
    camera.far_z /= std::min(zoom, 1.0F);
    return camera;
}

std::unique_ptr<Subject> load_subject(const PictureArguments& arguments) {
    if (arguments.file.empty()) {
        refuse_stray_options(arguments, std::nullopt);
        return make_demo();
    }
    const std::filesystem::path file = to_path(arguments.file);
    const FileKind kind = file_kind(file);
    refuse_stray_options(arguments, kind);
    switch (kind) {
    case FileKind::image: return std::make_unique<ImageSubject>(file);
    case FileKind::font: return std::make_unique<FontSubject>(file, arguments.text);
    case FileKind::effect:
        return load_effect_subject(arguments, arguments.file,
                                   arguments.mesh.empty() ? "sphere" : arguments.mesh);
    case FileKind::model: break;
    }
    if (!arguments.effect.empty()) {
        return load_effect_subject(arguments, arguments.effect, arguments.file);
    }
    return std::make_unique<ModelSubject>(file);
}

} // namespace southpaw::tool
