#include <southpaw/app/frame.hpp>

namespace southpaw {

void Frame::begin(Size size, int samples) {
    clock_.tick();
    if (!target_ || target_.size() != size) {
        target_ = RenderTarget(device_, {.size = size, .samples = samples});
    }
    context_.set_target(target_);
    if (scene_) {
        scene_->set_target(target_);
        scene_->set_time(time());
    }
    if (canvas_) {
        canvas_->set_target(target_);
    }
    clearer_.set_target(target_);
    clear(Color::black()); // It costs nothing if the program clears again.
}

Scene& Frame::scene(const Camera& camera) {
    if (!scene_) {
        scene_.emplace(device_, target_).set_time(time());
    }
    scene_->set_camera(camera);
    return *scene_;
}

} // namespace southpaw
