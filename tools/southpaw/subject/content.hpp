#pragma once

#include <southpaw/app/frame.hpp>

namespace southpaw::tool {

/// When, and from where, a subject is seen.
struct Shot {
    double time = 0;
    std::optional<Color> background;
    std::optional<Camera> camera; ///< In place of the content's own.
    Vec2 pan{0, 0};               ///< In pixels. This and the next are for what is flat.
    float zoom = 1;
};

/// A camera, and the point that it looks at.
struct Viewpoint {
    Camera camera;
    Vec3 focus{0};
};

/// What is in the picture: a model, an image, a font or a scene.
class Content {
public:
    virtual ~Content() = default;

    virtual Size natural_size() const { return {1280, 720}; }
    virtual Color natural_background() const { return Color::black(); }
    /// Nothing for what is flat.
    virtual std::optional<Viewpoint> viewpoint(float /*aspect*/) const { return std::nullopt; }
    virtual void move_to(double /*time*/) {}

    /// As its file has it. The frame has been cleared to the shot's background, and has its camera.
    virtual void draw(Frame& frame, const Shot& shot) = 0;

    /// Whether it can be drawn with another's effect, by `draw_pass`.
    virtual bool has_surface() const { return false; }
    virtual void draw_pass(Scene& /*scene*/, const Effect& /*effect*/, int /*pass*/) const {}
};

} // namespace southpaw::tool
