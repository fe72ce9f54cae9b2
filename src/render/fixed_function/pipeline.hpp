#pragma once

#include "render/constants_lifetime.hpp"
#include "render/fixed_function/constants.hpp"
#include "render/fixed_function/shader_cache.hpp"
#include "render/fixed_function/shader_variants.hpp"

namespace southpaw::render::fixed {

/// Readies contexts for draws with a fixed-function state. It notices what has changed since the last draw,
/// and counts on nothing that it left in a context.
class Pipeline {
public:
    explicit Pipeline(Device& device) : device_(device.borrow()), cache_(device) {}

    /// Sets the shaders, with fixed function for a stage that has none of its own, and their constants.
    /// `variants` are those of the effect whose pass is running, or null.
    void prepare(Context& context, const FixedFunctionState& state, ShaderVariants* variants,
                 ConstantsLifetime lifetime = ConstantsLifetime::frame);

    /// Removes the shaders that any Pipeline has set.
    static void vacate(Context& context);

private:
    enum Buffer : std::uint8_t { object, scene, common, buffer_count };

    /// All that the choice of shaders and the shared constants depend on.
    struct Inputs {
        FixedFunctionState state;
        // The program's own, if any.
        Shader vertex;
        Shader geometry;
        Shader pixel;
        VertexLayout layout;
        TextureKinds textures{};
        Viewport viewport;
        bool points = false;
        bool fills_with_points = false;
        bool clockwise = true;
    };

    void notice_changes(const Context& context, const FixedFunctionState& state,
                        const ShaderVariants* variants);
    void notice_shader(Shader& own, const Context& context, ShaderStage stage,
                       const ShaderVariants* variants);
    void choose_shaders(ShaderVariants* variants);
    void choose_point_shader(bool clipped);
    void fill_shared_constants(bool clipped);
    void bind_constants(Context& context, ShaderStage stage, ConstantsLifetime lifetime);
    std::span<const std::byte> content(Buffer buffer);
    const BufferSlice& uploaded(Buffer buffer);

    Device device_;
    ShaderCache cache_;

    Inputs seen_;
    VertexFormat format_;
    bool stale_ = true; ///< Whether what follows has yet to be worked out from `seen_`.

    VertexKey vertex_key_;
    std::array<Shader, 3> shaders_; ///< By ShaderStage.
    std::array<std::array<bool, buffer_count>, 3> reads_{};
    std::array<std::size_t, buffer_count> bytes_read_{};
    ObjectConstants object_;
    SceneConstants scene_;
    CommonConstants common_;

    std::array<BufferSlice, buffer_count> uploads_;
    std::uint64_t frame_ = 0;
};

} // namespace southpaw::render::fixed
