#include "engine.hpp"

#include <southpaw/core/error.hpp>

#include <SDL.h>
#include <SDL_opengl.h>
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
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
        require(SDL_Init(SDL_INIT_VIDEO) == 0);
    }
    ~Video() { SDL_Quit(); }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
};

class SdlSprites final : public Engine {
public:
    explicit SdlSprites(const SpriteScene& input) : input_(input) {
        for (const Image& image : input.textures) {
            SDL_Texture* sprite =
                sprites_.emplace_back(make_texture(SDL_TEXTUREACCESS_STATIC, image.size())).get();
            require(SDL_UpdateTexture(sprite, nullptr, image.bytes().data(),
                                      SpriteScene::side * sizeof(Rgba8)) == 0);
            require(SDL_SetTextureBlendMode(sprite, SDL_BLENDMODE_BLEND) == 0);
        }
        require(SDL_SetRenderTarget(renderer_.get(), target_.get()) == 0);
    }

    std::string adapter() const override {
        SDL_RendererInfo info{};
        SDL_GetRendererInfo(renderer_.get(), &info);
        SDL_version version{};
        SDL_GetVersion(&version);
        const auto get_string =
            reinterpret_cast<decltype(&glGetString)>(SDL_GL_GetProcAddress("glGetString"));
        return fmt::format("{} (SDL {}.{}.{}, {})", reinterpret_cast<const char*>(get_string(GL_RENDERER)),
                           version.major, version.minor, version.patch, info.name);
    }

    void draw_frame(int frame) override {
        SDL_SetRenderDrawColor(renderer_.get(), background.r, background.g, background.b, background.a);
        SDL_RenderClear(renderer_.get());
        constexpr float side = SpriteScene::side;
        for (const auto& [center, rotation, tint, texture] : input_.objects.in_frame(frame)) {
            SDL_Texture* sprite = sprites_[texture].get();
            const SDL_FRect place{center.x - side / 2, center.y - side / 2, side, side};
            SDL_SetTextureColorMod(sprite, tint.r, tint.g, tint.b);
            SDL_SetTextureAlphaMod(sprite, tint.a);
            SDL_RenderCopyExF(renderer_.get(), sprite, nullptr, &place, rotation / radians(1), nullptr,
                              SDL_FLIP_NONE);
        }
        SDL_RenderFlush(renderer_.get());
    }

    void drain() override { read({1, 1}); }
    Image picture() override { return read(picture_size); }

private:
    Image read(Size size) {
        Image image({.size = size});
        const SDL_Rect area{0, 0, size.width, size.height};
        const int pitch = size.width * static_cast<int>(sizeof(Rgba8));
        require(SDL_RenderReadPixels(renderer_.get(), &area, SDL_PIXELFORMAT_RGBA32, image.bytes().data(),
                                     pitch) == 0);
        return image;
    }

    Owned<SDL_Texture> make_texture(SDL_TextureAccess access, Size size) {
        return own(
            SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, access, size.width, size.height),
            SDL_DestroyTexture);
    }

    const SpriteScene& input_;
    Video video_;
    Owned<SDL_Window> window_ =
        own(SDL_CreateWindow("bench", 0, 0, 64, 64, SDL_WINDOW_HIDDEN), SDL_DestroyWindow);
    Owned<SDL_Renderer> renderer_ =
        own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE),
            SDL_DestroyRenderer);
    Owned<SDL_Texture> target_ = make_texture(SDL_TEXTUREACCESS_TARGET, picture_size);
    std::vector<Owned<SDL_Texture>> sprites_;
};

} // namespace

std::unique_ptr<Engine> sdl_sprites(const SpriteScene& scene) {
    return std::make_unique<SdlSprites>(scene);
}

} // namespace southpaw::bench
