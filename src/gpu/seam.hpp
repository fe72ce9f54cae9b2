#pragma once

#include <southpaw/gpu/context.hpp>
#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/swap_chain.hpp>

#include <chrono>

// The seam: all that a back end provides. Every argument has been checked above it, and no call repeats what
// is already set. No type of a graphics API crosses it.
namespace southpaw::gpu {

/// Something of the driver's. It is destroyed only when the GPU is done with it, and before its Driver.
class Object {
public:
    Object() = default;
    virtual ~Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
};

struct BufferObject : Object {
    /// For a transient buffer. After a submission that reads it, it is not to be used until `finished` has
    /// returned that submission, and may then have moved.
    std::byte* mapped = nullptr;
};
struct TextureObject : Object {};
struct SamplerObject : Object {};
struct PipelineObject : Object {};
struct SwapChainObject : Object {};
struct TimerObject : Object {};

/// Numbers the submissions, from 1.
using Serial = std::uint64_t;

/// A GPU that has not answered for this long counts as lost. Most systems reset one far sooner; this is for
/// those that never do.
inline constexpr std::chrono::seconds longest_wait{60};

/// A range in a b, t or u slot starts at a multiple of this, on every adapter.
inline constexpr std::size_t slot_alignment = 256;

/// Constants are read in registers of this size, so a buffer must have room for its last one whole.
inline constexpr std::size_t constant_register_size = 16;

struct TargetFormats {
    std::array<Format, max_color_targets> colors{};
    std::uint8_t color_count = 0;
    Format depth = Format::unknown;
    std::uint8_t samples = 1;

    bool operator==(const TargetFormats&) const = default;
};

/// One stage of a pipeline, matched by semantic to what comes before and after it.
struct LinkedStage {
    const ShaderCode* code = nullptr;
    /// For each input, the index of the earlier stage's output that feeds it. Empty for a vertex shader.
    std::vector<std::optional<int>> input_sources;
    std::vector<bool> output_is_read;
    bool dual_source = false; ///< A pixel shader whose second output feeds the blending of the first.
};

struct LinkedAttribute {
    const VertexAttribute* attribute = nullptr;
    int stream = 0;
};

struct PipelineDesc {
    std::vector<LinkedStage> stages; ///< In order; or a compute shader alone, and nothing below counts.
    std::vector<LinkedAttribute> attributes; ///< One for each input of the vertex shader.
    std::span<const VertexStream> streams;
    Topology topology = Topology::triangles;
    RenderState state; ///< Without the parts that DynamicState holds.
    TargetFormats targets;
};

struct DynamicState {
    Viewport viewport;
    Rect scissor; ///< Inside the target.
    Color blend_constant;
    std::uint8_t stencil_reference = 0;

    bool operator==(const DynamicState&) const = default;
};

struct BufferRange {
    BufferObject* buffer = nullptr;
    std::size_t offset = 0;
    std::size_t size = 0;

    bool operator==(const BufferRange&) const = default;
};

/// The content of one slot. The slot's class and shape say which members count.
struct Binding {
    BufferRange range;
    TextureObject* texture = nullptr;
    SamplerObject* sampler = nullptr;
    int mip = 0; ///< Of a texture in a u slot.
    TexelDecoding decoding = TexelDecoding::none;

    bool operator==(const Binding&) const = default;
};

struct PassAttachment {
    TextureObject* texture = nullptr;
    int mip = 0;
    int layer = 0;
};

struct PassDesc {
    Size size;
    int layers = 1;
    std::span<const PassAttachment> colors;
    PassAttachment depth;
    Clear clear;
    bool srgb_write = false;
};

/// A back end's device. Its commands take effect in order, and it places whatever barriers that needs.
///
/// Any call may throw DeviceLost, and none waits for ever. Only `finished` and the destructors are called
/// after that. The memory of a transient buffer must stay writable until the frame is submitted.
class Driver : public Object {
public:
    virtual const AdapterInfo& adapter() const = 0;

    // Allowed at any time.
    virtual std::unique_ptr<BufferObject> make_buffer(std::size_t size, const BufferOptions& options) = 0;
    virtual std::unique_ptr<BufferObject> make_transient_buffer(std::size_t size, BufferUse use) = 0;
    virtual std::unique_ptr<SamplerObject> make_sampler(const SamplerState& state) = 0;
    virtual std::unique_ptr<PipelineObject> make_pipeline(const PipelineDesc& desc) = 0;
    virtual std::unique_ptr<SwapChainObject> make_swap_chain(const NativeWindow& window,
                                                             const SwapChainDesc& desc) = 0;
    virtual std::unique_ptr<TimerObject> make_timer() = 0;
    /// The GPU has finished the timer's span.
    virtual double timer_milliseconds(TimerObject& timer) = 0;

    // Outside a pass. Texels are packed as in an Image; a texture without them starts as Texture documents.
    virtual std::unique_ptr<TextureObject> make_texture(const ImageDesc& desc, const TextureOptions& options,
                                                        std::span<const std::byte> texels) = 0;
    virtual void write_buffer(BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;
    virtual void write_texture(TextureObject& texture, const TextureRegion& region,
                               std::span<const std::byte> texels) = 0;
    virtual void generate_mips(TextureObject& texture) = 0;
    virtual void resolve(TextureObject& multisampled, TextureObject& plain) = 0;
    virtual void dispatch(int x, int y, int z) = 0;
    virtual void start_timer(TimerObject& timer) = 0;
    virtual void stop_timer(TimerObject& timer) = 0;
    virtual void begin_pass(const PassDesc& pass) = 0;

    // For the next draws or dispatch. None of it outlasts a pass or a dispatch.
    virtual void set_pipeline(PipelineObject& pipeline) = 0;
    /// `bindings` has the slots of each stage of the pipeline in turn; `changed` indexes it.
    virtual void set_bindings(std::span<const Binding> bindings, std::span<const std::uint32_t> changed) = 0;

    // Inside a pass.
    virtual void set_dynamic_state(const DynamicState& state) = 0;
    virtual void set_vertices(int stream, const BufferRange& vertices) = 0;
    virtual void set_indices(const BufferRange& indices, IndexType type) = 0;
    virtual void draw(const Draw& draw) = 0;
    virtual void draw_indexed(const Draw& draw) = 0;
    virtual void end_pass() = 0;

    // Outside a pass. These send the commands so far to the GPU; the two reads also wait for them.
    virtual Serial submit() = 0;
    virtual void present(SwapChainObject& swap_chain, TextureObject& picture) = 0;
    virtual void read_buffer(BufferObject& buffer, std::span<std::byte> bytes) = 0;
    virtual void read_texture(TextureObject& texture, std::span<std::byte> texels) = 0;

    /// The last submission that the GPU has finished, after waiting for `at_least`.
    virtual Serial finished(Serial at_least) = 0;
};

/// A back end before an adapter is chosen.
class DriverFactory : public Object {
public:
    virtual std::vector<AdapterInfo> adapters() const = 0;
    virtual std::unique_ptr<Driver> make_driver(std::size_t adapter) const = 0;
};

/// Each back end has one of these. It throws DeviceError if the graphics API is not installed.
std::unique_ptr<DriverFactory> start_vulkan(bool validation, const Log& log,
                                            const std::filesystem::path& cache_folder);
/// Only on Windows, whose drivers keep their own caches of shaders.
std::unique_ptr<DriverFactory> start_d3d11(bool validation, const Log& log);
/// Direct3D 11 on its software adapter, which starts apart because it is seldom needed.
std::unique_ptr<DriverFactory> start_warp(bool validation, const Log& log);

} // namespace southpaw::gpu
