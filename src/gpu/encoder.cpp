#include "gpu/encoder.hpp"

#include "core/misuse.hpp"
#include "gpu/device_core.hpp"
#include "gpu/fans.hpp"
#include "gpu/pixel_centres.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace southpaw::gpu {

namespace {

const ShaderCode* code_of(const DrawState& state, ShaderStage stage) {
    const ShaderResource* shader = Access::resource(state.shaders[static_cast<int>(stage)]);
    return shader != nullptr ? &shader->code : nullptr;
}

Format srgb_target_format(Format format) {
    return format == Format::rgba8   ? Format::rgba8_srgb
           : format == Format::bgra8 ? Format::bgra8_srgb
                                     : format;
}

PipelineKey graphics_key(const DrawState& state) {
    PipelineKey key{.shaders = {code_of(state, ShaderStage::vertex), code_of(state, ShaderStage::geometry),
                                code_of(state, ShaderStage::pixel)},
                    .layout = state.layout,
                    .topology =
                        state.topology == Topology::triangle_fan ? Topology::triangles : state.topology,
                    .state = state.render_state,
                    .targets = Access::set(state.target).formats};
    key.targets.samples = static_cast<std::uint8_t>(state.target.samples());
    key.state.blend.constant = {};
    key.state.stencil.reference = 0;
    key.state.raster.scissor_test = true;
    if (key.state.blend.srgb_write) {
        std::ranges::transform(key.targets.colors, key.targets.colors.begin(), srgb_target_format);
    }
    return key;
}

std::size_t index_size(IndexType type) {
    return type == IndexType::uint16 ? 2 : 4;
}

int triangles_in(Topology topology, int vertices) {
    switch (topology) {
    case Topology::triangles: return vertices / 3;
    case Topology::triangle_strip:
    case Topology::triangle_fan: return std::max(vertices - 2, 0);
    case Topology::triangles_adjacency: return vertices / 6;
    case Topology::triangle_strip_adjacency: return std::max(vertices / 2 - 2, 0);
    default: return 0;
    }
}

void count_as_changed(const TargetSet& set) {
    for (const Attachment& color : set.colors) {
        ++Access::resource(color.texture).revision;
    }
    if (set.depth.texture) {
        ++Access::resource(set.depth.texture).revision;
    }
}

Rect clip(const Rect& rect, Size size) {
    const auto span = [](std::int64_t start, std::int64_t length, std::int64_t limit) {
        const std::int64_t low = std::clamp<std::int64_t>(start, 0, limit);
        return std::pair(static_cast<int>(low),
                         static_cast<int>(std::clamp(start + length, low, limit) - low));
    };
    const auto [x, width] = span(rect.x, rect.width, size.width);
    const auto [y, height] = span(rect.y, rect.height, size.height);
    return {x, y, width, height};
}

void check_ranges(const DrawState& state, const Pipeline& pipeline, const Draw& draw, bool indexed) {
    const auto end = static_cast<std::size_t>(draw.first) + draw.count;
    if (indexed && end * index_size(state.index_type) > state.indices.size()) {
        misuse("the draw reads {} indices, but the index buffer holds {}", end,
               state.indices.size() / index_size(state.index_type));
    }
    for (const Pipeline::Stream& stream : pipeline.streams) {
        // The vertices that indices reach are not known here; the driver keeps those reads inside the buffer.
        const std::size_t instances_end = static_cast<std::size_t>(draw.first_instance) + draw.instances;
        const std::size_t count = stream.per_instance ? instances_end : indexed ? 1 : end;
        const std::size_t needed = (count - 1) * stream.stride + stream.bytes_read;
        const std::size_t held =
            stream.index < std::ssize(state.vertices) ? state.vertices[stream.index].size() : 0;
        if (needed > held) {
            misuse("the draw reads {} bytes of vertex stream {}, which holds {}", needed, stream.index, held);
        }
    }
}

/// Null for those that the draw does not read.
auto geometry_buffers(const DrawState& state, const Pipeline& pipeline, bool indexed) {
    std::array<const BufferObject*, max_vertex_streams + 1> buffers{};
    for (const Pipeline::Stream& stream : pipeline.streams) {
        buffers[stream.index] = &Access::resource(state.vertices[stream.index], *state.device).object();
    }
    buffers.back() = indexed ? &Access::resource(state.indices, *state.device).object() : nullptr;
    return buffers;
}

} // namespace

