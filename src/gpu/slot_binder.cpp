#include "gpu/slot_binder.hpp"

#include "core/align.hpp"
#include "core/image_shape.hpp"
#include "gpu/device_core.hpp"

#include <southpaw/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace southpaw::gpu {

namespace {

using enum ResourceShape;

template <class... Args>
[[noreturn]] void mismatch(const Pipeline::Slot& slot, fmt::format_string<Args...> cause, Args&&... args) {
    const ShaderSlot& declared = *slot.declared;
    throw UsageError(fmt::format("{}: '{}' ({}{}) {}", slot.shader->name, declared.name,
                                 slot_letter(declared.slot_class), declared.slot,
                                 fmt::format(cause, std::forward<Args>(args)...)));
}

template <class Table>
auto* entry(Table& table, int slot) {
    return slot >= 0 && slot < std::ssize(table) ? &table[slot] : nullptr;
}

bool is_buffer(ResourceShape shape) {
    return shape == typed_buffer || shape == structured_buffer || shape == byte_buffer || shape == counter;
}

bool draws_into(const RenderTarget& target, const Texture& texture) {
    const TargetSet& set = Access::set(target);
    return set.depth.texture == texture ||
           std::ranges::find(set.colors, texture, &Attachment::texture) != set.colors.end();
}

/// A GPU may misread any other format through a u slot.
void check_format_is_read_back(const Pipeline::Slot& slot, Format format) {
    const FormatInfo& info = format_info(format);
    if (slot.reads_written_texels && (info.channels != 1 || info.block_bytes != 4)) {
        mismatch(slot, "is read as well as written, so it needs one channel of 32 bits, not {}", info.name);
    }
}

void check_texture(const Pipeline::Slot& slot, const TextureResource& texture) {
    const ShaderSlot& declared = *slot.declared;
    const ImageDesc& desc = texture.desc();
    const FormatInfo& format = format_info(desc.format);

    const ImageKind wanted = image_kind_of(declared.shape);
    const bool faces_as_layers = desc.kind == ImageKind::cube && declared.shape == texture_2d_array;
    if (desc.kind != wanted && !faces_as_layers) {
        constexpr std::array kinds{"flat", "a cube", "a volume"};
        mismatch(slot, "must be {}, but {} is {}", kinds[static_cast<int>(wanted)], texture.label(),
                 kinds[static_cast<int>(desc.kind)]);
    }
    if (format.kind != declared.number_kind) {
        mismatch(slot, "holds {}, but {} is {}", number_kind_name(declared.number_kind), texture.label(),
                 format.name);
    }
    if (declared.compares && !format.depth) {
        mismatch(slot, "is read with a comparison, but {} has no depth format", texture.label());
    }
    if (is_multisampled(declared.shape) && texture.options().samples == 1) {
        mismatch(slot, "must be multisampled, but {} is not", texture.label());
    }
    if (declared.slot_class == SlotClass::write && !texture.options().writable) {
        mismatch(slot, "is written, but {} was not made writable", texture.label());
    }
    check_format_is_read_back(slot, desc.format);
}

/// For a texture of a format that the adapter cannot filter.
void check_unfiltered(const Pipeline::Slot& slot, const TextureResource& texture, const DrawState& state) {
    const int stage = static_cast<int>(slot.shader->stage);
    for (const auto [texture_slot, sampler_slot] : Access::resource(state.shaders[stage])->samplings()) {
        const SamplerState* held = entry(state.slots[stage].samplers, sampler_slot);
        const SamplerState sampler = held != nullptr ? *held : SamplerState{};
        const bool filters =
            std::max({sampler.min_filter, sampler.mag_filter, sampler.mip_filter}) == Filter::linear ||
            sampler.max_anisotropy > 1;
        if (texture_slot == slot.declared->slot && filters && !sampler.compare) {
            mismatch(slot, "is {}, and {} cannot filter {}; make all three filters of s{} point",
                     texture.label(), state.device->driver().adapter().name,
                     format_info(texture.desc().format).name, sampler_slot);
        }
    }
}

} // namespace

