#pragma once

#include <southpaw/assets/font_file.hpp>
#include <southpaw/core/matrix.hpp>
#include <southpaw/render/camera.hpp>

#include <span>
#include <vector>

// What every engine is asked to draw. It is made before the clock starts, so that only the engines are timed.
namespace southpaw::bench {

inline constexpr Size picture_size{1920, 1080};
inline constexpr Rgba8 background{16, 24, 40};

/// More objects than a frame draws. Each frame takes another stretch of them, so every object differs from
/// the one that had its place in the frame before.
template <class Object>
struct ChangingObjects {
    static constexpr std::size_t spare = 1021;

    std::vector<Object> all;

    std::span<const Object> in_frame(int frame) const {
        return std::span(all).subspan(static_cast<std::size_t>(frame) * 97 % spare, all.size() - spare);
    }
};

struct SpriteScene {
    static constexpr int side = 16;

    struct Object {
        Vec2 center;
        float rotation;
        Rgba8 tint;
        int texture;
    };

    SpriteScene(int count, int texture_count);

    std::vector<Image> textures;
    ChangingObjects<Object> objects;
};

struct TextScene {
    static constexpr int font_size = 16;
    static constexpr int label_length = 21;

    struct Object {
        std::string text;
        Vec2 position;
        Rgba8 color;
    };

    explicit TextScene(int count);

    FontData font;
    ChangingObjects<Object> objects;
};

struct MeshScene {
    struct Object {
        Matrix world;
        Color color;
    };

    explicit MeshScene(int count);

    Image texture;
    Camera camera{.near_z = 1, .far_z = 200};
    ChangingObjects<Object> objects;
};

} // namespace southpaw::bench
