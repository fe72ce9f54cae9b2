#pragma once

#include <southpaw/assets/font_file.hpp>
#include <southpaw/assets/model_file.hpp>
#include <southpaw/gpu/vertex_types.hpp>
#include <southpaw/render/camera.hpp>

#include <charconv>
#include <span>
#include <vector>

// What every engine is asked to draw. It is made before the clock starts, so that only the engines are timed.
namespace southpaw::bench {

inline constexpr Size picture_size{1920, 1080};
inline constexpr Rgba8 background{16, 24, 40};
inline constexpr Color background_color = Color::rgb(background.r, background.g, background.b);

/// More objects than a frame draws. Each frame takes another stretch of them, so every object differs from
/// the one that had its place in the frame before.
template <class Object>
class ChangingObjects {
public:
    ChangingObjects() = default;
    template <class Make>
    ChangingObjects(int count, Make make) : count_(count) {
        all_.reserve(count_ + spare);
        while (count_ > 0 && all_.size() < count_ + spare) {
            all_.push_back(make());
        }
    }

    std::size_t size() const { return count_; }
    std::span<const Object> in_frame(int frame) const {
        return std::span(all_).subspan(count_ > 0 ? static_cast<std::size_t>(frame) * 97 % spare : 0, count_);
    }

private:
    static constexpr std::size_t spare = 1021;

    std::size_t count_ = 0;
    std::vector<Object> all_;
};

enum class Lettering : std::uint8_t {
    latin,
    cjk,     ///< From 6,000 glyphs.
    outline, ///< Latin, in the system's sans-serif face.
};

struct FlatRecipe {
    bool sprites = false;
    int side = 16;
    int textures = 1;
    bool boxes = false;
    std::optional<Lettering> labels;
    bool labels_change = false; ///< Each shows a number that no frame has shown before.
};

/// Sprites, or labels, or by turns a sprite, a box and a label.
struct FlatScene {
    static constexpr int font_size = 16;
    static constexpr int label_length = 21;
    static constexpr char32_t first_ideograph = 0x4E00;

    struct Sprite {
        Vec2 center;
        float rotation;
        Rgba8 tint;
        int texture;
    };

    struct Box {
        Rect area;
        Rgba8 color;
    };

    struct Label {
        std::string text;
        Vec2 position;
        Rgba8 color;
    };

    FlatScene(int count, const FlatRecipe& wanted);

    /// Calls `painter.paint` for each object, in order.
    template <class Painter>
    void paint(int frame, Painter& painter) const {
        if (recipe.boxes) {
            for (std::size_t index = 0; index < boxes.size(); ++index) {
                painter.paint(sprites.in_frame(frame)[index]);
                painter.paint(boxes.in_frame(frame)[index]);
                painter.paint(labels.in_frame(frame)[index]);
            }
        } else {
            paint_apart(frame, painter);
        }
    }

    /// The same for a scene that has only sprites or only labels.
    template <class Painter>
    void paint_apart(int frame, Painter& painter) const {
        if (recipe.labels_change) {
            std::size_t number = frame * labels.size();
            for (const Label& label : labels.in_frame(frame)) {
                numbered_ = label;
                std::to_chars(numbered_.text.data(), &numbered_.text.back(), number++);
                painter.paint(numbered_);
            }
        } else {
            for (const Sprite& sprite : sprites.in_frame(frame)) {
                painter.paint(sprite);
            }
            for (const Label& label : labels.in_frame(frame)) {
                painter.paint(label);
            }
        }
    }

    /// For an engine that has no bitmap fonts: calls `put(source, top_left)` for each glyph with ink.
    template <class Put>
    void place_glyphs(const Label& label, Put put) const {
        constexpr char32_t latin_glyphs = '~' - ' ' + 1;
        Vec2 pen = label.position;
        for (const char* at = label.text.c_str(); *at != '\0'; ++at) {
            char32_t index = *at - ' ';
            if ((*at & 0x80) != 0) { // An ideograph has three bytes.
                index =
                    ((at[0] & 15) << 12 | (at[1] & 63) << 6 | (at[2] & 63)) - first_ideograph + latin_glyphs;
                at += 2;
            }
            const Glyph& glyph = font.glyphs[index];
            if (!glyph.source.empty()) {
                put(glyph.source, pen + Vec2(glyph.x_offset, glyph.y_offset));
            }
            pen.x += static_cast<float>(glyph.advance);
        }
    }

    FlatRecipe recipe;
    FontData font;               ///< Its one page is the last of the textures.
    std::vector<Image> textures; ///< Those of the sprites have one size.
    ChangingObjects<Sprite> sprites;
    ChangingObjects<Box> boxes;
    ChangingObjects<Label> labels;

private:
    mutable Label numbered_;
};

/// How Southpaw is to draw meshes. A peer has only its one way.
enum class MeshRoute : std::uint8_t {
    scene,
    direct3d9_effect, ///< Through the scene, with an effect that knows nothing of instancing.
    constants,        ///< A draw each, with a constant buffer.
    parameters,       ///< A draw each, with an effect's parameters.
    fixed_function,   ///< A draw each, with a change of texture and of state.
    skinned,          ///< Characters in place of the meshes, each in its own pose.
};

struct MeshRecipe {
    MeshRoute route = MeshRoute::scene;
    int meshes = 1;
    int materials = 1;
    float visible_share = 1;
    bool transparent = false;
};

struct MeshScene {
    struct Kind {
        int mesh;
        int texture;
    };

    struct Object {
        Matrix world;
        Color color;
        int kind;
    };

    MeshScene(int count, const MeshRecipe& wanted);

    /// For a peer: half a pixel off where Southpaw follows Direct3D 9's pixel centres.
    Matrix view_projection() const;

    /// For an engine that does not sort: calls `draw` for each object, the farthest first if they blend.
    template <class Draw>
    void draw_in_order(int frame, Draw draw) const {
        const std::span<const Object> all = objects.in_frame(frame);
        if (recipe.transparent) {
            for (const auto& [distance, object] : far_to_near(all)) {
                draw(*object);
            }
        } else {
            for (const Object& object : all) {
                draw(object);
            }
        }
    }

    MeshRecipe recipe;
    std::vector<MeshData> meshes;
    std::vector<Image> textures;
    std::vector<Kind> kinds;
    Camera camera{.near_z = 1, .far_z = 200}; ///< At the origin.
    ChangingObjects<Object> objects;

private:
    using Order = std::vector<std::pair<float, const Object*>>;

    const Order& far_to_near(std::span<const Object> all) const;

    mutable Order order_;
};

struct PlainVertex {
    Vec3 position;
    Vec2 uv;
};

std::vector<PlainVertex> plain_vertices(const MeshData& mesh);
std::vector<std::uint16_t> short_indices(const MeshData& mesh);

/// About 600 vertices on a chain of 24 bones, with one clip.
ModelData make_character();

/// Small triangles in clip space, which reach the GPU anew in every frame.
struct StreamScene {
    using Batch = std::array<VertexColor, 192>;

    explicit StreamScene(int count);

    ChangingObjects<Batch> batches;
};

enum class Transfer : std::uint8_t { upload, read_back };

struct TransferScene {
    TransferScene(int texels, Transfer wanted);

    Transfer direction;
    Image image; ///< What is uploaded. A read-back is of a cleared target of this size.
};

/// Printable ASCII and then ideographs, with random ink in boxes of the sizes that a common face has.
FontData speckled_font(int ideographs);

} // namespace southpaw::bench