void check_hazards(const Pipeline& pipeline, std::span<const Binding> bindings,
                   std::span<const BufferObject* const> geometry) {
    const auto is_written = [&](std::size_t i) {
        return pipeline.slots[i].declared->slot_class == SlotClass::write;
    };
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        if (!is_written(i)) {
            continue;
        }
        const Binding& written = bindings[i];
        if (written.texture == nullptr && std::ranges::count(geometry, written.range.buffer) > 0) {
            mismatch(pipeline.slots[i], "is a buffer that the draw also takes its vertices or indices from");
        }
        for (std::size_t other = 0; other < bindings.size(); ++other) {
            const bool is_same = bindings[other].texture == written.texture &&
                                 bindings[other].range.buffer == written.range.buffer;
            if (other != i && is_same && (!is_written(other) || bindings[other].mip == written.mip)) {
                mismatch(pipeline.slots[other], "is a {} that a shader also writes, as '{}'",
                         written.texture != nullptr ? "texture" : "buffer", pipeline.slots[i].declared->name);
            }
        }
    }
}

bool SlotBinder::update(Binding& binding, const Pipeline::Slot& slot, DrawState& state) {
    if (slot.declared->slot_class == SlotClass::constants) {
        return update_constants(binding.range, slot, state.slots[static_cast<int>(slot.shader->stage)]);
    }
    const Binding wanted = bind_object(slot, state);
    return std::exchange(binding, wanted) != wanted;
}

Binding SlotBinder::bind_object(const Pipeline::Slot& slot, const DrawState& state) {
    const ShaderSlot& declared = *slot.declared;
    const StageSlots& slots = state.slots[static_cast<int>(slot.shader->stage)];
    if (declared.slot_class == SlotClass::sampler) {
        return bind_sampler(slot, slots);
    }

    const ResourceSlot nothing;
    const ResourceSlot* found =
        entry(declared.slot_class == SlotClass::read ? slots.reads : slots.writes, declared.slot);
    const ResourceSlot& held = found != nullptr ? *found : nothing;
    return is_buffer(declared.shape) ? bind_buffer(slot, held.buffer) : bind_texture(slot, held, state);
}

BufferRange SlotBinder::aligned_range(const Pipeline::Slot& slot, const BufferSlice& buffer, BufferUse use) {
    if (!buffer) {
        mismatch(slot, "needs a buffer, but none is set");
    }
    const BufferResource& resource = Access::resource(buffer, device_);
    if (resource.options().use != use) {
        mismatch(slot, "needs a buffer made for {}", use == BufferUse::data ? "data" : "constants");
    }
    if (Access::offset(buffer) % slot_alignment != 0 || buffer.size() == 0) {
        mismatch(slot, "needs a slice that starts at a multiple of {} and is not empty", slot_alignment);
    }
    return {&resource.object(), Access::offset(buffer), buffer.size()};
}

bool SlotBinder::update_constants(BufferRange& bound, const Pipeline::Slot& slot, StageSlots& slots) {
    ConstantSlot* held = entry(slots.constants, slot.declared->slot);
    if (held == nullptr) {
        mismatch(slot, "needs a buffer, but none is set");
    }
    if (!held->value.empty() && held->uploaded_in != device_.frame_token()) {
        held->uploaded = device_.ring(BufferUse::constants).upload_range(held->value);
        held->uploaded_in = device_.frame_token();
    }
    const BufferRange range =
        held->value.empty() ? aligned_range(slot, held->buffer, BufferUse::constants) : held->uploaded;
    // Buffers have room for a whole last register, though a C++ structure may end inside it.
    if (align_up(range.size, constant_register_size) < slot.declared->size) {
        mismatch(slot, "needs {} bytes, but only {} are set", slot.declared->size, range.size);
    }
    const bool has_moved = bound.buffer != range.buffer || bound.offset != range.offset;
    bound = {range.buffer, range.offset, slot.declared->size};
    return has_moved;
}

