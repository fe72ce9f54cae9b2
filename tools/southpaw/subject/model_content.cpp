#include "subject/model_content.hpp"

namespace southpaw::tool {

ModelContent::ModelContent(Device& device, ModelData data, const std::optional<Box>& subject)
    : counts_(counts_of(data)), model_(device, std::move(data)), pose_(model_.skeleton()) {
    play(clips().empty() ? std::nullopt : std::optional(0));
    bounds_ = subject.value_or(bounds_);
}

void ModelContent::play(std::optional<int> clip) {
    constexpr int steps = 24;
    clip_ = clip;
    bounds_ = clip ? Box() : model_.bounds();
    for (int step = 0; clip && step <= steps; ++step) {
        const double time = clips()[*clip].duration * static_cast<double>(step) / steps;
        bounds_.add(model_.bounds(pose_.sample(*clip, time, Playback::hold)), {});
    }
}

/// From the front, a little from the right and from above.
std::optional<Viewpoint> ModelContent::viewpoint(float aspect) const {
    const Vec3 forward = Camera::yaw_pitch_roll({}, -0.6F, 0.35F).forward;
    return Viewpoint{Camera::framing(bounds_, aspect, forward), bounds_.center()};
}

void ModelContent::move_to(double time) {
    if (clip_) {
        pose_.sample(*clip_, time);
    }
}

void ModelContent::draw(Frame& frame, const Shot& /*shot*/) {
    clip_ ? frame.scene().draw(model_, pose_) : frame.scene().draw(model_);
}

void ModelContent::draw_pass(Scene& scene, const Effect& effect, int pass) const {
    clip_ ? scene.draw_pass(model_, effect, pass, pose_) : scene.draw_pass(model_, effect, pass);
}

} // namespace southpaw::tool
