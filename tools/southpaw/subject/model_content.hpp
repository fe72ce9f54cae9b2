#pragma once

#include "subject/content.hpp"

namespace southpaw::tool {

/// A model, framed and lit. At first it plays its first clip.
class ModelContent final : public Content {
public:
    /// The camera frames `subject`, or else all of the model.
    ModelContent(Device& device, ModelData data, const std::optional<Box>& subject = {});

    const ModelCounts& counts() const { return counts_; }
    std::span<const Clip> clips() const { return model_.skeleton().clips(); }
    /// With none, it is at rest.
    std::optional<int> clip() const { return clip_; }
    void play(std::optional<int> clip);

    std::optional<Viewpoint> viewpoint(float aspect) const override;
    void move_to(double time) override;
    void draw(Frame& frame, const Shot& shot) override;
    bool has_surface() const override { return true; }
    void draw_pass(Scene& scene, const Effect& effect, int pass) const override;

private:
    ModelCounts counts_;
    Model model_;
    Pose pose_;
    std::optional<int> clip_;
    Box bounds_; ///< Of the whole clip, so that the camera stands still.
};

} // namespace southpaw::tool
