#include "gpu/vulkan/pipeline.hpp"

#include "gpu/vulkan/formats.hpp"
#include "gpu/vulkan/pipeline_limits.hpp"
#include "gpu/vulkan/spirv_link.hpp"

#include <algorithm>
#include <bit>

namespace southpaw::gpu::vulkan {

namespace {

VkBlendFactor to_vulkan(BlendFactor factor) {
    switch (factor) {
    case BlendFactor::zero: break;
    case BlendFactor::one: return VK_BLEND_FACTOR_ONE;
    case BlendFactor::src_color: return VK_BLEND_FACTOR_SRC_COLOR;
    case BlendFactor::inv_src_color: return VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR;
    case BlendFactor::src_alpha: return VK_BLEND_FACTOR_SRC_ALPHA;
    case BlendFactor::inv_src_alpha: return VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    case BlendFactor::dest_alpha: return VK_BLEND_FACTOR_DST_ALPHA;
    case BlendFactor::inv_dest_alpha: return VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA;
    case BlendFactor::dest_color: return VK_BLEND_FACTOR_DST_COLOR;
    case BlendFactor::inv_dest_color: return VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR;
    case BlendFactor::src_alpha_saturate: return VK_BLEND_FACTOR_SRC_ALPHA_SATURATE;
    case BlendFactor::constant: return VK_BLEND_FACTOR_CONSTANT_COLOR;
    case BlendFactor::inv_constant: return VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR;
    case BlendFactor::src1_color: return VK_BLEND_FACTOR_SRC1_COLOR;
    case BlendFactor::inv_src1_color: return VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR;
    case BlendFactor::src1_alpha: return VK_BLEND_FACTOR_SRC1_ALPHA;
    case BlendFactor::inv_src1_alpha: return VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA;
    }
    return VK_BLEND_FACTOR_ZERO;
}

VkPrimitiveTopology to_vulkan(Topology topology) {
    constexpr std::array topologies{VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
                                    VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                    VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
                                    VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                    VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                    VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN,
                                    VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY,
                                    VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY,
                                    VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY,
                                    VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY};
    return topologies[static_cast<int>(topology)];
}

/// As in Direct3D 11, the greatest index cuts a strip.
VkPipelineInputAssemblyStateCreateInfo assembly_state(Topology topology) {
    using enum Topology;
    const bool is_strip = topology == line_strip || topology == triangle_strip ||
                          topology == line_strip_adjacency || topology == triangle_strip_adjacency;
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = to_vulkan(topology),
            .primitiveRestartEnable = flag(is_strip)};
}

VkPipelineRasterizationStateCreateInfo raster_state(const RasterState& raster) {
    constexpr std::array fills{VK_POLYGON_MODE_POINT, VK_POLYGON_MODE_LINE, VK_POLYGON_MODE_FILL};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .depthClampEnable = flag(!raster.depth_clip),
            .polygonMode = fills.at(from_zero<std::size_t>(raster.fill)),
            .cullMode = from_zero<VkCullModeFlags>(raster.cull),
            .frontFace =
                raster.front_counter_clockwise ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE,
            .depthBiasEnable = flag(raster.depth_bias != 0 || raster.slope_scaled_depth_bias != 0),
            .depthBiasConstantFactor = raster.depth_bias,
            .depthBiasClamp = raster.depth_bias_clamp,
            .depthBiasSlopeFactor = raster.slope_scaled_depth_bias,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const DepthState& depth,
                                                          const StencilState& stencil) {
    const auto face_state = [&](const StencilFace& face) {
        return VkStencilOpState{.failOp = from_zero<VkStencilOp>(face.fail),
                                .passOp = from_zero<VkStencilOp>(face.pass),
                                .depthFailOp = from_zero<VkStencilOp>(face.depth_fail),
                                .compareOp = from_zero<VkCompareOp>(face.compare),
                                .compareMask = stencil.read_mask,
                                .writeMask = stencil.write_mask};
    };
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = flag(depth.test),
            .depthWriteEnable = flag(depth.write),
            .depthCompareOp = from_zero<VkCompareOp>(depth.compare),
            .stencilTestEnable = flag(stencil.test),
            .front = face_state(stencil.front),
            .back = face_state(stencil.back)};
}

VkPipelineColorBlendAttachmentState blend_state(const TargetBlend& blend) {
    return {.blendEnable = flag(blend.enabled),
            .srcColorBlendFactor = to_vulkan(blend.color.src),
            .dstColorBlendFactor = to_vulkan(blend.color.dest),
            .colorBlendOp = from_zero<VkBlendOp>(blend.color.op),
            .srcAlphaBlendFactor = to_vulkan(blend.alpha.src),
            .dstAlphaBlendFactor = to_vulkan(blend.alpha.dest),
            .alphaBlendOp = from_zero<VkBlendOp>(blend.alpha.op),
            .colorWriteMask = blend.write_mask & 0xFU};
}