void Encoder::clear(const RenderTarget& target, const Clear& values) {
    if (in_pass_ || target != target_) {
        end_pass();
        target_ = target;
    }
    count_as_changed(Access::set(target));
    clear_ = {values.color ? values.color : clear_.color, values.depth ? values.depth : clear_.depth,
              values.stencil ? values.stencil : clear_.stencil};
}

void Encoder::begin_pass() {
    const auto attach = [](const Attachment& attachment) {
        return PassAttachment{&Access::resource(attachment.texture).object(), attachment.mip,
                              attachment.layer};
    };
    const TargetSet& set = Access::set(target_);
    count_as_changed(set);
    std::array<PassAttachment, max_color_targets> colors;
    std::ranges::transform(set.colors, colors.begin(), attach);
    device_.driver().begin_pass({.size = set.size,
                                 .layers = set.layers,
                                 .colors = std::span(colors).first(set.colors.size()),
                                 .depth = set.depth.texture ? attach(set.depth) : PassAttachment{},
                                 .clear = std::exchange(clear_, {}),
                                 .srgb_write = srgb_write_});
    in_pass_ = true;
    ++passes_;
}

void Encoder::end_pass() {
    if (target_) {
        if (!in_pass_) {
            begin_pass();
        }
        device_.driver().end_pass();
    }
    forget_pass();
}

void Encoder::forget_pass() {
    in_pass_ = false;
    target_ = {};
    srgb_write_ = false;
    clear_ = {};
    sent_ = {};
    last_drawn_ = nullptr;
}

void Encoder::release() {
    forget_pass();
    binder_.clear();
}

void Encoder::forget_pipeline() {
    pipeline_ = nullptr;
    last_drawn_ = nullptr;
}

void Encoder::draw(DrawState& state, const Draw& draw, bool indexed) {
    if (std::min({draw.count, draw.first, draw.instances, draw.first_instance}) < 0) {
        misuse("a draw's counts and first elements cannot be negative");
    }
    if (draw.count == 0 || draw.instances == 0) {
        return;
    }
    const bool srgb_write = state.render_state.blend.srgb_write;
    if (target_ != state.target || srgb_write_ != srgb_write) {
        end_pass();
    }

    // Until the draw is made, no state counts as sent: an error on the way must not leave half of one.
    Changes changed = std::exchange(last_drawn_, nullptr) == &state ? state.changed : Changes{};
    if (changed.pipeline) {
        const Pipeline* pipeline = &device_.cache().pipeline(graphics_key(state));
        if (pipeline != pipeline_) {
            choose_pipeline(*pipeline);
            changed = {};
        }
    }
    check_ranges(state, *pipeline_, draw, indexed);
    if (changed.slots != 0) {
        gather_bindings(state, changed.slots);
    }
    if (pipeline_->writes_resources) {
        check_hazards(*pipeline_, bindings_, geometry_buffers(state, *pipeline_, indexed));
        if (in_pass_) {
            end_pass(); // The draws before may still be reading what this one writes.
        }
    }

    if (!in_pass_) {
        target_ = state.target;
        srgb_write_ = srgb_write;
        begin_pass();
        changed = {};
    }
    send_pipeline_and_bindings();
    if (changed.dynamic) {
        send_dynamic_state(state);
    }
    if (changed.vertices) {
        send_vertices(state);
    }
    if (state.topology == Topology::triangle_fan) {
        send_fan(state, draw, indexed);
    } else if (indexed) {
        if (changed.indices) {
            send_indices(state.indices, state.index_type);
        }
        device_.driver().draw_indexed(draw);
    } else {
        device_.driver().draw(draw);
    }
    ++draws_;
    triangles_ += static_cast<std::uint64_t>(triangles_in(state.topology, draw.count)) * draw.instances;
    state.changed = Changes::none();
    state.changed.indices = !indexed || state.topology == Topology::triangle_fan; // Others may be bound.
    last_drawn_ = &state;

    if (pipeline_->writes_resources) {
        end_pass(); // So that the next draw sees what this one wrote.
    }
}

void Encoder::warm_up(const DrawState& state) {
    device_.cache().pipeline(graphics_key(state));
}

