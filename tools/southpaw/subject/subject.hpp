#pragma once

#include "command_line.hpp"
#include "subject/applied_effect.hpp"
#include "subject/content.hpp"

namespace southpaw::tool {

/// What `render` and `view` show: some content, and perhaps an effect on it. Copies share the two.
struct Subject {
    std::string content_name; ///< A file's path, or one of built_in_meshes.
    std::shared_ptr<Content> content;
    std::shared_ptr<AppliedEffect> effect;
    bool prefers_post = false; ///< For an effect that could shade the content's surface as well.
    ObjAxes obj_axes = ObjAxes::standard;

    bool is_built_in() const;
    /// The effect's, or else the content's.
    std::filesystem::path main_file() const { return effect ? effect->file() : to_path(content_name); }

    /// Whether the effect works on the finished picture.
    bool is_post() const;
    /// An effect's results are saved as they are; all else leaves premultiplied colours.
    AlphaMode alpha_mode() const {
        return effect && !is_post() ? AlphaMode::straight : AlphaMode::premultiplied;
    }

    /// Reads a model, image, font or scene, or makes a built-in mesh.
    void load_content(Device& device, const std::string& name);
    /// The built-in mesh that shows the effect best.
    void choose_content(Device& device);

    /// The content's, but the sphere is seen from the side that its effect lights.
    std::optional<Viewpoint> viewpoint(float aspect) const;
    void draw(Frame& frame, Shot shot) const;
};

/// All that can be refused without a device. Throws WrongCall for an option that does not apply to the file.
void check_subject(const PictureArguments& arguments);

/// Reads the files with no device, and throws what is wrong with them.
void check_files(const PictureArguments& arguments);

/// Makes a Device or an App. Should that fail, a fault in the files is reported in its place, so that a bad
/// file is refused on any machine, and a good one is read only once.
template <class Opened, class Desc>
Opened open_for(const PictureArguments& arguments, const Desc& desc) {
    try {
        return Opened(desc);
    } catch (const DeviceError&) {
        check_files(arguments);
        throw;
    }
}

Subject load_subject(Device& device, const PictureArguments& arguments);

/// Warns if the target has fewer samples than were asked for.
void check_samples(const RenderTarget& target, int samples, const Log& log);

/// Sets alpha to 1 all over, and leaves the colours alone.
void make_opaque(Canvas& canvas);

} // namespace southpaw::tool
