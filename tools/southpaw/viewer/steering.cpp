#include "viewer/steering.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace southpaw::tool {

namespace {

bool is_dragging(const Mouse& mouse) {
    return mouse.held(MouseButton::left) || mouse.held(MouseButton::right) || mouse.held(MouseButton::middle);
}

} // namespace

void Steering::reset() {
    orbit_.reset();
    pan_ = {0, 0};
    zoom_ = 1;
}

void Steering::update(const Frame& frame, const RectF& area, const Subject& subject) {
    const std::optional<Viewpoint> old = std::exchange(home_, subject.viewpoint(area.width / area.height));
    // Whoever edits the camera of a scene file wants to see through it.
    const bool was_aimed_anew =
        old && home_ && !subject.content->has_surface() && old->camera != home_->camera;
    if (std::exchange(content_name_, subject.content_name) != subject.content_name || was_aimed_anew) {
        reset();
    }

    const Mouse& mouse = frame.mouse();
    const float zoom = std::pow(1.15F, std::clamp(mouse.wheel.y, -50.0F, 50.0F));
    const bool moves = is_dragging(mouse) && mouse.motion != Vec2(0);
    if (!moves && zoom == 1) {
        return;
    }
    if (home_) {
        const bool shifted = frame.keys().held(Key::left_shift) || frame.keys().held(Key::right_shift);
        steer_solid(mouse, area.height, zoom, shifted || !mouse.held(MouseButton::left));
        return;
    }
    // What is under the pointer stays there.
    const Vec2 pointer = (mouse.position - area.center()) * frame.scale();
    const float before = std::exchange(zoom_, std::clamp(zoom_ * zoom, 1.0F / 1024, 1024.0F));
    pan_ = pointer + (pan_ + (moves ? mouse.motion * frame.scale() : Vec2(0)) - pointer) * (zoom_ / before);
}

void Steering::steer_solid(const Mouse& mouse, float height, float zoom, bool pans) {
    constexpr float radians_per_unit = 0.008F;
    const Camera& home = home_->camera;
    const float distance = length(home_->focus - home.position);
    if (!(distance > 0) || !std::isfinite(distance)) { // A model with no size.
        return;
    }
    if (!orbit_) {
        orbit_ = OrbitController::look_at(home.position, home_->focus);
        orbit_->min_distance = distance / 100;
        orbit_->max_distance = distance * 100;
    }
    orbit_->zoom(zoom);
    if (is_dragging(mouse) && pans) {
        const float span =
            home.orthographic_height.value_or(2 * distance * std::tan(home.fov_y / 2)) / distance;
        orbit_->pan(mouse.motion * span / height);
    } else if (is_dragging(mouse)) {
        orbit_->turn(mouse.motion * radians_per_unit);
    }
}

void Steering::aim(Shot& shot) const {
    shot.pan = pan_;
    shot.zoom = zoom_;
    shot.camera.reset();
    if (!orbit_ || !home_) {
        return;
    }
    const Camera& home = home_->camera;
    Camera& camera = shot.camera.emplace(orbit_->camera(home));
    const float ratio = orbit_->distance / length(home_->focus - home.position);
    if (home.orthographic_height) {
        camera.orthographic_height = *home.orthographic_height * ratio;
    }
    camera.near_z = std::min(home.near_z, home.near_z * ratio / 8);
    camera.far_z = home.far_z + length(camera.position - home.position);
}

} // namespace southpaw::tool