struct VertexInput {
    explicit VertexInput(const PipelineDesc& desc) {
        for (std::size_t i = 0; i < desc.attributes.size(); ++i) {
            const auto [attribute, stream] = desc.attributes[i];
            const auto binding = static_cast<std::uint32_t>(stream);
            attributes.push_back({desc.stages[0].code->inputs[i].location, binding,
                                  vulkan::to_vulkan(attribute->format), attribute->offset});
            if (std::ranges::find(bindings, binding, &VkVertexInputBindingDescription::binding) ==
                bindings.end()) {
                bindings.push_back({binding, static_cast<std::uint32_t>(desc.streams[stream].stride),
                                    desc.streams[stream].per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE
                                                                      : VK_VERTEX_INPUT_RATE_VERTEX});
            }
        }
    }

    VkPipelineVertexInputStateCreateInfo state() const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                .vertexBindingDescriptionCount = count_of(bindings),
                .pVertexBindingDescriptions = bindings.data(),
                .vertexAttributeDescriptionCount = count_of(attributes),
                .pVertexAttributeDescriptions = attributes.data()};
    }

    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
};

struct Stages {
    Stages(const LogicalDevice& device, std::span<const LinkedStage> linked) {
        const ShaderCode* earlier = nullptr;
        std::uint32_t first_binding = 0;
        for (const LinkedStage& stage : linked) {
            const std::vector<std::uint32_t> spirv = link_spirv(stage, earlier, first_binding);
            modules.push_back(create(device.handle, device.api.vkCreateShaderModule,
                                     device.api.vkDestroyShaderModule,
                                     {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = std::span(spirv).size_bytes(),
                                      .pCode = spirv.data()},
                                     "load " + stage.code->name));
            infos.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                             .stage = vulkan::to_vulkan(stage.code->stage),
                             .module = modules.back(),
                             .pName = "main"});
            earlier = stage.code;
            first_binding += count_of(stage.code->slots);
        }
    }

    std::vector<Owned<VkShaderModule>> modules;
    std::vector<VkPipelineShaderStageCreateInfo> infos;
};

VkResult make_graphics(const LogicalDevice& device, VkPipelineCache cache, const PipelineDesc& desc,
                       const Stages& stages, VkPipelineLayout layout, VkPipeline* pipeline) {
    const TargetFormats& targets = desc.targets;
    std::vector<VkFormat> color_formats;
    std::vector<VkPipelineColorBlendAttachmentState> blends;
    for (int i = 0; i < targets.color_count; ++i) {
        color_formats.push_back(device.physical.format_for(targets.colors[i]));
        blends.push_back(blend_state(desc.state.blend.targets[i]));
    }
    const VkFormat depth_format = device.physical.format_for(targets.depth);
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = count_of(color_formats),
        .pColorAttachmentFormats = color_formats.data(),
        .depthAttachmentFormat = depth_format,
        .stencilAttachmentFormat = format_info(targets.depth).stencil ? depth_format : VK_FORMAT_UNDEFINED};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = count_of(blends),
        .pAttachments = blends.data()};
    const std::array sample_mask{desc.state.blend.sample_mask, ~0U};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(targets.samples),
        .pSampleMask = sample_mask.data(),
        .alphaToCoverageEnable = flag(desc.state.blend.alpha_to_coverage)};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                        VK_DYNAMIC_STATE_BLEND_CONSTANTS, VK_DYNAMIC_STATE_STENCIL_REFERENCE};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType =
                                                       VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = count_of(dynamic_states),
                                                   .pDynamicStates = dynamic_states.data()};
    const VertexInput input(desc);
    const auto vertex = input.state();
    const auto assembly = assembly_state(desc.topology);
    const auto raster = raster_state(desc.state.raster);
    const auto depth_stencil = depth_stencil_state(desc.state.depth, desc.state.stencil);
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = count_of(stages.infos),
                                            .pStages = stages.infos.data(),
                                            .pVertexInputState = &vertex,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depth_stencil,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout};
    return device.api.vkCreateGraphicsPipelines(device.handle, cache, 1, &info, nullptr, pipeline);
}

} // namespace

VulkanPipeline::VulkanPipeline(const LogicalDevice& device, VkPipelineCache cache, const PipelineDesc& desc)
    : descriptors_(device, within_limits(desc, device.physical).stages) {
    const Stages stages(device, desc.stages);
    const std::string action = "make a pipeline for " + desc.stages.back().code->name;
    VkPipeline pipeline{};
    if (descriptors_.bind_point() == VK_PIPELINE_BIND_POINT_COMPUTE) {
        const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                               .stage = stages.infos[0],
                                               .layout = descriptors_.pipeline_layout()};
        check(device.api.vkCreateComputePipelines(device.handle, cache, 1, &info, nullptr, &pipeline),
              action);
    } else {
        check(make_graphics(device, cache, desc, stages, descriptors_.pipeline_layout(), &pipeline), action);
    }
    handle_ = {device.handle, pipeline, device.api.vkDestroyPipeline};
    device.name_object(VK_OBJECT_TYPE_PIPELINE, std::bit_cast<std::uint64_t>(pipeline),
                       desc.stages.back().code->name);
}

} // namespace southpaw::gpu::vulkan
