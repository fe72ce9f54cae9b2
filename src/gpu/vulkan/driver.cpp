#include "gpu/vulkan/barriers.hpp"
#include "gpu/vulkan/formats.hpp"
#include "gpu/vulkan/pipeline.hpp"
#include "gpu/vulkan/pipeline_cache.hpp"
#include "gpu/vulkan/sampler.hpp"
#include "gpu/vulkan/swap_chain.hpp"
#include "gpu/vulkan/timer.hpp"
#include "gpu/vulkan/transfer.hpp"

#include <algorithm>

namespace southpaw::gpu::vulkan {

namespace {

VkClearColorValue clear_value(Color color, Format format) {
    const NumberKind kind = format_info(format).kind;
    if (kind == NumberKind::floating) {
        return {.float32 = {color.r, color.g, color.b, color.a}};
    }
    const auto whole = [](float channel) {
        return static_cast<std::int32_t>(static_cast<std::int64_t>(channel));
    };
    return {.int32 = {whole(color.r), whole(color.g), whole(color.b), whole(color.a)}};
}

class VulkanDriver final : public Driver {
public:
    VulkanDriver(std::shared_ptr<const Instance> instance, const PhysicalDevice& physical,
                 const std::filesystem::path& cache_folder)
        : device_(std::move(instance), physical), cache_(device_, cache_folder) {}

    const AdapterInfo& adapter() const override { return device_.physical.info; }

    std::unique_ptr<BufferObject> make_buffer(std::size_t size, const BufferOptions& options) override {
        return std::make_unique<VulkanBuffer>(device_, memory_, size, MemoryUse::buffer, options);
    }

    std::unique_ptr<BufferObject> make_transient_buffer(std::size_t size, BufferUse use) override {
        return std::make_unique<VulkanBuffer>(device_, memory_, size, MemoryUse::transient,
                                              BufferOptions{.use = use});
    }

    std::unique_ptr<SamplerObject> make_sampler(const SamplerState& state) override {
        return std::make_unique<VulkanSampler>(device_, state);
    }

    std::unique_ptr<PipelineObject> make_pipeline(const PipelineDesc& desc) override {
        return std::make_unique<VulkanPipeline>(device_, cache_.handle(), desc);
    }

    std::unique_ptr<SwapChainObject> make_swap_chain(const NativeWindow& window,
                                                     const SwapChainDesc& desc) override {
        return std::make_unique<VulkanSwapChain>(device_, queue_, window, desc);
    }

    std::unique_ptr<TextureObject> make_texture(const ImageDesc& desc, const TextureOptions& options,
                                                std::span<const std::byte> texels) override {
        auto texture = std::make_unique<VulkanTexture>(device_, memory_, desc, options);
        initialise_texture(queue_, *texture, texels);
        return texture;
    }

    void write_buffer(BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
        copy_buffer(queue_, queue_.stage(bytes), {VulkanBuffer::of(buffer).handle(), offset}, bytes.size());
    }

    void write_texture(TextureObject& texture, const TextureRegion& region,
                       std::span<const std::byte> texels) override {
        vulkan::write_texture(queue_, VulkanTexture::of(texture), region, texels);
    }

    void generate_mips(TextureObject& texture) override {
        vulkan::generate_mips(queue_, VulkanTexture::of(texture));
    }

    void resolve(TextureObject& multisampled, TextureObject& plain) override {
        vulkan::resolve(queue_, VulkanTexture::of(multisampled), VulkanTexture::of(plain));
    }

    void dispatch(int x, int y, int z) override {
        api().vkCmdDispatch(commands(), x, y, z);
        full_barrier(queue_);
    }

    std::unique_ptr<TimerObject> make_timer() override { return std::make_unique<VulkanTimer>(device_); }
    void start_timer(TimerObject& timer) override { VulkanTimer::of(timer).start(queue_); }
    void stop_timer(TimerObject& timer) override { VulkanTimer::of(timer).stop(queue_); }
    double timer_milliseconds(TimerObject& timer) override { return VulkanTimer::of(timer).milliseconds(); }

    void begin_pass(const PassDesc& pass) override;

    void end_pass() override {
        api().vkCmdEndRendering(commands());
        pass_layouts_.reversed().record(queue_);
    }

    void set_pipeline(PipelineObject& pipeline) override {
        pipeline_ = &static_cast<VulkanPipeline&>(pipeline);
        api().vkCmdBindPipeline(commands(), pipeline_->descriptors().bind_point(), pipeline_->handle());
    }

    void set_bindings(std::span<const Binding> bindings, std::span<const std::uint32_t> changed) override {
        pipeline_->descriptors().bind(queue_, bindings, changed);
    }

    void set_dynamic_state(const DynamicState& state) override {
        // A negative height makes y point up in clip space, as it does in Direct3D.
        const auto [x, y, width, height, min_depth, max_depth] = state.viewport;
        const VkViewport viewport{x, y + height, width, -height, min_depth, max_depth};
        const VkRect2D scissor = to_vulkan(state.scissor);
        const auto [r, g, b, a] = state.blend_constant;
        api().vkCmdSetViewport(commands(), 0, 1, &viewport);
        api().vkCmdSetScissor(commands(), 0, 1, &scissor);
        api().vkCmdSetBlendConstants(commands(), std::array{r, g, b, a}.data());
        api().vkCmdSetStencilReference(commands(), VK_STENCIL_FACE_FRONT_AND_BACK, state.stencil_reference);
    }

    void set_vertices(int stream, const BufferRange& vertices) override {
        VkBuffer buffer = VulkanBuffer::of(*vertices.buffer).handle();
        const VkDeviceSize offset = vertices.offset;
        const VkDeviceSize size = vertices.size;
        api().vkCmdBindVertexBuffers2(commands(), stream, 1, &buffer, &offset, &size, nullptr);
    }

