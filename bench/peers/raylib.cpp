#include "peers/gl_engine.hpp"

#include <southpaw/core/error.hpp>

#include <SDL_hints.h>
#include <raylib.h>
#include <rlgl.h>

#include <algorithm>
#include <bit>

namespace southpaw::bench {

namespace {

::Color to_raylib(Rgba8 color) {
    return {color.r, color.g, color.b, color.a};
}

::Matrix to_raylib(const Matrix& matrix) {
    return std::bit_cast<::Matrix>(matrix.transposed());
}

/// Needs a raylib that was built for SDL 2, because GLFW cannot start without a display. Closing the window
/// frees all that is on the GPU.
class RaylibEngine : public GlEngine {
public:
    RaylibEngine() : GlEngine("raylib " RAYLIB_VERSION) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SetTraceLogLevel(LOG_ERROR);
        SetConfigFlags(FLAG_WINDOW_HIDDEN);
        InitWindow(64, 64, "bench");
        if (!IsWindowReady()) {
            throw Error("raylib: cannot start");
        }
        target_ = LoadRenderTexture(picture_size.width, picture_size.height);
    }
    ~RaylibEngine() override { CloseWindow(); }

    std::optional<Image> picture() override {
        ::Image read = LoadImageFromTexture(target_.texture);
        ImageFlipVertical(&read);
        Image image({.size = picture_size});
        std::copy_n(static_cast<const Rgba8*>(read.data), image.pixels().size(), image.pixels().begin());
        UnloadImage(read);
        return image;
    }

protected:
    static Texture2D upload(Image image, TextureWrap wrap) {
        const Texture2D texture =
            LoadTextureFromImage({image.bytes().data(), image.size().width, image.size().height, 1,
                                  PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
        SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
        SetTextureWrap(texture, wrap);
        return texture;
    }

    virtual void draw_objects(int frame) = 0;

private:
    void submit(int frame) override {
        BeginTextureMode(target_);
        ClearBackground(to_raylib(background));
        draw_objects(frame);
        EndTextureMode();
    }

    RenderTexture2D target_{};
};

class RaylibFlat final : public RaylibEngine {
public:
    explicit RaylibFlat(const FlatScene& input) : input_(input) {
        for (const Image& image : input.textures) {
            textures_.push_back(upload(image, TEXTURE_WRAP_CLAMP));
        }
        for (const Glyph& glyph : input.font.glyphs) {
            const Vec4 source(glyph.source.x, glyph.source.y, glyph.source.width, glyph.source.height);
            sources_.push_back({source.x, source.y, source.z, source.w});
            glyphs_.push_back(
                {static_cast<int>(glyph.code), glyph.x_offset, glyph.y_offset, glyph.advance, {}});
        }
        font_ = {.baseSize = FlatScene::font_size,
                 .glyphCount = static_cast<int>(glyphs_.size()),
                 .texture = textures_.back(),
                 .recs = sources_.data(),
                 .glyphs = glyphs_.data()};
    }

    void paint(const FlatScene::Sprite& sprite) {
        const auto side = static_cast<float>(input_.recipe.side);
        DrawTexturePro(textures_[sprite.texture], {0, 0, side, side},
                       {sprite.center.x, sprite.center.y, side, side}, {side / 2, side / 2},
                       sprite.rotation / radians(1), to_raylib(sprite.tint));
    }

    static void paint(const FlatScene::Box& box) {
        DrawRectangle(box.area.x, box.area.y, box.area.width, box.area.height, to_raylib(box.color));
    }

    void paint(const FlatScene::Label& label) const {
        DrawTextEx(font_, label.text.c_str(), {label.position.x, label.position.y}, FlatScene::font_size, 0,
                   to_raylib(label.color));
    }

private:
    void draw_objects(int frame) override { input_.paint(frame, *this); }

    const FlatScene& input_;
    std::vector<Texture2D> textures_;
    std::vector<Rectangle> sources_;
    std::vector<GlyphInfo> glyphs_;
    ::Font font_{};
};

class RaylibMeshes final : public RaylibEngine {
public:
    explicit RaylibMeshes(const MeshScene& input) : input_(input) {
        for (MeshData data : input.meshes) {
            std::vector<std::uint16_t>& indices = indices_.emplace_back(short_indices(data));
            ::Mesh& mesh = meshes_.emplace_back();
            mesh.vertexCount = static_cast<int>(data.positions.size());
            mesh.triangleCount = static_cast<int>(indices.size() / 3);
            mesh.vertices = &data.positions[0].x;
            mesh.texcoords = &data.texcoords[0].x;
            mesh.indices = indices.data();
            UploadMesh(&mesh, false);
        }
        for (const Image& image : input.textures) {
            materials_.push_back(LoadMaterialDefault());
            materials_.back().maps[MATERIAL_MAP_DIFFUSE].texture = upload(image, TEXTURE_WRAP_REPEAT);
        }
        rlSetCullFace(RL_CULL_FACE_FRONT); // Its front faces are anticlockwise.
        rlEnableDepthTest();
    }

private:
    void draw_objects(int frame) override {
        rlSetMatrixProjection(to_raylib(input_.view_projection()));
        if (input_.recipe.transparent) {
            rlDisableDepthMask();
        }
        input_.draw_in_order(frame, [&](const MeshScene::Object& object) {
            const auto [mesh, texture] = input_.kinds[object.kind];
            materials_[texture].maps[MATERIAL_MAP_DIFFUSE].color = to_raylib(object.color);
            DrawMesh(meshes_[mesh], materials_[texture], to_raylib(object.world));
        });
        rlEnableDepthMask();
    }

    const MeshScene& input_;
    std::vector<std::vector<std::uint16_t>> indices_;
    std::vector<::Mesh> meshes_;
    std::vector<::Material> materials_;
};

class RaylibFiles final : public RaylibEngine {
public:
    explicit RaylibFiles(const FileScene& input) : file_(to_utf8(input.file())), sort_(input.sort()) {}

    std::optional<Image> picture() override { return std::nullopt; }

private:
    /// In place of an error, raylib gives its default font, or an empty model.
    void submit(int /*frame*/) override {
        bool loaded = false;
        if (sort_ == FileSort::font) {
            const ::Font font = LoadFont(file_.c_str());
            loaded = font.glyphCount > 0 && font.glyphs != GetFontDefault().glyphs;
            UnloadFont(font);
        } else {
            const ::Model model = LoadModel(file_.c_str());
            loaded = model.meshCount > 0;
            UnloadModel(model);
        }
        if (!loaded) {
            throw Error("raylib cannot load it");
        }
    }

    void draw_objects(int /*frame*/) override {}

    std::string file_;
    FileSort sort_;
};

/// Its images are stb_image's, which takes part by itself.
std::unique_ptr<Engine> raylib_file(const FileScene& scene) {
    return scene.sort() == FileSort::font || scene.sort() == FileSort::model ? start<RaylibFiles>(scene)
                                                                             : nullptr;
}

} // namespace

Player raylib_player() {
    return {.name = "raylib", .flat = start<RaylibFlat>, .meshes = start<RaylibMeshes>, .file = raylib_file};
}

} // namespace southpaw::bench
