#pragma once

#include "render/scene/lamp_grid.hpp"
#include "render/scene/shadow_cascades.hpp"
#include "render/scene/standard_shaders.hpp"

namespace southpaw::render {

inline constexpr std::size_t most_instances_in_a_draw = 16384;

/// All that the GPU is told of one copy of a mesh. It fills one cache line.
struct Instance {
    using Columns = std::array<Float4, 3>;

    SOUTHPAW_ALWAYS_INLINE static Columns columns_of(const Rows& matrix) {
        const Rows turned = matrix.transposed();
        return {turned.x, turned.y, turned.z};
    }

    SOUTHPAW_ALWAYS_INLINE Instance(const Rows& world, const Color& color)
        : columns(columns_of(world)), tint(color) {}
    /// Of a skinned mesh, whose bones hold the world matrix too.
    Instance(std::size_t first_bone, const Color& color)
        : columns{Float4(static_cast<float>(first_bone)), Float4(0), Float4(0)}, tint(color) {}

    Columns columns;
    Color tint;
};

/// What decides a draw's state, besides its material.
struct DrawMode {
    bool mirrored = false;
    bool blended = false;

    bool operator==(const DrawMode&) const = default;
};

/// Draws instances, their shadows and the sky with shaders/standard.fx.
class StandardMaterial {
public:
    /// It keeps the references, and must be told when what they refer to changes.
    StandardMaterial(Device& device, const View& view, const ShadowCascades& cascades);

    void view_changed() { constants_are_stale_ = true; }
    /// Until this is called, or the frame ends, shadow maps keep the casters of earlier batches.
    void forget_casters() { casters_frame_.reset(); }

    /// Comes before the draws of each batch. `bones` holds Instance::Columns.
    void begin(const RenderTarget& target, const BufferSlice& bones);
    void draw_casters(int cascade, const Surface& surface, const BufferSlice& instances);
    void draw(const Surface& surface, DrawMode mode, const BufferSlice& instances);
    void draw_sky();

private:
    void set_up(const Surface& surface, DrawMode mode, Features features);
    void prepare_shadow_map();
    void send_view();
    void send_material(Context& context, const Material& material, Features features) const;
    void draw_instances(Context& context, const Surface& surface, Features features,
                        const BufferSlice& instances) const;

    Device& device_;
    const View& view_;
    const ShadowCascades& cascades_;
    StandardShaders shaders_{device_};
    VertexLayout layout_;
    Context context_{device_};
    Context caster_context_{device_};
    BufferSlice bones_;

    /// What `context_` is set up for, within a batch.
    struct Setup {
        const Surface* surface;
        DrawMode mode;
        Features features;
    };
    std::optional<Setup> setup_;

    LampGrid lamps_;
    Features view_features_ = 0;
    bool constants_are_stale_ = true;

    RenderTarget shadow_map_; ///< The cascades, side by side.
    std::optional<std::uint64_t> casters_frame_;
    int cascade_ = -1; ///< The one that `caster_context_` is set up for.
};

} // namespace southpaw::render
