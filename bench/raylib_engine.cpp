#include "engine.hpp"

#include <southpaw/core/error.hpp>

#include <SDL_hints.h>
#include <raylib.h>
#include <rlgl.h>

#include <algorithm>

namespace southpaw::bench {

namespace {

::Color to_raylib(Rgba8 color) {
    return {color.r, color.g, color.b, color.a};
}

/// Needs a raylib that was built for SDL 2, because GLFW cannot start without a display. Closing the window
/// frees all that is on the GPU.
class RaylibEngine : public Engine {
public:
    RaylibEngine() {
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

    std::string adapter() const override { return "OpenGL (raylib " RAYLIB_VERSION ")"; }

    void draw_frame(int frame) override {
        BeginTextureMode(target_);
        ClearBackground(to_raylib(background));
        draw_objects(frame);
        EndTextureMode();
    }

    void drain() override {
        rlEnableFramebuffer(target_.id);
        MemFree(rlReadScreenPixels(1, 1));
    }

    Image picture() override {
        ::Image read = LoadImageFromTexture(target_.texture);
        ImageFlipVertical(&read);
        Image image({.size = picture_size});
        std::copy_n(static_cast<const Rgba8*>(read.data), image.pixels().size(), image.pixels().begin());
        UnloadImage(read);
        return image;
    }

protected:
    static Texture2D upload(Image image) {
        const Texture2D texture =
            LoadTextureFromImage({image.bytes().data(), image.size().width, image.size().height, 1,
                                  PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
        SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
        SetTextureWrap(texture, TEXTURE_WRAP_CLAMP);
        return texture;
    }

    virtual void draw_objects(int frame) = 0;

private:
    RenderTexture2D target_{};
};

class RaylibSprites final : public RaylibEngine {
public:
    explicit RaylibSprites(const SpriteScene& input) : input_(input) {
        std::ranges::transform(input.textures, std::back_inserter(textures_), upload);
    }

private:
    void draw_objects(int frame) override {
        constexpr float side = SpriteScene::side;
        for (const auto& [center, rotation, tint, texture] : input_.objects.in_frame(frame)) {
            DrawTexturePro(textures_[texture], {0, 0, side, side}, {center.x, center.y, side, side},
                           {side / 2, side / 2}, rotation / radians(1), to_raylib(tint));
        }
    }

    const SpriteScene& input_;
    std::vector<Texture2D> textures_;
};

class RaylibText final : public RaylibEngine {
public:
    explicit RaylibText(const TextScene& input) : input_(input) {
        for (const Glyph& glyph : input.font.glyphs) {
            const Vec4 source(glyph.source.x, glyph.source.y, glyph.source.width, glyph.source.height);
            sources_.push_back({source.x, source.y, source.z, source.w});
            glyphs_.push_back(
                {static_cast<int>(glyph.code), glyph.x_offset, glyph.y_offset, glyph.advance, {}});
        }
        font_ = {.baseSize = TextScene::font_size,
                 .glyphCount = static_cast<int>(glyphs_.size()),
                 .texture = upload(input.font.pages[0]),
                 .recs = sources_.data(),
                 .glyphs = glyphs_.data()};
    }

private:
    void draw_objects(int frame) override {
        for (const auto& [text, position, color] : input_.objects.in_frame(frame)) {
            DrawTextEx(font_, text.c_str(), {position.x, position.y}, TextScene::font_size, 0,
                       to_raylib(color));
        }
    }

    const TextScene& input_;
    std::vector<Rectangle> sources_;
    std::vector<GlyphInfo> glyphs_;
    ::Font font_{};
};

} // namespace

std::unique_ptr<Engine> raylib_sprites(const SpriteScene& scene) {
    return std::make_unique<RaylibSprites>(scene);
}

std::unique_ptr<Engine> raylib_text(const TextScene& scene) {
    return std::make_unique<RaylibText>(scene);
}

} // namespace southpaw::bench
