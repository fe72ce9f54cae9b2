#pragma once

#include <southpaw/core/render_state.hpp>
#include <southpaw/core/sampler_state.hpp>
#include <southpaw/gpu/buffer.hpp>
#include <southpaw/gpu/render_target.hpp>
#include <southpaw/gpu/shader.hpp>
#include <southpaw/gpu/vertex_layout.hpp>

namespace southpaw {

class Context;

namespace gpu {
struct DrawState;
}

enum class Topology : std::uint8_t {
    points,
    lines,
    line_strip,
    triangles,
    triangle_strip,
    triangle_fan,
    // For geometry shaders.
    lines_adjacency,
    line_strip_adjacency,
    triangles_adjacency,
    triangle_strip_adjacency,
};

enum class IndexType : std::uint8_t { uint16, uint32 };

/// In the target's pixels, from the top left.
struct Viewport {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;
    float min_depth = 0;
    float max_depth = 1;

    bool operator==(const Viewport&) const = default;
};

/// What to clear. A part that is left out keeps its content.
struct Clear {
    std::optional<Color> color;
    std::optional<float> depth;
    std::optional<std::uint8_t> stencil;
};

/// A count of 0 draws nothing. One that reaches past its buffer is refused; the values of indices are not
/// checked.
struct Draw {
    int count = 0; ///< Of vertices, or of indices.
    int first = 0;
    int base_vertex = 0; ///< Added to each index.
    int instances = 1;
    int first_instance = 0;
};

/// How a shader reads a texture's colours: as they are stored, or decoded from sRGB into linear light.
enum class TexelDecoding : std::uint8_t { none, srgb };

/// Gets to update a context just before each of its draws. Effects commit their parameters this way.
class DrawHook {
public:
    virtual void before_draw(Context& context) = 0;

protected:
    ~DrawHook() = default;
};

/// The state that draws use, set and bound by slot as in Direct3D 11. It is a value: a device may have any
/// number of contexts, none disturbs another, and a copy saves all of it. It keeps what is bound to it alive.
///
/// Misuse throws UsageError from the setter if it can be seen there, and else from the draw.
class Context {
public:
    explicit Context(Device& device, const RenderTarget& target = {});
    ~Context();
    Context(const Context& other);
    Context& operator=(const Context& other);

    /// A change of target also resets the viewport and the scissor.
    void set_target(const RenderTarget& target);
    const RenderTarget& target() const;
    /// With nothing, these cover the whole target.
    void set_viewport(std::optional<Viewport> viewport);
    void set_scissor(std::optional<Rect> scissor);
    Viewport viewport() const;
    std::optional<Rect> scissor() const;

    void set_state(const RenderState& state);
    const RenderState& state() const;

    /// The shader's own stage is set.
    void set_shader(const Shader& shader);
    void remove_shader(ShaderStage stage);
    const Shader& shader(ShaderStage stage) const;

    void set_topology(Topology topology);
    Topology topology() const;
    void set_vertex_layout(const VertexLayout& layout);
    const VertexLayout& vertex_layout() const;
    /// `stream` is that of the layout, from 0 to 15.
    void set_vertices(const BufferSlice& vertices, int stream = 0);
    void set_indices(const BufferSlice& indices, IndexType type);

    /// Slots b0 to b13, from a copy of a value that is laid out as the `cbuffer` is.
    template <class T>
        requires std::is_trivially_copyable_v<T> && (!std::is_pointer_v<T>) && (!requires { T::extent; })
    void set_constants(ShaderStage stage, int slot, const T& value) {
        set_constant_bytes(stage, slot, std::as_bytes(std::span(&value, 1)));
    }
    void set_constant_bytes(ShaderStage stage, int slot, std::span<const std::byte> bytes);
    /// The buffer was made with BufferUse::constants.
    void set_constant_buffer(ShaderStage stage, int slot, const BufferSlice& buffer);

    /// Slots t0 to t127. One that is empty reads as zero, and as opaque black in a Direct3D 9 shader.
    void set_texture(ShaderStage stage, int slot, const Texture& texture, TexelDecoding decoding = {});
    /// Null if the slot holds none. The pointer is good until a slot is next set.
    const Texture* texture(ShaderStage stage, int slot) const;
    /// A t slot too.
    void set_buffer(ShaderStage stage, int slot, const BufferSlice& buffer);
    /// Slots s0 to s15.
    void set_sampler(ShaderStage stage, int slot, const SamplerState& sampler);
    SamplerState sampler(ShaderStage stage, int slot) const;
    /// Slots u0 to u7.
    void set_writable(ShaderStage stage, int slot, const Texture& texture, int mip = 0);
    void set_writable(ShaderStage stage, int slot, const BufferSlice& buffer);

    /// There is one at a time; null removes it.
    void set_draw_hook(std::shared_ptr<DrawHook> hook);
    DrawHook* draw_hook() const;

    /// Clears the whole target, whatever the viewport, scissor and state.
    void clear(const Clear& values);
    /// Also clears depth to 1 and stencil to 0.
    void clear(Color color) { clear({color, 1.0F, std::uint8_t{0}}); }

    /// These need a target and a vertex shader. With no pixel shader, only depth and stencil are written.
    void draw(const Draw& draw);
    void draw_indexed(const Draw& draw);
    /// Compiles now the pipeline that a draw would need, so that the first one does not stall. It needs the
    /// shaders, states, topology, layout and target, but no vertices and no slots.
    void warm_up();

    /// Draws straight from a range of the caller's, which becomes stream 0. A vertex type that has a static
    /// `layout()` brings it along.
    template <class Vertices>
    void draw_vertices(const Vertices& vertices) {
        draw({.count = upload_vertices(std::span(vertices))});
    }
    /// The indices have 16 or 32 bits.
    template <class Vertices, class Indices>
    void draw_vertices(const Vertices& vertices, const Indices& indices) {
        constexpr std::size_t index_size = sizeof(*std::data(indices));
        static_assert(index_size == 2 || index_size == 4);
        upload_vertices(std::span(vertices));
        set_indices(upload(bytes_of(indices)), index_size == 2 ? IndexType::uint16 : IndexType::uint32);
        draw_indexed({.count = static_cast<int>(std::size(indices))});
    }

    /// Runs the compute shader on that many thread groups.
    void dispatch(int x, int y = 1, int z = 1);

private:
    template <class Vertex, std::size_t Extent>
    int upload_vertices(std::span<Vertex, Extent> vertices) {
        if constexpr (requires { Vertex::layout(); }) {
            set_vertex_layout(Vertex::layout());
        }
        set_vertices(upload(bytes_of(vertices)));
        return static_cast<int>(vertices.size());
    }

    BufferSlice upload(std::span<const std::byte> bytes);
    gpu::DrawState& ready_state();

    std::unique_ptr<gpu::DrawState> state_;
};

} // namespace southpaw
