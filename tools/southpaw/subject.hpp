#pragma once

#include "command_line.hpp"

#include <southpaw/southpaw.hpp>

namespace southpaw::tool {

/// From where something is seen, relative to where the tool would put the camera.
struct Orbit {
    float yaw = 0;
    float pitch = 0;
    float zoom = 1;

    /// Looks at the box from the front, a little from the right and from above.
    Camera camera(const Box& box, float aspect) const;
};

/// What `render` and `view` show. Its files are read before there is a device, so that bad input fails at
/// once.
class Subject {
public:
    virtual ~Subject() = default;

    virtual Size natural_size() const { return {1280, 720}; }
    virtual Color natural_background() const { return Color::black(); }
    /// An effect's results are saved as they are; all else leaves premultiplied colours.
    virtual AlphaMode alpha_mode() const { return AlphaMode::premultiplied; }

    /// Called once, before the first draw.
    virtual void upload(Device& device) = 0;
    virtual void draw(Frame& frame, float time, const Orbit& orbit) = 0;
};

/// Throws WrongCall for an option that does not apply to the file.
std::unique_ptr<Subject> load_subject(const PictureArguments& arguments);

/// A model or a mesh with an effect.
std::unique_ptr<Subject> load_effect_subject(const PictureArguments& arguments, const std::string& effect,
                                             const std::string& mesh);
std::unique_ptr<Subject> make_demo();

} // namespace southpaw::tool
