#pragma once

#include <southpaw/render/effect_script.hpp>

namespace southpaw {

struct PostOptions {
    /// Of the picture between effects, and of the target that `begin` gives. `rgba16_float` keeps what is
    /// brighter than white.
    Format format = Format::rgba8;
};

/// Full-screen effects, each of which works on the picture that the one before has left.
///
/// An effect with a DXSAS script gets the picture where that says `ScriptExternal`. In any other, each pass
/// covers the screen, and finds the picture so far in its first texture slot and in a texture with the
/// semantic `SceneColor`. A texture with the semantic `SceneDepth` holds the scene's depth, from 0 to 1.
///
/// It keeps the targets that it needs, so make it once and not in each frame.
class PostChain {
public:
    explicit PostChain(Device& device, std::vector<Effect> chain = {}, const PostOptions& options = {});
    ~PostChain();
    PostChain(PostChain&& other) noexcept;
    PostChain& operator=(PostChain&& other) noexcept;

    /// Change it at any time. With none, the picture stays as it is.
    std::vector<Effect>& effects();

    /// Only needed for a scene in `options.format`: points the scene at such a target, with the size and
    /// samples of its own, and clears that. The next `apply` points it back.
    const RenderTarget& begin(Scene& scene, Color background = Color::black());

    /// Replaces the picture in the scene's target. The scene gives the standard values, such as `Time`. A
    /// script's `Draw=Geometry` calls `geometry`, and with none draws nothing. Throws FileError for a script
    /// that makes no sense.
    void apply(Scene& scene, const DrawGeometry& geometry = {});

private:
    class Impl;

    std::unique_ptr<Impl> impl_;
};

} // namespace southpaw