void Encoder::dispatch(DrawState& state, int x, int y, int z) {
    constexpr int most_groups = 65535;
    if (std::min({x, y, z}) < 0 || std::max({x, y, z}) > most_groups) {
        misuse("cannot dispatch {}x{}x{} thread groups; each count must be 0 to {}", x, y, z, most_groups);
    }
    PipelineKey key;
    key.shaders.back() = code_of(state, ShaderStage::compute);
    if (key.shaders.back() == nullptr) {
        misuse("a dispatch needs a compute shader");
    }
    end_pass();
    choose_pipeline(device_.cache().pipeline(key));
    gather_bindings(state, Changes().slots);
    check_hazards(*pipeline_, bindings_, {});
    send_pipeline_and_bindings();
    device_.driver().dispatch(x, y, z);
    sent_ = {};
}

void Encoder::choose_pipeline(const Pipeline& pipeline) {
    pipeline_ = &pipeline;
    bindings_.assign(pipeline.slots.size(), {});
}

void Encoder::gather_bindings(DrawState& state, SlotSet changed) {
    const std::vector<Pipeline::Slot>& slots = pipeline_->slots;
    // If a slot is refused, `bindings_` is left between two draws, and all must be sent again.
    const PipelineObject* sent_pipeline = std::exchange(sent_.pipeline, nullptr);
    for (std::uint32_t i = 0; i < slots.size(); ++i) {
        if ((slots[i].bit & changed) != 0 && binder_.update(bindings_[i], slots[i], state)) {
            changed_bindings_.push_back(i);
        }
    }
    sent_.pipeline = in_pass_ ? sent_pipeline : nullptr;
}

void Encoder::send_pipeline_and_bindings() {
    LossGuard& driver = device_.driver();
    if (sent_.pipeline != pipeline_->object.get()) {
        sent_.pipeline = pipeline_->object.get();
        driver.set_pipeline(*pipeline_->object);
        changed_bindings_.resize(bindings_.size());
        std::iota(changed_bindings_.begin(), changed_bindings_.end(), 0);
    }
    if (!changed_bindings_.empty()) {
        driver.set_bindings(bindings_, changed_bindings_);
        changed_bindings_.clear();
    }
}

void Encoder::send_dynamic_state(const DrawState& state) {
    const Size size = Access::set(state.target).size;
    const Viewport whole{0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
    DynamicState dynamic{.viewport = state.viewport.value_or(whole),
                         .scissor = state.scissor && state.render_state.raster.scissor_test
                                        ? clip(*state.scissor, size)
                                        : Rect{0, 0, size.width, size.height},
                         .blend_constant = state.render_state.blend.constant,
                         .stencil_reference = state.render_state.stencil.reference};
    if (code_of(state, ShaderStage::vertex)->direct3d9) {
        // Direct3D 9 has pixel centres at whole numbers, where later versions have the pixels' corners.
        constexpr float shift = 0.5F - direct3d9_centre_bias;
        dynamic.viewport.x += shift;
        dynamic.viewport.y += shift;
    }
    if (dynamic != sent_.dynamic) {
        sent_.dynamic = dynamic;
        device_.driver().set_dynamic_state(dynamic);
    }
}

BufferRange Encoder::geometry_range(const BufferSlice& slice, std::size_t alignment,
                                    std::string_view what) const {
    const BufferResource& buffer = Access::resource(slice, device_);
    if (buffer.options().use != BufferUse::data || Access::offset(slice) % alignment != 0) {
        misuse("{} need a buffer made for data, and a start that is a multiple of {}", what, alignment);
    }
    return {&buffer.object(), Access::offset(slice), slice.size()};
}

void Encoder::send_vertices(const DrawState& state) {
    for (const Pipeline::Stream& stream : pipeline_->streams) {
        const BufferRange range = geometry_range(state.vertices[stream.index], 4, "vertices");
        if (range != sent_.vertices[stream.index]) {
            sent_.vertices[stream.index] = range;
            device_.driver().set_vertices(stream.index, range);
        }
    }
}

void Encoder::send_indices(const BufferSlice& indices, IndexType type) {
    const BufferRange range = geometry_range(indices, index_size(type), "indices");
    if (range != sent_.indices || type != sent_.index_type) {
        sent_.indices = range;
        sent_.index_type = type;
        device_.driver().set_indices(range, type);
    }
}

void Encoder::send_fan(const DrawState& state, const Draw& draw, bool indexed) {
    if (draw.count >= 3) {
        send_indices(fan_as_list(state, draw, indexed), IndexType::uint32);
        device_.driver().draw_indexed(
            {(draw.count - 2) * 3, 0, indexed ? draw.base_vertex : 0, draw.instances, draw.first_instance});
    }
}

} // namespace southpaw::gpu
