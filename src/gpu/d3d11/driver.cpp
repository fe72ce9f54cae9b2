#include "gpu/d3d11/buffer.hpp"
#include "gpu/d3d11/pipeline.hpp"
#include "gpu/d3d11/states.hpp"
#include "gpu/d3d11/swap_chain.hpp"
#include "gpu/d3d11/timer.hpp"
#include "gpu/d3d11/transfer.hpp"

#include <algorithm>

namespace southpaw::gpu::d3d11 {

namespace {

class D3dDriver final : public Driver {
public:
    D3dDriver(NativeDevice device, const Log& log) : device_(std::move(device)), queue_(device_, log) {}

    const AdapterInfo& adapter() const override { return device_.info; }

    std::unique_ptr<BufferObject> make_buffer(std::size_t size, const BufferOptions& options) override {
        return std::make_unique<D3dBuffer>(queue_, size, options, Lifetime::lasting);
    }

    std::unique_ptr<BufferObject> make_transient_buffer(std::size_t size, BufferUse use) override {
        return std::make_unique<D3dBuffer>(queue_, size, BufferOptions{.use = use}, Lifetime::transient);
    }

    std::unique_ptr<SamplerObject> make_sampler(const SamplerState& state) override {
        return std::make_unique<D3dSampler>(device_, state);
    }

    std::unique_ptr<PipelineObject> make_pipeline(const PipelineDesc& desc) override {
        return std::make_unique<D3dPipeline>(device_, shaders_, desc);
    }

    std::unique_ptr<SwapChainObject> make_swap_chain(const NativeWindow& window,
                                                     const SwapChainDesc& desc) override {
        return std::make_unique<D3dSwapChain>(queue_, shaders_, window, desc);
    }

    std::unique_ptr<TextureObject> make_texture(const ImageDesc& desc, const TextureOptions& options,
                                                std::span<const std::byte> texels) override {
        auto texture = std::make_unique<D3dTexture>(device_, desc, use_of(desc, options, device_.info));
        name_object(*texture->handle(), options.name);
        initialise_texture(*device_.context.Get(), *texture, texels);
        return texture;
    }

    void write_buffer(BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
        D3dBuffer::of(buffer).write(offset, bytes);
    }

    void write_texture(TextureObject& texture, const TextureRegion& region,
                       std::span<const std::byte> texels) override {
        d3d11::write_texture(queue_, D3dTexture::of(texture), region, texels);
    }

    void generate_mips(TextureObject& texture) override {
        d3d11::generate_mips(queue_, D3dTexture::of(texture));
    }

    void resolve(TextureObject& multisampled, TextureObject& plain) override {
        d3d11::resolve(queue_, D3dTexture::of(multisampled), D3dTexture::of(plain));
    }

    void dispatch(int x, int y, int z) override {
        commands().add([=](NativeContext& context) { context.Dispatch(to_uint(x), to_uint(y), to_uint(z)); });
        unbind_all();
    }

    std::unique_ptr<TimerObject> make_timer() override { return std::make_unique<D3dTimer>(queue_); }
    void start_timer(TimerObject& timer) override { D3dTimer::of(timer).start(); }
    void stop_timer(TimerObject& timer) override { D3dTimer::of(timer).stop(); }
    double timer_milliseconds(TimerObject& timer) override { return D3dTimer::of(timer).milliseconds(); }

    void begin_pass(const PassDesc& pass) override;
    void end_pass() override { unbind_all(); }

    void set_pipeline(PipelineObject& pipeline) override {
        pipeline_ = &static_cast<D3dPipeline&>(pipeline);
        pipeline_->bind(commands());
        if (pipeline_->is_compute()) {
            return;
        }
        pipeline_->bind_output_states(commands(), dynamic_);
        // Direct3D takes the stride with the buffer, and the seam with the pipeline.
        for (int i = 0; i < max_vertex_streams; ++i) {
            if (streams_[i].buffer != nullptr &&
                pipeline_->stride(i).value_or(streams_[i].stride) != streams_[i].stride) {
                bind_stream(i);
            }
        }
    }

    void set_bindings(std::span<const Binding> bindings, std::span<const std::uint32_t> changed) override {
        pipeline_->bind_slots(commands(), bindings, changed);
    }

    void set_dynamic_state(const DynamicState& state) override {
        if (state.blend_constant != dynamic_.blend_constant ||
            state.stencil_reference != dynamic_.stencil_reference) {
            pipeline_->bind_output_states(commands(), state);
        }
        dynamic_ = state;
        const auto [x, y, width, height, min_depth, max_depth] = state.viewport;
        const Rect& cut = state.scissor;
        commands().add([viewport = D3D11_VIEWPORT{x, y, width, height, min_depth, max_depth},
                        scissor = D3D11_RECT{cut.x, cut.y, cut.x + cut.width, cut.y + cut.height}](
                           NativeContext& context) {
            context.RSSetViewports(1, &viewport);
            context.RSSetScissorRects(1, &scissor);
        });
    }

    void set_vertices(int stream, const BufferRange& vertices) override {
        streams_[stream] = {D3dBuffer::of(*vertices.buffer).use(), to_uint(vertices.offset)};
        bind_stream(stream);
    }

