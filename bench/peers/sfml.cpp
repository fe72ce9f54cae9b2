#include "peers/gl_engine.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/error.hpp>

#include <SFML/Graphics.hpp>
#include <fmt/core.h>

#include <cstring>
#include <deque>

namespace southpaw::bench {

namespace {

sf::Color to_sfml(Rgba8 color) {
    return {color.r, color.g, color.b, color.a};
}

sf::Vector2f to_sfml(Vec2 point) {
    return {point.x, point.y};
}

class SfmlFlat final : public GlEngine {
public:
    explicit SfmlFlat(const FlatScene& input)
        : GlEngine(fmt::format("SFML {}.{}.{}", SFML_VERSION_MAJOR, SFML_VERSION_MINOR, SFML_VERSION_PATCH)),
          input_(input) {
        if (!target_.create(picture_size.width, picture_size.height) || !target_.setActive()) {
            throw Error("SFML cannot make a target");
        }
        for (const Image& image : input.textures) {
            sf::Texture& texture = textures_.emplace_back();
            texture.create(image.size().width, image.size().height);
            texture.update(reinterpret_cast<const sf::Uint8*>(image.bytes().data()));
            texture.setSmooth(true);
        }
        sprite_.setOrigin(to_sfml(Vec2(static_cast<float>(input.recipe.side) / 2)));
    }

    std::optional<Image> picture() override {
        const sf::Image read = target_.getTexture().copyToImage();
        Image image({.size = picture_size});
        std::memcpy(image.bytes().data(), read.getPixelsPtr(), image.bytes().size());
        return image;
    }

    void paint(const FlatScene::Sprite& sprite) {
        sprite_.setTexture(textures_[sprite.texture]);
        sprite_.setPosition(to_sfml(sprite.center));
        sprite_.setRotation(sprite.rotation / radians(1));
        sprite_.setColor(to_sfml(sprite.tint));
        target_.draw(sprite_);
    }

    void paint(const FlatScene::Box& box) {
        box_.setPosition(to_sfml(Vec2(box.area.x, box.area.y)));
        box_.setSize(to_sfml(Vec2(box.area.width, box.area.height)));
        box_.setFillColor(to_sfml(box.color));
        target_.draw(box_);
    }

    /// sf::Text takes no bitmap font, so this does as it does: one array of triangles for each label.
    void paint(const FlatScene::Label& label) {
        letters_.clear();
        input_.place_glyphs(label, [&](Rect cell, Vec2 corner) {
            for (const Vec2 part : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(0, 1), Vec2(1, 0), Vec2(1, 1)}) {
                const Vec2 step = part * Vec2(cell.width, cell.height);
                letters_.append(
                    {to_sfml(corner + step), to_sfml(label.color), to_sfml(Vec2(cell.x, cell.y) + step)});
            }
        });
        target_.draw(letters_, &textures_.back());
    }

private:
    void submit(int frame) override {
        target_.clear(to_sfml(background));
        input_.paint(frame, *this);
        target_.display();
    }

    const FlatScene& input_;
    sf::RenderTexture target_;
    std::deque<sf::Texture> textures_;
    sf::Sprite sprite_;
    sf::RectangleShape box_;
    sf::VertexArray letters_{sf::Triangles};
};

std::unique_ptr<Engine> sfml_flat(const FlatScene& scene) {
    if (!environment_variable("DISPLAY")) {
        throw Error("it needs a display");
    }
    return start<SfmlFlat>(scene);
}

} // namespace

Player sfml_player() {
    return {.name = "sfml", .flat = sfml_flat};
}

} // namespace southpaw::bench
