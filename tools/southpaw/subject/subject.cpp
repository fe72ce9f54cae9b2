#include "subject/subject.hpp"

#include "file_kind.hpp"
#include "subject/built_in_meshes.hpp"
#include "subject/image_content.hpp"
#include "subject/model_content.hpp"
#include "subject/scene_content.hpp"
#include "subject/text_content.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/hlsl/effect_file.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::tool {

namespace {

bool is_obj(const std::filesystem::path& file) {
    return equal_ignoring_case(to_utf8(file.extension()), ".obj");
}

std::unique_ptr<Content> read_content(Device& device, const std::filesystem::path& file, ObjAxes obj_axes) {
    const ModelOptions options{is_obj(file) ? obj_axes : ObjAxes::standard};
    switch (file_kind(file)) {
    case FileKind::model:
        return std::make_unique<ModelContent>(device, load_model_data(file, device.log(), options));
    case FileKind::image: return std::make_unique<ImageContent>(device, load_image(file));
    case FileKind::font: return std::make_unique<TextContent>(Font::load(device, file));
    case FileKind::scene: return std::make_unique<SceneContent>(SceneFile::load(device, file));
    case FileKind::effect: break;
    }
    throw FileError(file, "is an effect, and so nothing for an effect to be drawn on");
}

} // namespace

bool Subject::is_built_in() const {
    return std::ranges::count(built_in_meshes, content_name) > 0;
}

bool Subject::is_post() const {
    return effect && (prefers_post || !content->has_surface() || effect->script().needs().picture);
}

void Subject::load_content(Device& device, const std::string& name) {
    std::unique_ptr<Content> built_in = make_built_in_mesh(device, name);
    content = built_in ? std::move(built_in) : read_content(device, to_path(name), obj_axes);
    content_name = name;
}

void Subject::choose_content(Device& device) {
    prefers_post = prefers_post || effect->suits_pictures();
    load_content(device, prefers_post || effect->script().needs().targets ? "still-life" : "sphere");
}

std::optional<Viewpoint> Subject::viewpoint(float aspect) const {
    std::optional<Viewpoint> view = content->viewpoint(aspect);
    if (content_name == "sphere" && effect && !is_post() && effect->is_lit_from_behind()) {
        const Vec3 half_turn(-1, 1, -1);
        view->camera.position *= half_turn;
        view->camera.forward *= half_turn;
    }
    return view;
}

void Subject::draw(Frame& frame, Shot shot) const {
    const Color background = shot.background.value_or(content->natural_background());
    const ScriptNeeds needs = effect ? effect->script().needs() : ScriptNeeds();
    // A script that takes the picture has a background of its own, which shows through.
    const bool is_see_through =
        needs.backdrop || (needs.picture && !shot.background && content->has_surface());
    shot.background = is_see_through ? Color::transparent() : background;
    if (!shot.camera) {
        shot.camera = viewpoint(frame.size().aspect()).value_or(Viewpoint()).camera;
    }
    const auto scene = [&]() -> Scene& {
        Scene& own = frame.scene();
        own.set_time(static_cast<float>(shot.time));
        return own;
    };
    const DrawGeometry geometry = [&](const Effect& with, int pass) {
        content->draw_pass(frame.scene(), with, pass);
    };

    content->move_to(shot.time);
    frame.reset_drawing(*shot.camera);
    frame.clear(alpha_mode() == AlphaMode::straight ? *shot.background : shot.background->premultiplied());
    if (effect && !is_post()) {
        effect->script().draw(scene(), geometry);
    } else {
        content->draw(frame, shot);
    }
    if (is_post()) {
        effect->chain().apply(scene(), geometry);
    }
    // What a full-screen effect leaves in alpha is seldom meant as an opacity.
    if (background.a == 1 && (is_post() || needs.screen)) {
        make_opaque(frame.canvas());
    }
}

