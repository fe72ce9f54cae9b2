#include "gpu/link.hpp"

#include "core/misuse.hpp"

#include <algorithm>

namespace southpaw::gpu {

namespace {

template <class Element>
bool same_semantic(const Element& a, const SignatureElement& b) {
    return a.index == b.index && a.semantic == b.semantic;
}

LinkedAttribute find_attribute(const SignatureElement& input, const ShaderCode& shader,
                               std::span<const VertexStream> streams, const AdapterInfo& adapter) {
    for (std::size_t stream = 0; stream < streams.size(); ++stream) {
        for (const VertexAttribute& attribute : streams[stream].attributes) {
            if (!same_semantic(attribute, input)) {
                continue;
            }
            const FormatInfo& format = format_info(attribute.format);
            if (format.kind != input.kind) {
                misuse("{} reads {}{} as {}, but the vertex layout stores it as {}", shader.name,
                       input.semantic, input.index, number_kind_name(input.kind), format.name);
            }
            if (!adapter.support(attribute.format).vertex) {
                misuse("{} cannot read vertex attributes of format {}", adapter.name, format.name);
            }
            return {&attribute, static_cast<int>(stream)};
        }
    }
    misuse("{} reads {}{}, which the vertex layout does not have", shader.name, input.semantic, input.index);
}

void link_stages(LinkedStage& writer, LinkedStage& reader) {
    const std::vector<SignatureElement>& outputs = writer.code->outputs;
    for (const SignatureElement& input : reader.code->inputs) {
        const auto output = std::ranges::find_if(
            outputs, [&](const SignatureElement& other) { return same_semantic(other, input); });
        std::optional<int>& source = reader.input_sources.emplace_back();
        if (output == outputs.end()) {
            if (!reader.code->direct3d9) {
                misuse("{} reads {}{}, which {} does not write", reader.code->name, input.semantic,
                       input.index, writer.code->name);
            }
        } else if (output->kind != input.kind) {
            misuse("{} reads {}{} as {}, but {} writes it as {}", reader.code->name, input.semantic,
                   input.index, number_kind_name(input.kind), writer.code->name,
                   number_kind_name(output->kind));
        } else {
            source = static_cast<int>(output - outputs.begin());
            writer.output_is_read[*source] = true;
        }
    }
}

bool uses_second_source(const TargetBlend& blend) {
    return blend.enabled && std::max({blend.color.src, blend.color.dest, blend.alpha.src,
                                      blend.alpha.dest}) >= BlendFactor::src1_color;
}

/// A target that the pixel shader does not write keeps its content, so it is masked off.
void link_targets(PipelineDesc& desc, const AdapterInfo& adapter) {
    std::array<TargetBlend, max_color_targets> written{};
    written.fill({.write_mask = 0});

    LinkedStage& last = desc.stages.back();
    last.dual_source = desc.targets.color_count > 0 && uses_second_source(desc.state.blend.targets[0]);
    if (std::ranges::any_of(std::span(desc.state.blend.targets).first(desc.targets.color_count),
                            uses_second_source)) {
        const auto writes = [&](int target) {
            return std::ranges::count(last.code->outputs, target, &SignatureElement::index) > 0;
        };
        if (desc.targets.color_count != 1 || last.code->stage != ShaderStage::pixel || !writes(0) ||
            !writes(1)) {
            misuse("the src1 blend factors need just one target, and a pixel shader with two outputs");
        }
    }
    for (std::size_t i = 0; last.code->stage == ShaderStage::pixel && i < last.code->outputs.size(); ++i) {
        const SignatureElement& output = last.code->outputs[i];
        if (output.index >= desc.targets.color_count) {
            last.output_is_read[i] = output.index == 0 ? desc.state.blend.alpha_to_coverage
                                                       : output.index == 1 && last.dual_source;
            continue;
        }
        const Format format = desc.targets.colors[output.index];
        if (format_info(format).kind != output.kind) {
            misuse("{} writes {} to target {}, which is {}", last.code->name, number_kind_name(output.kind),
                   output.index, format_info(format).name);
        }
        written[output.index] = desc.state.blend.targets[output.index];
        if (written[output.index].enabled && !adapter.support(format).blend) {
            misuse("{} cannot blend into a target of format {}", adapter.name, format_info(format).name);
        }
        last.output_is_read[i] = true;
    }
    desc.state.blend.targets = written;
}

InputPrimitive primitive_of(Topology topology) {
    using enum InputPrimitive;
    constexpr std::array primitives{
        point,    line,           line,           triangle,           triangle,
        triangle, line_adjacency, line_adjacency, triangle_adjacency, triangle_adjacency};
    return primitives[static_cast<int>(topology)];
}

} // namespace

std::string_view number_kind_name(NumberKind kind) {
    constexpr std::array<std::string_view, 3> names{"float", "int", "uint"};
    return names[static_cast<int>(kind)];
}

void check_form(const ShaderCode& shader, const AdapterInfo& adapter) {
    const bool is_vulkan = adapter.backend == Backend::vulkan;
    if ((is_vulkan ? shader.spirv : shader.dxbc).empty()) {
        misuse("the shader '{}' has no {}, which the {} back end needs", printable(shader.name),
               is_vulkan ? "SPIR-V" : "DXBC", backend_name(adapter.backend));
    }
}

PipelineDesc link_pipeline(const PipelineKey& key, const AdapterInfo& adapter) {
    PipelineDesc desc{.streams = key.layout.streams(),
                      .topology = key.topology,
                      .state = key.state,
                      .targets = key.targets};
    for (const ShaderCode* code : key.shaders) {
        if (code != nullptr) {
            check_form(*code, adapter); // A reset may have changed the back end.
            desc.stages.push_back({.code = code, .output_is_read = std::vector<bool>(code->outputs.size())});
        }
    }
    if (key.shader(ShaderStage::compute) != nullptr) {
        return desc;
    }

    const ShaderCode* vertex = key.shader(ShaderStage::vertex);
    if (vertex == nullptr) {
        misuse("a draw needs a vertex shader");
    }
    if (std::ssize(vertex->inputs) > adapter.limits.vertex_attributes) {
        misuse("{} has {} inputs; the adapter's limit is {}", vertex->name, vertex->inputs.size(),
               adapter.limits.vertex_attributes);
    }
    if (const ShaderCode* geometry = key.shader(ShaderStage::geometry);
        geometry != nullptr && geometry->input_primitive != primitive_of(key.topology)) {
        misuse("{} takes another kind of primitive than the topology makes", geometry->name);
    }

    for (const SignatureElement& input : vertex->inputs) {
        desc.attributes.push_back(find_attribute(input, *vertex, desc.streams, adapter));
    }
    for (std::size_t i = 1; i < desc.stages.size(); ++i) {
        link_stages(desc.stages[i - 1], desc.stages[i]);
    }
    link_targets(desc, adapter);
    return desc;
}

} // namespace southpaw::gpu
