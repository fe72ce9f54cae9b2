#pragma once

#include <southpaw/app/clock.hpp>
#include <southpaw/app/input.hpp>
#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/gpu_timer.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/scene.hpp>

namespace southpaw {

struct FrameDesc {
    std::optional<double> fixed_step; ///< In seconds. See Frame::next_step.
    double longest_step = 0.25;       ///< What a stall counts as, which also caps the steps that catch up.
    bool measure_time = true;         ///< Without it, the CPU and GPU times of FrameStats stay empty.
};

/// What a frame is drawn on.
struct FrameSurface {
    Size pixels;     ///< If it is empty, as a minimised window is, the last size stays.
    float scale = 1; ///< Pixels to a window unit.
    int samples = 1;
};

/// Of the frame before.
struct FrameStats {
    double frame_ms = 0;          ///< From its start to this one's, as `delta` has it.
    double cpu_ms = 0;            ///< From its start to its end, without the wait for the display.
    std::optional<double> gpu_ms; ///< Of the latest frame that the GPU has finished.
    std::uint64_t draws = 0;
    std::uint64_t triangles = 0;
};

/// One frame: its picture, its time and its input. It starts black. Whatever is drawn, by whichever of the
/// three means, appears in the order of the calls.
class Frame {
public:
    /// An App makes its own. A program with a loop of its own calls begin, receive and end, and then
    /// presents. The device must outlive it.
    explicit Frame(Device& device, const FrameDesc& desc = {});

    /// Also clears depth and stencil.
    void clear(Color color) { clearer_.clear(color); }
    void clear(const Clear& values) { clearer_.clear(values); }

    /// For models. Without a camera, it is the one last given, or that of the state being drawn. Its
    /// lighting, lamps and fog last from frame to frame.
    Scene& scene(const Camera& camera);
    Scene& scene() { return scene(camera_); }
    /// For sprites, shapes and text, in window units. Each frame starts it afresh.
    Canvas& canvas();
    /// For the program's own shaders and buffers.
    Context& context() { return context_; }
    /// Points those three at the frame's target, and resets the canvas, as the start of a frame does.
    void reset_drawing(const Camera& camera);

    Device& device() { return device_; }
    /// Its size is in pixels. A change of size, samples or adapter makes a new one, so ask in each frame.
    const RenderTarget& target() const { return target_; }
    /// In window units, as the canvas and the mouse are.
    Size size() const;
    /// Pixels to a window unit: 2 on a display of twice the usual density.
    float scale() const { return surface_.scale; }
    /// True in the first frame, and in the first after the device was lost or changed. The program's own
    /// render targets are then blank.
    bool must_redraw() const { return must_redraw_; }

    /// `while (frame.next_step()) update(frame);` runs once a frame, or with a fixed step as often as is due.
    /// Within a fixed step, time, delta and input are the step's: each press is seen by exactly one step.
    bool next_step();
    /// For drawing between the last two fixed steps: 0 is the older, 1 the newer. With no fixed step it is 1.
    float interpolation() const { return fixed_ ? static_cast<float>(fixed_->remainder()) : 1; }

    /// In seconds since the first frame, and since the one before.
    float time() const;
    float delta() const { return static_cast<float>(in_step_ ? fixed_->seconds() : clock_.delta()); }
    /// From 0.
    std::uint64_t number() const { return clock_.ticks() - 1; }
    const FrameStats& stats() const { return stats_; }

    const Input& input() const { return in_step_ ? step_input_ : input_; }
    const Keyboard& keys() const { return input().keys; }
    const Mouse& mouse() const { return input().mouse; }
    /// Throws UsageError unless `index` is 0 to 3.
    const Gamepad& gamepad(int index = 0) const;

    /// `slept` is the part of the time since the last frame that is not to count.
    void begin(const FrameSurface& surface, TimePoint now = std::chrono::steady_clock::now(),
               TimePoint::duration slept = {});
    /// Adds to the input of the frame that has begun.
    void receive(const InputEvent& event);
    /// Draws what is still gathered, and takes the statistics.
    void end();

private:
    void fit_target(const FrameSurface& surface);
    void leave_step();
    void start_measuring();

    Device& device_;
    Clock clock_;
    std::optional<FixedStep> fixed_;
    int steps_due_ = 0;
    std::uint64_t steps_taken_ = 0;
    bool in_step_ = false; ///< In a fixed one.
    Input input_;
    Input step_input_; ///< Gathers over frames that have no step.

    FrameSurface surface_;
    RenderTarget target_;
    std::optional<std::uint64_t> generation_;
    bool must_redraw_ = true;
    Context context_;
    Context clearer_; ///< The program may have pointed `context_` at a target of its own.
    Camera camera_;
    std::optional<Scene> scene_;
    std::optional<Canvas> canvas_;

    FrameStats stats_;
    DeviceStats counts_at_start_;
    std::optional<TimePoint> started_; ///< From begin to end.
    bool measure_time_;
    std::optional<GpuTimer> gpu_timer_;
};

} // namespace southpaw