Binding SlotBinder::bind_sampler(const Pipeline::Slot& slot, const StageSlots& slots) {
    const SamplerState* held = entry(slots.samplers, slot.declared->slot);
    const SamplerState state = held != nullptr ? *held : SamplerState{};
    if (state.compare.has_value() != slot.declared->compares) {
        mismatch(slot, "needs a sampler {} a comparison", slot.declared->compares ? "with" : "without");
    }
    return {.sampler = &device_.cache().sampler(state)};
}

Binding SlotBinder::bind_buffer(const Pipeline::Slot& slot, const BufferSlice& buffer) {
    const ShaderSlot& declared = *slot.declared;
    const BufferRange range = aligned_range(slot, buffer, BufferUse::data);
    BufferResource& resource = Access::resource(buffer, device_);
    const BufferOptions& options = resource.options();
    if (declared.slot_class == SlotClass::write && !options.writable) {
        mismatch(slot, "is written, but its buffer was not made writable");
    }
    if (const std::size_t limit = device_.driver().adapter().limits.shader_buffer_bytes; range.size > limit) {
        mismatch(slot, "is given {} bytes; the adapter's limit is {}", range.size, limit);
    }
    if (declared.shape == typed_buffer &&
        (options.format == Format::unknown || range.size != resource.size() ||
         format_info(options.format).kind != declared.number_kind)) {
        mismatch(slot, "needs a whole buffer that was made with a format of {}",
                 number_kind_name(declared.number_kind));
    }
    check_format_is_read_back(slot, options.format);
    if (declared.shape == counter) {
        return {.range = {&resource.counter().object(), 0, sizeof(std::uint32_t)}};
    }
    return {.range = range};
}

Binding SlotBinder::bind_texture(const Pipeline::Slot& slot, const ResourceSlot& held,
                                 const DrawState& state) {
    const bool written = slot.declared->slot_class == SlotClass::write;
    if (!held.texture) {
        if (written || held.buffer) {
            mismatch(slot, "needs a texture, but none is set");
        }
        return {.texture = &blank_texture(slot).object()};
    }

    TextureResource& texture = Access::resource(held.texture);
    check_texture(slot, texture);
    if (slot.shader->stage != ShaderStage::compute && draws_into(state.target, held.texture)) {
        mismatch(slot, "is {}, which is also the target of the draw", texture.label());
    }
    if (!written && !device_.driver().adapter().support(texture.desc().format).filter) {
        check_unfiltered(slot, texture, state);
    }
    if (written) {
        ++texture.revision;
    }
    TextureObject& object = is_multisampled(slot.declared->shape) ? texture.object() : texture.resolved();
    return {.texture = &object, .mip = held.mip, .decoding = held.decoding};
}

TextureResource& SlotBinder::blank_texture(const Pipeline::Slot& slot) {
    const ShaderSlot& declared = *slot.declared;
    constexpr std::array formats{Format::rgba8, Format::rgba16_sint, Format::rgba8_uint};
    const Format format =
        declared.compares ? Format::depth16 : formats[static_cast<int>(declared.number_kind)];
    const bool opaque = slot.shader->direct3d9 && format == Format::rgba8;

    std::unique_ptr<TextureResource>& blank = blanks_[{declared.shape, format, opaque}];
    if (!blank) {
        const ImageKind kind = image_kind_of(declared.shape);
        const ImageDesc desc{
            .size = {1, 1}, .format = format, .kind = kind, .layers = kind == ImageKind::cube ? 6 : 1};
        std::optional<Image> content;
        if (opaque) {
            content.emplace(desc);
            for (int layer = 0; layer < desc.layers; ++layer) {
                content->bytes()[layer * sizeof(Rgba8) + 3] = std::byte{255};
            }
        }
        const bool multisample = is_multisampled(declared.shape);
        const TextureOptions options{.target = multisample, .samples = multisample ? 4 : 1, .name = "blank"};
        blank =
            std::make_unique<TextureResource>(device_.shared_from_this(), desc, options, std::move(content));
    }
    return *blank;
}

} // namespace southpaw::gpu
