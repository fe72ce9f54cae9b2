// The limit: a record for each object, written straight into mapped memory, and one draw.

#include "engine.hpp"
#include "peers/bare_device.hpp"

#include <southpaw/gpu/buffer.hpp>

namespace southpaw::bench {

namespace {

constexpr VkFormat bare_color_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkFormat bare_depth_format = VK_FORMAT_D32_SFLOAT;
constexpr VkRect2D whole_picture{{0, 0}, {picture_size.width, picture_size.height}};

struct BareRecipe {
    bool solid = false; ///< With vertices and depth, and not blended.
    std::vector<std::uint32_t> vertex_code;
    std::span<const Image> textures;
    std::size_t record_bytes = 0; ///< Of a frame.
};

class BareEngine : public Engine {
public:
    std::string adapter() const override { return device.properties.deviceName; }

    void draw_frame(int frame) override {
        const Flight& flight = flights_[++frames_ % flights_.size()];
        require_vulkan(vkWaitForFences(device.handle, 1, &flight.done, VK_TRUE, UINT64_MAX));
        require_vulkan(vkResetFences(device.handle, 1, &flight.done));
        device.record_and_submit(flight.commands, flight.done, [&](VkCommandBuffer commands) {
            vkCmdResetQueryPool(commands, timestamps_, 0, 2);
            vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_, 0);
            begin_pass(commands);
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &flight.set, 0,
                                    nullptr);
            draw_objects(frame, flight.records.memory, commands);
            vkCmdEndRendering(commands);
            vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_, 1);
        });
    }

    void drain() override { require_vulkan(vkDeviceWaitIdle(device.handle)); }
    std::optional<Image> picture() override { return device.read(color_.handle, picture_size); }
    std::optional<std::uint64_t> draws() const override { return frames_; }

    std::optional<double> gpu_ms(int frame) override {
        draw_frame(frame);
        drain();
        std::array<std::uint64_t, 2> ticks{};
        require_vulkan(vkGetQueryPoolResults(device.handle, timestamps_, 0, 2, sizeof(ticks), ticks.data(),
                                             sizeof(ticks[0]), VK_QUERY_RESULT_64_BIT));
        return static_cast<double>(ticks[1] - ticks[0]) * device.properties.limits.timestampPeriod / 1e6;
    }

protected:
    explicit BareEngine(const BareRecipe& recipe) {
        if (recipe.solid) {
            depth_ = device.make_texture(picture_size, 1, bare_depth_format,
                                         VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        }
        make_layout();
        make_pipeline(recipe);
        make_flights(recipe);
    }

    virtual void draw_objects(int frame, std::byte* records, VkCommandBuffer commands) = 0;

    template <class Constants>
    void push(VkCommandBuffer commands, const Constants& constants) {
        vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(constants), &constants);
    }

    BareDevice device;

