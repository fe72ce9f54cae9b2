#pragma once

#include "subject/content.hpp"

#include <southpaw/render/scene_file.hpp>

namespace southpaw::tool {

class SceneContent final : public Content {
public:
    explicit SceneContent(SceneFile file)
        : file_(std::move(file)), viewpoint_{file_.camera(), file_.focus()},
          background_(file_.background().value_or(Color::black())) {}

    Size natural_size() const override { return file_.size().value_or(Content::natural_size()); }
    Color natural_background() const override { return background_; }
    std::optional<Viewpoint> viewpoint(float /*aspect*/) const override { return viewpoint_; }

    void draw(Frame& frame, const Shot& shot) override {
        file_.set_camera(*shot.camera);
        file_.set_background(shot.background->premultiplied());
        file_.draw(frame.target(), shot.time);
    }

private:
    SceneFile file_;
    Viewpoint viewpoint_;
    Color background_;
};

} // namespace southpaw::tool
