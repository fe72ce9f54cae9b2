#pragma once

#include <southpaw/core/file_watch.hpp>
#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/render_target.hpp>
#include <southpaw/render/camera.hpp>

namespace southpaw {

/// The newest version of scene file that can be read. Files of older versions keep their meaning.
inline constexpr int scene_file_version = 1;

/// A picture that a TOML file describes: camera, lights, objects, sprites, text and post effects.
/// docs/scene-files.md lists the keys.
class SceneFile {
public:
    /// Loads all that the file names too. Throws FileError with the line at fault, or hlsl::CompileError.
    static SceneFile load(Device& device, const std::filesystem::path& file);
    /// Throws as `load` does for the keys, the limits and the files that it names, with no device. What a key
    /// asks of such a file, as a clip or a parameter, is left to `load`.
    static void check(const std::filesystem::path& file, const Log& log = {});

    ~SceneFile();
    SceneFile(SceneFile&& other) noexcept;
    SceneFile& operator=(SceneFile&& other) noexcept;

    /// The size that the file asks to be shown at. In a target of another height, sprites and text scale to
    /// suit.
    std::optional<Size> size() const;
    /// The file's own, or one that sees all the objects, until another is set.
    const Camera& camera() const;
    void set_camera(const Camera& camera);
    /// What the file's camera looks at: the point for a viewer to orbit.
    Vec3 focus() const;
    /// What the target is cleared to: the file's own until another is set. With none, it is black.
    std::optional<Color> background() const;
    void set_background(Color color);

    /// Clears a target, which must have depth, and draws the scene as it is at `time` seconds.
    void draw(const RenderTarget& target, double time = 0);

    /// Every file that it was read from. `FileWatch(scene.files())` tells when to load it again.
    const FileTrace::Files& files() const;

private:
    struct Impl;

    explicit SceneFile(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

} // namespace southpaw