    void set_indices(const BufferRange& indices, IndexType type) override {
        commands().add([buffer = D3dBuffer::of(*indices.buffer).use(), offset = to_uint(indices.offset),
                        type](NativeContext& context) {
            context.IASetIndexBuffer(
                buffer, type == IndexType::uint16 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT, offset);
        });
    }

    void draw(const Draw& draw) override {
        commands().add([draw](NativeContext& context) {
            context.DrawInstanced(to_uint(draw.count), to_uint(draw.instances), to_uint(draw.first),
                                  to_uint(draw.first_instance));
        });
    }

    void draw_indexed(const Draw& draw) override {
        commands().add([draw](NativeContext& context) {
            context.DrawIndexedInstanced(to_uint(draw.count), to_uint(draw.instances), to_uint(draw.first),
                                         draw.base_vertex, to_uint(draw.first_instance));
        });
    }

    Serial submit() override { return queue_.submit(); }

    void present(SwapChainObject& swap_chain, TextureObject& picture) override {
        static_cast<D3dSwapChain&>(swap_chain).present(D3dTexture::of(picture));
    }

    void read_buffer(BufferObject& buffer, std::span<std::byte> bytes) override {
        D3dBuffer::of(buffer).read(bytes);
    }

    void read_texture(TextureObject& texture, std::span<std::byte> texels) override {
        d3d11::read_texture(queue_, D3dTexture::of(texture), texels);
    }

    Serial finished(Serial at_least) override { return queue_.finished(at_least); }

private:
    struct Stream {
        ID3D11Buffer* buffer = nullptr;
        UINT offset = 0;
        UINT stride = 0;
    };

    CommandList& commands() { return queue_.commands(); }

    void bind_stream(int index) {
        streams_[index].stride = *pipeline_->stride(index);
        commands().add([index, stream = streams_[index]](NativeContext& context) {
            context.IASetVertexBuffers(to_uint(index), 1, &stream.buffer, &stream.stride, &stream.offset);
        });
    }

    /// So what was written can next be read, and the other way round.
    void unbind_all() {
        commands().add([](NativeContext& context) { context.ClearState(); });
        streams_ = {};
    }

    NativeDevice device_;
    Queue queue_;
    ShaderPool shaders_{device_};
    D3dPipeline* pipeline_ = nullptr;
    DynamicState dynamic_;
    std::array<Stream, max_vertex_streams> streams_;
};

void D3dDriver::begin_pass(const PassDesc& pass) {
    std::array<ID3D11RenderTargetView*, max_color_targets> colors{};
    std::ranges::transform(pass.colors, colors.begin(), [&](const PassAttachment& color) {
        return D3dTexture::of(*color.texture)
            .color_view(color.mip, color.layer, pass.layers, pass.srgb_write);
    });
    ID3D11DepthStencilView* depth = nullptr;
    UINT depth_clears = 0;
    if (pass.depth.texture != nullptr) {
        D3dTexture& texture = D3dTexture::of(*pass.depth.texture);
        depth = texture.depth_view(pass.depth.mip, pass.depth.layer, pass.layers);
        depth_clears =
            (pass.clear.depth ? D3D11_CLEAR_DEPTH : 0) |
            (pass.clear.stencil && format_info(texture.desc().format).stencil ? D3D11_CLEAR_STENCIL : 0);
    }
    commands().add([=, count = to_uint(pass.colors.size()), clear = pass.clear](NativeContext& context) {
        for (UINT i = 0; i < count && clear.color; ++i) {
            const auto [r, g, b, a] = *clear.color;
            context.ClearRenderTargetView(colors[i], std::array{r, g, b, a}.data());
        }
        if (depth_clears != 0) {
            context.ClearDepthStencilView(depth, depth_clears, clear.depth.value_or(1),
                                          clear.stencil.value_or(0));
        }
        context.OMSetRenderTargets(count, colors.data(), depth);
    });
}

/// Makes a device on each adapter, since only a device can tell what its adapter does.
class D3dFactory final : public DriverFactory {
public:
    D3dFactory(const std::vector<ComPtr<IDXGIAdapter1>>& adapters, bool validation, Log log)
        : log_(std::move(log)) {
        for (const ComPtr<IDXGIAdapter1>& adapter : adapters) {
            devices_.emplace_back(adapter.Get(), validation);
        }
    }

    std::vector<AdapterInfo> adapters() const override {
        std::vector<AdapterInfo> infos(devices_.size());
        std::ranges::transform(devices_, infos.begin(), &NativeDevice::info);
        return infos;
    }

    std::unique_ptr<Driver> make_driver(std::size_t adapter) const override {
        return std::make_unique<D3dDriver>(devices_.at(adapter), log_);
    }

private:
    Log log_;
    std::vector<NativeDevice> devices_;
};

} // namespace

} // namespace southpaw::gpu::d3d11

namespace southpaw::gpu {

std::unique_ptr<DriverFactory> start_d3d11(bool validation, const Log& log) {
    return std::make_unique<d3d11::D3dFactory>(d3d11::hardware_adapters(), validation, log);
}

std::unique_ptr<DriverFactory> start_warp(bool validation, const Log& log) {
    return std::make_unique<d3d11::D3dFactory>(std::vector<d3d11::ComPtr<IDXGIAdapter1>>(1), validation, log);
}

} // namespace southpaw::gpu