private:
    struct Flight {
        VkCommandBuffer commands;
        VkFence done;
        BareDevice::Buffer records;
        VkDescriptorSet set;
    };

    void make_layout() {
        const std::array<VkDescriptorSetLayoutBinding, 2> bindings{
            {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT},
             {1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT}}};
        set_layout_ = device.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                  {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                   .bindingCount = 2,
                                   .pBindings = bindings.data()});
        const VkPushConstantRange constants{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Matrix)};
        layout_ = device.make(
            vkCreatePipelineLayout, vkDestroyPipelineLayout,
            {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout_, 1, &constants});
    }

    VkPipelineShaderStageCreateInfo make_stage(VkShaderStageFlagBits stage,
                                               const std::vector<std::uint32_t>& code) {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = stage,
                .module = device.make(vkCreateShaderModule, vkDestroyShaderModule,
                                      {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = bytes_of(code).size(),
                                       .pCode = code.data()}),
                .pName = "main"};
    }

    void make_pipeline(const BareRecipe& recipe) {
        const std::uint32_t solid = recipe.solid ? 1 : 0;
        const std::vector<std::uint32_t> fragment_code{
#include "bare.frag.inc"
        };
        const std::array stages{make_stage(VK_SHADER_STAGE_VERTEX_BIT, recipe.vertex_code),
                                make_stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code)};
        const VkVertexInputBindingDescription stream{0, sizeof(PlainVertex), VK_VERTEX_INPUT_RATE_VERTEX};
        const std::array<VkVertexInputAttributeDescription, 2> attributes{
            {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, 0}, {1, 0, VK_FORMAT_R32G32_SFLOAT, sizeof(Vec3)}}};
        const VkPipelineVertexInputStateCreateInfo input{
            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            nullptr,
            0,
            solid,
            &stream,
            2 * solid,
            attributes.data()};
        const VkPipelineInputAssemblyStateCreateInfo assembly{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        const VkViewport viewport{0, 0, picture_size.width, picture_size.height, 0, 1};
        const VkPipelineViewportStateCreateInfo view{VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                     nullptr,
                                                     0,
                                                     1,
                                                     &viewport,
                                                     1,
                                                     &whole_picture};
        const VkPipelineRasterizationStateCreateInfo raster{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .cullMode = VK_CULL_MODE_BACK_BIT,
            .frontFace = VK_FRONT_FACE_CLOCKWISE,
            .lineWidth = 1};
        const VkPipelineMultisampleStateCreateInfo samples{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
        const VkPipelineDepthStencilStateCreateInfo depth{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = solid,
            .depthWriteEnable = solid,
            .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
        const VkPipelineColorBlendAttachmentState over{1 - solid,
                                                       VK_BLEND_FACTOR_SRC_ALPHA,
                                                       VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                       VK_BLEND_OP_ADD,
                                                       VK_BLEND_FACTOR_ONE,
                                                       VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                       VK_BLEND_OP_ADD,
                                                       0xF};
        const VkPipelineColorBlendStateCreateInfo blend{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = 1,
            .pAttachments = &over};
        const VkPipelineRenderingCreateInfo formats{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .colorAttachmentCount = 1,
            .pColorAttachmentFormats = &bare_color_format,
            .depthAttachmentFormat = recipe.solid ? bare_depth_format : VK_FORMAT_UNDEFINED};
        const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                .pNext = &formats,
                                                .stageCount = 2,
                                                .pStages = stages.data(),
                                                .pVertexInputState = &input,
                                                .pInputAssemblyState = &assembly,
                                                .pViewportState = &view,
                                                .pRasterizationState = &raster,
                                                .pMultisampleState = &samples,
                                                .pDepthStencilState = &depth,
                                                .pColorBlendState = &blend,
                                                .layout = layout_};
        require_vulkan(
            vkCreateGraphicsPipelines(device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
        device.own(pipeline_, vkDestroyPipeline);
    }

    void make_flights(const BareRecipe& recipe) {
        const VkSamplerAddressMode edge =
            recipe.solid ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
        const VkDescriptorImageInfo pictures{device.make(vkCreateSampler, vkDestroySampler,
                                                         {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                                          .magFilter = VK_FILTER_LINEAR,
                                                          .minFilter = VK_FILTER_LINEAR,
                                                          .addressModeU = edge,
                                                          .addressModeV = edge}),
                                             device.upload(recipe.textures).view,
                                             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        const std::array<VkDescriptorPoolSize, 2> sizes{
            {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1}}};
        for (Flight& flight : flights_) {
            flight.commands = device.make_commands();
            flight.done =
                device.make(vkCreateFence, vkDestroyFence,
                            {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
            flight.records = device.make_buffer(recipe.record_bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
            VkDescriptorPool pool =
                device.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                            {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 2, sizes.data()});
            const VkDescriptorSetAllocateInfo wanted{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                                     pool, 1, &set_layout_};
            require_vulkan(vkAllocateDescriptorSets(device.handle, &wanted, &flight.set));
            const VkDescriptorBufferInfo records{flight.records.handle, 0, VK_WHOLE_SIZE};
            for (std::uint32_t binding = 0; binding < sizes.size(); ++binding) {
                const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                 .dstSet = flight.set,
                                                 .dstBinding = binding,
                                                 .descriptorCount = 1,
                                                 .descriptorType = sizes[binding].type,
                                                 .pImageInfo = &pictures,
                                                 .pBufferInfo = &records};
                vkUpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
            }
        }
    }

    void begin_pass(VkCommandBuffer commands) {
        const auto cleared = [&](const BareDevice::Texture& target, VkImageLayout layout,
                                 VkClearValue value) {
            BareDevice::change_layout(commands, target.handle, VK_IMAGE_LAYOUT_UNDEFINED, layout);
            return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = target.view,
                                             .imageLayout = layout,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .clearValue = value};
        };
        const VkRenderingAttachmentInfo color =
            cleared(color_, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                    {.color = {{background_color.r, background_color.g, background_color.b, 1}}});
        const VkRenderingAttachmentInfo depth =
            depth_
                ? cleared(*depth_, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, {.depthStencil = {1, 0}})
                : color;
        const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = whole_picture,
                                   .layerCount = 1,
                                   .colorAttachmentCount = 1,
                                   .pColorAttachments = &color,
                                   .pDepthAttachment = depth_ ? &depth : nullptr};
        vkCmdBeginRendering(commands, &pass);
    }

    BareDevice::Texture color_ =
        device.make_texture(picture_size, 1, bare_color_format,
                            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    std::optional<BareDevice::Texture> depth_;
    VkQueryPool timestamps_ = device.make(vkCreateQueryPool, vkDestroyQueryPool,
                                          {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount = 2});
    VkDescriptorSetLayout set_layout_{};
    VkPipelineLayout layout_{};
    VkPipeline pipeline_{};
    std::array<Flight, 2> flights_{};
    std::uint64_t frames_ = 0;
};

/// The textures are the layers of one array, and the vertex shader builds the corners.
class BareFlat final : public BareEngine {
public:
    explicit BareFlat(const FlatScene& input)
        : BareEngine({.vertex_code = vertex_code(),
                      .textures = input.textures,
                      .record_bytes = most_records(input) * sizeof(Record)}),
          input_(input) {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t first = 0; first < 4 * most_records(input); first += 4) {
            indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
        }
        indices_ = device.make_buffer(bytes_of(indices), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    }

    void paint(const FlatScene::Sprite& sprite) {
        *next_++ = {
            sprite.center, sprite.rotation, sprite.tint, 0, pair_of(input_.recipe.side, input_.recipe.side),
            sprite.texture};
    }

    void paint(const FlatScene::Label& label) {
        input_.place_glyphs(label, [&](Rect cell, Vec2 corner) {
            *next_++ = {corner + Vec2(cell.width, cell.height) / 2.0F, 0, label.color,
                        pair_of(cell.x, cell.y), pair_of(cell.width, cell.height)};
        });
    }

private:
    struct Record {
        Vec2 center;
        float rotation;
        Rgba8 tint;
        int source_start;
        int source_size;
        int layer = 0;
        int unused = 0;
    };

    static int pair_of(int low, int high) { return low | high << 16; }

    static std::size_t most_records(const FlatScene& input) {
        return input.sprites.size() + input.labels.size() * FlatScene::label_length;
    }

    static std::vector<std::uint32_t> vertex_code() {
        return {
#include "bare_sprite.vert.inc"
        };
    }

    void draw_objects(int frame, std::byte* records, VkCommandBuffer commands) override {
        auto* const first = reinterpret_cast<Record*>(records);
        next_ = first;
        input_.paint_apart(frame, *this);
        const Size texture = input_.textures[0].size();
        push(commands,
             Vec4(2, 2, 1, 1) / Vec4(picture_size.width, picture_size.height, texture.width, texture.height));
        vkCmdBindIndexBuffer(commands, indices_.handle, 0, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(commands, static_cast<std::uint32_t>(next_ - first) * 6, 1, 0, 0, 0);
    }

    const FlatScene& input_;
    BareDevice::Buffer indices_{};
    Record* next_ = nullptr;
};

class BareMeshes final : public BareEngine {
public:
    explicit BareMeshes(const MeshScene& input)
        : BareEngine({.solid = true,
                      .vertex_code = vertex_code(),
                      .textures = input.textures,
                      .record_bytes = input.objects.size() * sizeof(Matrix)}),
          input_(input) {}

private:
    static std::vector<std::uint32_t> vertex_code() {
        return {
#include "bare_mesh.vert.inc"
        };
    }

    void draw_objects(int frame, std::byte* records, VkCommandBuffer commands) override {
        auto* next = reinterpret_cast<Matrix*>(records);
        for (const auto& [world, color, kind] : input_.objects.in_frame(frame)) {
            Matrix record = world.transposed();
            record[3] = {color.r, color.g, color.b, color.a};
            *next++ = record;
        }
        push(commands, input_.view_projection() * Matrix::scaling({1, -1, 1}));
        const VkDeviceSize start = 0;
        vkCmdBindVertexBuffers(commands, 0, 1, &vertices_.handle, &start);
        vkCmdBindIndexBuffer(commands, indices_.handle, 0, VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(commands, static_cast<std::uint32_t>(input_.meshes[0].indices.size()),
                         static_cast<std::uint32_t>(input_.objects.size()), 0, 0, 0);
    }

    const MeshScene& input_;
    BareDevice::Buffer vertices_ =
        device.make_buffer(bytes_of(plain_vertices(input_.meshes[0])), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    BareDevice::Buffer indices_ =
        device.make_buffer(bytes_of(short_indices(input_.meshes[0])), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
};

std::unique_ptr<Engine> bare_flat(const FlatScene& scene) {
    return scene.recipe.boxes ? nullptr : start<BareFlat>(scene);
}

std::unique_ptr<Engine> bare_meshes(const MeshScene& scene) {
    return scene.kinds.size() > 1 || scene.recipe.transparent ? nullptr : start<BareMeshes>(scene);
}

} // namespace

Player bare_vulkan_player() {
    return {.name = "bare-vulkan", .flat = bare_flat, .meshes = bare_meshes};
}

} // namespace southpaw::bench
