#pragma once

#include <southpaw/gpu/device.hpp>
#include <southpaw/render/effect.hpp>
#include <southpaw/render/fixed_function.hpp>
#include <southpaw/render/mesh.hpp>

namespace southpaw::render {

/// Draws quads that cover a target.
class ScreenPainter {
public:
    explicit ScreenPainter(Device& device);

    /// One pass, with `picture` in the first slot. If the result may show what the target held, and
    /// `backdrop` is a texture, that is copied there first.
    void draw(const RenderTarget& target, const Effect& effect, int pass, const Texture& picture = {},
              const Texture& backdrop = {});

    void copy(const Texture& picture, const RenderTarget& target, const BlendState& blend = {});
    /// From a depth texture to a colour target of its size, and back to the depth of any target.
    void save_depth(const Texture& depth, const RenderTarget& target);
    void restore_depth(const Texture& saved, const RenderTarget& target);
    void make_opaque(const RenderTarget& target);
    void clear(const RenderTarget& target, const Clear& values);

private:
    enum class Job : std::uint8_t { color, depth_as_color, sampled_depth_as_color, color_as_depth, white };

    const Mesh& direct3d9_quad(Size size);
    void run(Job job, const Texture& source, const RenderTarget& target, const RenderState& state);

    Device device_;
    Mesh quad_;
    std::vector<std::pair<Size, Mesh>> direct3d9_quads_;
    Effect jobs_;
    FixedFunction fixed_;
    Context own_;
    Context users_;
};

} // namespace southpaw::render
