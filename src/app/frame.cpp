#include "app/gamepad_slot.hpp"
#include "app/units.hpp"

#include <southpaw/app/frame.hpp>

#include <utility>

namespace southpaw {

Frame::Frame(Device& device, const FrameDesc& desc)
    : device_(device), clock_(desc.longest_step), fixed_(desc.fixed_step), context_(device), clearer_(device),
      measure_time_(desc.measure_time) {
    if (measure_time_) {
        gpu_timer_.emplace(device);
    }
}

void Frame::begin(const FrameSurface& surface, TimePoint now, TimePoint::duration slept) {
    end();
    fit_target(surface);
    const std::uint64_t generation = device_.generation();
    must_redraw_ = std::exchange(generation_, generation) != generation;

    clock_.skip(slept);
    clock_.tick(now);
    input_.begin_frame();
    if (steps_due_ > 0) { // Nobody is taking steps, so their input must not pile up.
        step_input_.begin_frame();
    }
    steps_due_ = fixed_ ? fixed_->advance(clock_.delta()) : 1;

    start_measuring();
    reset_drawing(camera_);
    clearer_.set_target(target_);
    clear(Color::black()); // It costs nothing if the program clears again.
}

void Frame::fit_target(const FrameSurface& surface) {
    FrameSurface wanted = surface;
    app::check_scale(wanted.scale);
    if (wanted.pixels.empty()) {
        wanted.pixels = target_ ? target_.size() : Size{1, 1};
    }
    // Another adapter may offer other sample counts.
    if (!target_ || wanted.pixels != surface_.pixels || wanted.samples != surface_.samples ||
        generation_ != device_.generation()) {
        target_ = RenderTarget(device_, {.size = wanted.pixels, .samples = wanted.samples});
    }
    surface_ = wanted;
}

void Frame::start_measuring() {
    stats_.frame_ms = clock_.delta() * 1000;
    counts_at_start_ = device_.stats();
    started_ = std::chrono::steady_clock::now();
    if (gpu_timer_) {
        try {
            gpu_timer_->start();
            stats_.gpu_ms = gpu_timer_->milliseconds();
        } catch (const UsageError&) { // The adapter has no timers.
            gpu_timer_.reset();
            stats_.gpu_ms.reset();
        }
    }
}

void Frame::end() {
    if (!started_) {
        return;
    }
    leave_step();
    device_.flush();
    if (gpu_timer_) {
        gpu_timer_->stop();
    }
    const DeviceStats counts = device_.stats();
    stats_.draws = counts.draws - counts_at_start_.draws;
    stats_.triangles = counts.triangles - counts_at_start_.triangles;
    if (measure_time_) {
        const auto elapsed = std::chrono::steady_clock::now() - *started_;
        stats_.cpu_ms = std::chrono::duration<double, std::milli>(elapsed).count();
    }
    started_.reset();
}

void Frame::receive(const InputEvent& event) {
    input_.apply(event);
    if (fixed_) {
        step_input_.apply(event);
    }
}

bool Frame::next_step() {
    leave_step();
    if (steps_due_ == 0) {
        return false;
    }
    --steps_due_;
    ++steps_taken_;
    in_step_ = fixed_.has_value();
    return true;
}

void Frame::leave_step() {
    if (std::exchange(in_step_, false)) {
        step_input_.begin_frame();
    }
}

float Frame::time() const {
    return static_cast<float>(in_step_ ? fixed_->seconds() * static_cast<double>(steps_taken_)
                                       : clock_.time());
}

const Gamepad& Frame::gamepad(int index) const {
    return input().gamepads[app::gamepad_slot(index)];
}

Size Frame::size() const {
    return app::to_units(surface_.pixels, surface_.scale);
}

void Frame::reset_drawing(const Camera& camera) {
    camera_ = camera;
    context_.set_target(target_);
    if (scene_) {
        scene_->set_target(target_);
        scene_->set_time(static_cast<float>(clock_.time()));
    }
    if (canvas_) {
        canvas_->set_target(target_, scale());
    }
}

Scene& Frame::scene(const Camera& camera) {
    if (!scene_) {
        scene_.emplace(device_, target_).set_time(static_cast<float>(clock_.time()));
    }
    scene_->set_camera(camera);
    camera_ = camera;
    return *scene_;
}

Canvas& Frame::canvas() {
    if (!canvas_) {
        canvas_.emplace(device_, target_).set_target(target_, scale());
    }
    return *canvas_;
}

} // namespace southpaw
