#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

#include <cmath>

namespace southpaw {

using gpu::Access;

namespace {

template <class T, class Flags>
void assign(T& held, const T& value, Flags& changed, Flags flags = true) {
    if (!(held == value)) {
        held = value;
        changed |= flags;
    }
}

template <class Entry>
Entry& grow_to(std::vector<Entry>& table, int index) {
    if (index >= std::ssize(table)) {
        table.resize(index + 1);
    }
    return table[index];
}

template <class Entry>
Entry& slot_in(std::vector<Entry>& table, SlotClass slot_class, int slot) {
    if (slot < 0 || slot >= slot_count(slot_class)) {
        misuse("there is no slot {0}{1}; they run from {0}0 to {0}{2}", slot_letter(slot_class), slot,
               slot_count(slot_class) - 1);
    }
    return grow_to(table, slot);
}

gpu::ConstantSlot& constant_slot(gpu::DrawState& state, ShaderStage stage, int slot) {
    return slot_in(state.slots[static_cast<int>(stage)].constants, SlotClass::constants, slot);
}

void set_resource(gpu::DrawState& state, ShaderStage stage, SlotClass slot_class, int slot,
                  const Texture& texture, const BufferSlice& buffer, int mip = 0,
                  TexelDecoding decoding = {}) {
    if (texture) {
        state.device->check_owns(Access::resource(texture), "texture");
    }
    gpu::StageSlots& slots = state.slots[static_cast<int>(stage)];
    gpu::ResourceSlot& held =
        slot_in(slot_class == SlotClass::read ? slots.reads : slots.writes, slot_class, slot);
    const gpu::SlotSet bit = gpu::slot_bit(stage, slot_class, slot);
    assign(held.texture, texture, state.changed.slots, bit);
    assign(held.buffer, buffer, state.changed.slots, bit);
    assign(held.mip, mip, state.changed.slots, bit);
    assign(held.decoding, decoding, state.changed.slots, bit);
}

bool is_valid(const Viewport& viewport) {
    const auto is_unit = [](float depth) { return depth >= 0 && depth <= 1; };
    const auto is_span = [](float start, float length) {
        return length > 0 && length <= max_image_side && std::abs(start) < max_image_side - 1;
    };
    return is_span(viewport.x, viewport.width) && is_span(viewport.y, viewport.height) &&
           is_unit(viewport.min_depth) && is_unit(viewport.max_depth);
}

} // namespace

Context::Context(Device& device, const RenderTarget& target) : state_(std::make_unique<gpu::DrawState>()) {
    state_->device = Access::core(device);
    set_target(target);
}

Context::~Context() = default;

Context::Context(const Context& other) : state_(std::make_unique<gpu::DrawState>()) {
    *this = other;
}

Context& Context::operator=(const Context& other) {
    if (this != &other) {
        *state_ = *other.state_;
        state_->changed = {};
    }
    return *this;
}

void Context::set_target(const RenderTarget& target) {
    if (target == state_->target) {
        return;
    }
    if (target && Access::set(target).device != state_->device.get()) {
        misuse("the render target belongs to another device");
    }
    state_->target = target;
    state_->viewport.reset();
    state_->scissor.reset();
    state_->changed = {};
}

const RenderTarget& Context::target() const {
    return state_->target;
}

void Context::set_viewport(std::optional<Viewport> viewport) {
    if (viewport && !is_valid(*viewport)) {
        misuse("a viewport needs a size above 0, a size and place within {}, and depths from 0 to 1",
               max_image_side);
    }
    assign(state_->viewport, viewport, state_->changed.dynamic);
}

void Context::set_scissor(std::optional<Rect> scissor) {
    assign(state_->scissor, scissor, state_->changed.dynamic);
}

Viewport Context::viewport() const {
    if (state_->viewport) {
        return *state_->viewport;
    }
    const Size size = Access::set(state_->target).size;
    return {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
}

std::optional<Rect> Context::scissor() const {
    return state_->scissor;
}

void Context::set_state(const RenderState& state) {
    assign(state_->render_state, state, state_->changed.pipeline);
    state_->changed.dynamic |= state_->changed.pipeline;
}

const RenderState& Context::state() const {
    return state_->render_state;
}

void Context::set_shader(const Shader& shader) {
    const ShaderStage stage = shader.code().stage;
    state_->device->check_owns(*Access::resource(shader), "shader");
    assign(state_->shaders[static_cast<int>(stage)], shader, state_->changed.pipeline);
}

void Context::remove_shader(ShaderStage stage) {
    assign(state_->shaders[static_cast<int>(stage)], {}, state_->changed.pipeline);
}

const Shader& Context::shader(ShaderStage stage) const {
    return state_->shaders[static_cast<int>(stage)];
}

void Context::set_topology(Topology topology) {
    assign(state_->topology, topology, state_->changed.pipeline);
}

Topology Context::topology() const {
    return state_->topology;
}

void Context::set_vertex_layout(const VertexLayout& layout) {
    assign(state_->layout, layout, state_->changed.pipeline);
}

const VertexLayout& Context::vertex_layout() const {
    return state_->layout;
}

void Context::set_vertices(const BufferSlice& vertices, int stream) {
    if (stream < 0 || stream >= max_vertex_streams) {
        misuse("there is no vertex stream {}; they run from 0 to {}", stream, max_vertex_streams - 1);
    }
    assign(grow_to(state_->vertices, stream), vertices, state_->changed.vertices);
}

void Context::set_indices(const BufferSlice& indices, IndexType type) {
    assign(state_->indices, indices, state_->changed.indices);
    assign(state_->index_type, type, state_->changed.indices);
}

void Context::set_constant_bytes(ShaderStage stage, int slot, std::span<const std::byte> bytes) {
    gpu::ConstantSlot& held = constant_slot(*state_, stage, slot);
    held.value.assign(bytes.begin(), bytes.end());
    held.uploaded_in = 0;
    state_->changed.slots |= gpu::slot_bit(stage, SlotClass::constants, slot);
    if (held.buffer) {
        held.buffer = {};
    }
}

void Context::set_constant_buffer(ShaderStage stage, int slot, const BufferSlice& buffer) {
    gpu::ConstantSlot& held = constant_slot(*state_, stage, slot);
    if (!held.value.empty() || held.buffer != buffer) {
        held.value.clear();
        held.buffer = buffer;
        state_->changed.slots |= gpu::slot_bit(stage, SlotClass::constants, slot);
    }
}

void Context::set_texture(ShaderStage stage, int slot, const Texture& texture, TexelDecoding decoding) {
    set_resource(*state_, stage, SlotClass::read, slot, texture, {}, 0, decoding);
}

const Texture* Context::texture(ShaderStage stage, int slot) const {
    const auto& reads = state_->slots[static_cast<int>(stage)].reads;
    return slot >= 0 && slot < std::ssize(reads) && reads[slot].texture ? &reads[slot].texture : nullptr;
}

void Context::set_buffer(ShaderStage stage, int slot, const BufferSlice& buffer) {
    set_resource(*state_, stage, SlotClass::read, slot, {}, buffer);
}

void Context::set_sampler(ShaderStage stage, int slot, const SamplerState& sampler) {
    auto& samplers = state_->slots[static_cast<int>(stage)].samplers;
    // Whether a texture may be bound depends on the sampler that reads it.
    assign(slot_in(samplers, SlotClass::sampler, slot), sampler, state_->changed.slots, gpu::slots_of(stage));
}

SamplerState Context::sampler(ShaderStage stage, int slot) const {
    const auto& samplers = state_->slots[static_cast<int>(stage)].samplers;
    return slot >= 0 && slot < std::ssize(samplers) ? samplers[slot] : SamplerState();
}

void Context::set_writable(ShaderStage stage, int slot, const Texture& texture, int mip) {
    if (texture && (mip < 0 || mip >= texture.desc().mips)) {
        misuse("{} has no mip level {}", Access::resource(texture).label(), mip);
    }
    set_resource(*state_, stage, SlotClass::write, slot, texture, {}, mip);
}

void Context::set_writable(ShaderStage stage, int slot, const BufferSlice& buffer) {
    set_resource(*state_, stage, SlotClass::write, slot, {}, buffer);
}

void Context::set_draw_hook(std::shared_ptr<DrawHook> hook) {
    state_->hook = std::move(hook);
}

DrawHook* Context::draw_hook() const {
    return state_->hook.get();
}

void Context::clear(const Clear& values) {
    Access::set(state_->target); // Throws if there is none.
    if (values.depth && !(*values.depth >= 0 && *values.depth <= 1)) {
        misuse("cannot clear depth to {}; it must be 0 to 1", *values.depth);
    }
    state_->device->flush_batcher();
    state_->device->encoder().clear(state_->target, values);
}

BufferSlice Context::upload(std::span<const std::byte> bytes) {
    return bytes.empty() ? BufferSlice() : state_->device->ring(BufferUse::data).upload(bytes);
}

gpu::DrawState& Context::ready_state() {
    state_->device->flush_batcher();
    if (state_->hook != nullptr) {
        state_->hook->before_draw(*this);
    }
    return *state_;
}

void Context::draw(const Draw& draw) {
    state_->device->encoder().draw(ready_state(), draw, false);
}

void Context::draw_indexed(const Draw& draw) {
    state_->device->encoder().draw(ready_state(), draw, true);
}

void Context::warm_up() {
    state_->device->encoder().warm_up(ready_state());
}

void Context::dispatch(int x, int y, int z) {
    state_->device->encoder().dispatch(ready_state(), x, y, z);
}

} // namespace southpaw