    void set_indices(const BufferRange& indices, IndexType type) override {
        api().vkCmdBindIndexBuffer(commands(), VulkanBuffer::of(*indices.buffer).handle(), indices.offset,
                                   type == IndexType::uint16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    }

    void draw(const Draw& draw) override {
        api().vkCmdDraw(commands(), draw.count, draw.instances, draw.first, draw.first_instance);
    }

    void draw_indexed(const Draw& draw) override {
        api().vkCmdDrawIndexed(commands(), draw.count, draw.instances, draw.first, draw.base_vertex,
                               draw.first_instance);
    }

    Serial submit() override { return queue_.submit(); }

    void present(SwapChainObject& swap_chain, TextureObject& picture) override {
        static_cast<VulkanSwapChain&>(swap_chain).present(VulkanTexture::of(picture));
    }

    void read_buffer(BufferObject& buffer, std::span<std::byte> bytes) override {
        read_back(bytes, [&](BufferPlace to) {
            copy_buffer(queue_, {VulkanBuffer::of(buffer).handle()}, to, bytes.size());
        });
    }

    void read_texture(TextureObject& texture, std::span<std::byte> texels) override {
        read_back(texels,
                  [&](BufferPlace to) { copy_texture_to_buffer(queue_, VulkanTexture::of(texture), to); });
    }

    Serial finished(Serial at_least) override { return queue_.finished(at_least); }

private:
    const VolkDeviceTable& api() const { return device_.api; }
    VkCommandBuffer commands() const { return queue_.commands(); }

    template <class Copy>
    void read_back(std::span<std::byte> bytes, Copy record_copy) {
        const Staging::Room landing = queue_.landing(bytes.size());
        record_copy(landing.place);
        queue_.finished(queue_.submit());
        std::copy_n(landing.memory, bytes.size(), bytes.begin());
    }

    LogicalDevice device_;
    PipelineCache cache_;
    MemoryPool memory_{device_};
    Queue queue_{device_, memory_};
    LayoutChanges pass_layouts_;
    VulkanPipeline* pipeline_ = nullptr;
};

void VulkanDriver::begin_pass(const PassDesc& pass) {
    pass_layouts_ = {};
    const auto attach = [&](const PassAttachment& attachment) {
        VulkanTexture& texture = VulkanTexture::of(*attachment.texture);
        pass_layouts_.leave_rest(texture, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
        return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = texture.attachment_view(attachment, pass),
                                         .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};
    };
    const auto format_of = [](const PassAttachment& attachment) {
        return VulkanTexture::of(*attachment.texture).desc().format;
    };
    const auto load = [](bool clears) {
        return clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
    };

    std::array<VkRenderingAttachmentInfo, max_color_targets> colors{};
    for (std::size_t i = 0; i < pass.colors.size(); ++i) {
        colors[i] = attach(pass.colors[i]);
        colors[i].loadOp = load(pass.clear.color.has_value());
        colors[i].clearValue.color =
            clear_value(pass.clear.color.value_or(Color{}), format_of(pass.colors[i]));
    }
    const bool has_depth = pass.depth.texture != nullptr;
    VkRenderingAttachmentInfo depth = has_depth ? attach(pass.depth) : VkRenderingAttachmentInfo{};
    depth.clearValue.depthStencil = {pass.clear.depth.value_or(1), pass.clear.stencil.value_or(0)};
    VkRenderingAttachmentInfo stencil = depth;
    depth.loadOp = load(pass.clear.depth.has_value());
    stencil.loadOp = load(pass.clear.stencil.has_value());

    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = to_vulkan(Rect{0, 0, pass.size.width, pass.size.height}),
        .layerCount = static_cast<std::uint32_t>(pass.layers),
        .colorAttachmentCount = count_of(pass.colors),
        .pColorAttachments = colors.data(),
        .pDepthAttachment = has_depth ? &depth : nullptr,
        .pStencilAttachment = has_depth && format_info(format_of(pass.depth)).stencil ? &stencil : nullptr};
    pass_layouts_.record(queue_);
    api().vkCmdBeginRendering(commands(), &info);
}

class VulkanFactory final : public DriverFactory {
public:
    VulkanFactory(bool validation, const Log& log, std::filesystem::path cache_folder)
        : instance_(std::make_shared<Instance>(validation, log)), cache_folder_(std::move(cache_folder)) {
        for (VkPhysicalDevice handle : enumerate<VkPhysicalDevice>(
                 "list the adapters", vkEnumeratePhysicalDevices, static_cast<VkInstance>(*instance_))) {
            physical_.emplace_back(handle);
        }
    }

    std::vector<AdapterInfo> adapters() const override {
        std::vector<AdapterInfo> infos(physical_.size());
        std::ranges::transform(physical_, infos.begin(), &PhysicalDevice::info);
        return infos;
    }

    std::unique_ptr<Driver> make_driver(std::size_t adapter) const override {
        return std::make_unique<VulkanDriver>(instance_, physical_.at(adapter), cache_folder_);
    }

private:
    std::shared_ptr<const Instance> instance_;
    std::filesystem::path cache_folder_;
    std::vector<PhysicalDevice> physical_;
};

} // namespace

} // namespace southpaw::gpu::vulkan

namespace southpaw::gpu {

std::unique_ptr<DriverFactory> start_vulkan(bool validation, const Log& log,
                                            const std::filesystem::path& cache_folder) {
    return std::make_unique<vulkan::VulkanFactory>(validation, log, cache_folder);
}

} // namespace southpaw::gpu
