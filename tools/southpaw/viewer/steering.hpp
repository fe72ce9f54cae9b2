#pragma once

#include "subject/subject.hpp"

#include <southpaw/render/camera_controllers.hpp>

namespace southpaw::tool {

/// Lets the mouse orbit what is solid, and move what is flat.
class Steering {
public:
    /// `area` is the picture's, in window units.
    void update(const Frame& frame, const RectF& area, const Subject& subject);
    /// Back to the content's own view.
    void reset();
    /// Fills in the camera, or the pan and the zoom.
    void aim(Shot& shot) const;

private:
    void steer_solid(const Mouse& mouse, float height, float zoom, bool pans);

    std::string content_name_;
    std::optional<Viewpoint> home_;
    std::optional<OrbitController> orbit_; ///< From the first move on.
    Vec2 pan_{0, 0};
    float zoom_ = 1;
};

} // namespace southpaw::tool
