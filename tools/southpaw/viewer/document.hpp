#pragma once

#include "subject/subject.hpp"
#include "viewer/warning_inbox.hpp"

#include <southpaw/core/file_watch.hpp>

namespace southpaw::tool {

/// What the viewer has open, and its picture. A change takes effect only if its result can be drawn. If not,
/// its error is kept, and it is tried again when one of the files that it read is saved.
///
/// It does without Resources, whose reloads must suit a running program: an author is free to rename the
/// parameter that a slider has set.
class Document {
public:
    /// The device logs to the inbox. This is the one member that throws for a bad file.
    Document(Device& device, WarningInbox& inbox, const PictureArguments& arguments);

    const Subject& subject() const { return subject_; }

    /// Any kind of file. What was open stays, as far as it goes with the new file.
    void open(const std::filesystem::path& file);
    /// A file or a built-in mesh, under the effect that there is.
    void show(const std::string& content);
    void close_effect();

    void set_technique(int index);
    /// Whether the effect's script leaves it no choice but to be a post effect.
    bool needs_picture() const { return needs_picture_; }
    void set_post(bool post) { subject_.prefers_post = post; }
    /// A value lasts through reloads, until the file gives the parameter another default.
    void set(const Setting& setting);
    /// Takes back the value of one parameter, with its parts, or of all.
    void unset(const std::optional<std::string>& parameter = {});

    void reload();
    /// Call it a few times a second. It says whether something has been read again, with success.
    bool reload_changed();

    /// If it fails, the picture stays as it was.
    void draw(const FrameSurface& surface, const Shot& shot);
    /// The last good one, made opaque.
    const Texture& picture() const { return picture_.texture(); }
    const FrameStats& stats() const { return frame_->stats(); }

    std::vector<std::string> errors() const;
    std::vector<std::string> warnings() const;
    /// Gives up the changes that have failed.
    void dismiss_errors();

private:
    using Change = std::function<void(Subject&)>;

    /// The content or the effect, which are read apart, as a model may take long and an effect is saved
    /// often.
    struct Part {
        Change reload;
        Change failed; ///< What the error is about.
        FileWatch watch;
        std::string error;
        std::vector<std::string> warnings;
    };

    bool attempt(Part& part, Change change);
    void draw_subject(const Subject& subject);
    void collect_warnings(Part& part);
    void load_content(Subject& subject, const std::string& name) const;
    void load_effect(Subject& subject, const std::filesystem::path& file) const;
    void reload_effect(Subject& subject, const std::vector<Setting>& settings) const;

    Device& device_;
    WarningInbox& inbox_;
    hlsl::Options options_;
    bool has_background_;
    Subject subject_;
    Part content_;
    Part effect_;
    std::string draw_error_;
    bool needs_picture_ = false;

    FrameSurface surface_{.pixels = {64, 64}};
    Shot shot_;
    std::optional<Frame> frame_;
    RenderTarget picture_;
};

} // namespace southpaw::tool