void check_subject(const PictureArguments& arguments) {
    const bool has_file = !arguments.file.empty();
    const FileKind kind = has_file ? file_kind(to_path(arguments.file)) : FileKind{};
    const bool is_effect = has_file && kind == FileKind::effect;
    const bool has_effect = is_effect || !arguments.effect.empty();
    const auto allow = [](bool given, bool applies, std::string_view option, std::string_view subject) {
        if (given && !applies) {
            throw WrongCall(fmt::format("{} is only for {}", option, subject));
        }
    };
    allow(!arguments.effect.empty(), has_file && !is_effect, "--effect", "a model, image, font or scene");
    allow(!arguments.mesh.empty(), is_effect, "--mesh", "an effect file");
    allow(!arguments.technique.empty(), has_effect, "--technique", "an effect");
    allow(!arguments.settings.empty(), has_effect, "--set", "an effect");
    allow(!arguments.preprocessor.empty(), has_effect, "-D or -I", "an effect");
    allow(arguments.post, has_effect, "--post", "an effect");
    allow(!arguments.obj_axes.empty(), is_obj(to_path(arguments.file)) || is_obj(to_path(arguments.mesh)),
          "--obj-axes", "an OBJ file");
    allow(arguments.text.has_value(), has_file && kind == FileKind::font, "--text", "a font");
    for (const std::string& setting : arguments.settings) {
        if (setting.find('=') == std::string::npos) {
            throw WrongCall(fmt::format("--set takes NAME=VALUE, not '{}'", printable(setting)));
        }
    }
    if (std::error_code ignored; has_file && !std::filesystem::exists(to_path(arguments.file), ignored)) {
        read_file(to_path(arguments.file)); // For its error, before any window opens.
    }
}

void check_files(const PictureArguments& arguments) {
    for (const std::string& name : {arguments.file, arguments.effect, arguments.mesh}) {
        if (name.empty() || std::ranges::count(built_in_meshes, name) > 0) {
            continue;
        }
        const std::filesystem::path file = to_path(name);
        switch (name == arguments.effect ? FileKind::effect : file_kind(file)) {
        case FileKind::model: load_model_data(file); break;
        case FileKind::image: load_image(file); break;
        case FileKind::font: load_font_content(file); break;
        case FileKind::scene: SceneFile::check(file); break;
        case FileKind::effect: hlsl::load_effect(file, arguments.preprocessor.options()); break;
        }
    }
}

Subject load_subject(Device& device, const PictureArguments& arguments) {
    const bool is_effect = file_kind(to_path(arguments.file)) == FileKind::effect;
    Subject subject{.prefers_post = arguments.post,
                    .obj_axes = arguments.obj_axes == "direct3d" ? ObjAxes::direct3d : ObjAxes::standard};
    if (const std::string& file = is_effect ? arguments.file : arguments.effect; !file.empty()) {
        hlsl::Options options = arguments.preprocessor.options();
        options.log = device.log();
        subject.effect = std::make_shared<AppliedEffect>(device, to_path(file), options);
        if (!arguments.technique.empty()) {
            subject.effect->effect().set_technique(arguments.technique);
        }
        for (const std::string& setting : arguments.settings) {
            const std::size_t equals = setting.find('=');
            subject.effect->set({setting.substr(0, equals), setting.substr(equals + 1)});
        }
    }
    if (const std::string& name = is_effect ? arguments.mesh : arguments.file; name.empty()) {
        subject.choose_content(device);
    } else {
        subject.load_content(device, name);
    }
    if (auto* lettering = dynamic_cast<TextContent*>(subject.content.get()); lettering && arguments.text) {
        lettering->text = *arguments.text;
    }
    return subject;
}

void check_samples(const RenderTarget& target, int samples, const Log& log) {
    if (target.samples() != samples) {
        log.warning(
            fmt::format("the adapter cannot take {} samples, and takes {}", samples, target.samples()));
    }
}

void make_opaque(Canvas& canvas) {
    canvas.set_blend(Blend::screen);
    canvas.rectangle({0, 0, canvas.size().x, canvas.size().y}, {.color = Color::black()});
    canvas.set_blend(Blend::alpha);
}

} // namespace southpaw::tool
