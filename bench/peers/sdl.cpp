#include "peers/gl_engine.hpp"

#include <southpaw/core/error.hpp>

#include <SDL.h>
#include <fmt/core.h>

namespace southpaw::bench {

namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require(bool succeeded) {
    if (!succeeded) {
        throw Error(fmt::format("SDL: {}", SDL_GetError()));
    }
}

template <class T>
Owned<T> own(T* object, void (*destroy)(T*)) {
    require(object != nullptr);
    return {object, destroy};
}

struct Video {
    Video() {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
        require(SDL_Init(SDL_INIT_VIDEO) == 0);
    }
    ~Video() { SDL_Quit(); }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
};

std::string sdl_version() {
    SDL_version version{};
    SDL_GetVersion(&version);
    return fmt::format("SDL {}.{}.{}", version.major, version.minor, version.patch);
}

class SdlFlat final : public GlEngine {
public:
    explicit SdlFlat(const FlatScene& input) : GlEngine(sdl_version()), input_(input) {
        for (const Image& image : input.textures) {
            SDL_Texture* texture =
                textures_.emplace_back(make_texture(SDL_TEXTUREACCESS_STATIC, image.size())).get();
            require(SDL_UpdateTexture(texture, nullptr, image.bytes().data(), pitch_of(image)) == 0);
            require(SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) == 0);
        }
        require(SDL_SetRenderTarget(renderer_.get(), target_.get()) == 0);
        require(SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND) == 0);
    }

    std::optional<Image> picture() override {
        Image image({.size = picture_size});
        require(SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGBA32, image.bytes().data(),
                                     pitch_of(image)) == 0);
        return image;
    }

    void paint(const FlatScene::Sprite& sprite) {
        const auto side = static_cast<float>(input_.recipe.side);
        const SDL_FRect place{sprite.center.x - side / 2, sprite.center.y - side / 2, side, side};
        SDL_RenderCopyExF(renderer_.get(), tinted(textures_[sprite.texture].get(), sprite.tint), nullptr,
                          &place, sprite.rotation / radians(1), nullptr, SDL_FLIP_NONE);
    }

    void paint(const FlatScene::Box& box) {
        const SDL_Rect area{box.area.x, box.area.y, box.area.width, box.area.height};
        SDL_SetRenderDrawColor(renderer_.get(), box.color.r, box.color.g, box.color.b, box.color.a);
        SDL_RenderFillRect(renderer_.get(), &area);
    }

    /// SDL has no text of its own.
    void paint(const FlatScene::Label& label) {
        SDL_Texture* page = tinted(textures_.back().get(), label.color);
        input_.place_glyphs(label, [&](Rect cell, Vec2 corner) {
            const SDL_Rect source{cell.x, cell.y, cell.width, cell.height};
            const SDL_FRect place{corner.x, corner.y, static_cast<float>(cell.width),
                                  static_cast<float>(cell.height)};
            SDL_RenderCopyF(renderer_.get(), page, &source, &place);
        });
    }

private:
    void submit(int frame) override {
        SDL_SetRenderDrawColor(renderer_.get(), background.r, background.g, background.b, background.a);
        SDL_RenderClear(renderer_.get());
        input_.paint(frame, *this);
        SDL_RenderFlush(renderer_.get());
    }

    static int pitch_of(const Image& image) { return static_cast<int>(image.desc().level(0).row_bytes); }

    static SDL_Texture* tinted(SDL_Texture* texture, Rgba8 tint) {
        SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
        SDL_SetTextureAlphaMod(texture, tint.a);
        return texture;
    }

    Owned<SDL_Texture> make_texture(SDL_TextureAccess access, Size size) {
        return own(
            SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, access, size.width, size.height),
            SDL_DestroyTexture);
    }

    const FlatScene& input_;
    Video video_;
    Owned<SDL_Window> window_ =
        own(SDL_CreateWindow("bench", 0, 0, 64, 64, SDL_WINDOW_HIDDEN), SDL_DestroyWindow);
    Owned<SDL_Renderer> renderer_ =
        own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE),
            SDL_DestroyRenderer);
    Owned<SDL_Texture> target_ = make_texture(SDL_TEXTUREACCESS_TARGET, picture_size);
    std::vector<Owned<SDL_Texture>> textures_;
};

} // namespace

Player sdl_player() {
    return {.name = "sdl", .flat = start<SdlFlat>};
}

} // namespace southpaw::bench
