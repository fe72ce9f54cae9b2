#pragma once

#include <southpaw/app/clock.hpp>
#include <southpaw/app/input.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/scene.hpp>

namespace southpaw {

/// One frame of an App: its picture, its time and its input. It starts black. Whatever is drawn, by whichever
/// of the three means, appears in the order of the calls.
class Frame {
public:
    /// Also clears depth and stencil.
    void clear(Color color) { clearer_.clear(color); }

    /// For models.
    Scene& scene(const Camera& camera);
    /// For sprites and text.
    Canvas& canvas() { return canvas_ ? *canvas_ : canvas_.emplace(device_, target_); }
    /// For the program's own shaders and buffers.
    Context& context() { return context_; }

    /// Each frame points the scene, the canvas and the context at this again.
    const RenderTarget& target() const { return target_; }
    Size size() const { return target_.size(); }

    /// In seconds since the first frame, and since the one before.
    float time() const { return static_cast<float>(clock_.time()); }
    float delta() const { return static_cast<float>(clock_.delta()); }
    /// From 0.
    std::uint64_t number() const { return clock_.ticks() - 1; }

    const Keyboard& keys() const { return input_.keys; }
    const Mouse& mouse() const { return input_.mouse; }

private:
    friend class App;

    Frame(Device& device, Clock clock) : device_(device), clock_(clock), context_(device), clearer_(device) {}

    void begin(Size size, int samples);

    Device& device_;
    Clock clock_;
    Input input_;
    RenderTarget target_;
    Context context_;
    Context clearer_; ///< The program may have pointed `context_` at a target of its own.
    std::optional<Scene> scene_;
    std::optional<Canvas> canvas_;
};

} // namespace southpaw
