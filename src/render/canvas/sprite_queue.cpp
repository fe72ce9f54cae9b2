#include "render/canvas/sprite_queue.hpp"

#include "core/at_scope_exit.hpp"
#include "render/effect_state.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::render {

namespace {

constexpr std::size_t first_block = 1024;
constexpr std::size_t most_transforms = std::size_t{1} << 20;
constexpr std::uint32_t kind_mask = (1U << SpriteRecord::slot_shift) - 1;
constexpr std::uint32_t slot_mask = (1U << SpriteRecord::transform_shift) - 1 - kind_mask;

template <class T>
void keep_last(std::vector<T>& values) {
    values.erase(values.begin(), values.end() - 1);
}

} // namespace

void SpriteQueue::set_target(const RenderTarget& target) {
    if (target != drawer_.target()) {
        device_.flush();
        drawer_.set_target(target);
    }
}

void SpriteQueue::set_mode(const SpriteMode& mode) {
    if (!is_waiting_) {
        modes_.back() = mode;
    } else if (mode != modes_.back()) {
        close_batch();
        mode_ = modes_.size();
        modes_.push_back(mode);
    }
}

void SpriteQueue::set_transform(const Transform2D& transform) {
    if (transforms_.size() == most_transforms) {
        device_.flush();
    }
    if (!is_waiting_) {
        transforms_.back() = transform;
    } else if (transform != transforms_.back()) {
        cursor_.transform_bits = static_cast<std::uint32_t>(transforms_.size())
                                 << SpriteRecord::transform_shift;
        transforms_.push_back(transform);
    }
}

const SpriteCursor::Slot& SpriteQueue::make_room(const Texture& texture) {
    if (const SpriteCursor::Slot& known = cursor_.find(texture.identity()); known.texture != 0) {
        ensure_room();
        return known;
    }
    drawer_.check(texture);
    device_.defer(*this);
    is_waiting_ = true;
    const std::optional<Effect>& effect = modes_[mode_].effect;
    if (effect) {
        EffectState::of(*effect).flush_before_next_change();
    }
    const std::optional<Rect> copy = !effect && is_crowded() ? drawer_.atlas().place(texture) : std::nullopt;
    const std::uint16_t bits = bind(copy ? drawer_.atlas().page() : texture);
    ensure_room();
    return add_slot({.texture = texture.identity(),
                     .width = texture.size().width,
                     .height = texture.size().height,
                     .start = copy ? texel_pair(copy->x, copy->y) : 0,
                     .bits = bits,
                     .kind_of_whole = copy ? SpriteKind::cell : SpriteKind::whole});
}

/// Whether recent batches have had more textures than are best drawn from slots of their own. A cell of the
/// atlas needs a dearer shader than a whole texture, but a software rasteriser samples every slot for every
/// pixel.
bool SpriteQueue::is_crowded() {
    const bool is_software = device_.adapter().kind == AdapterKind::software;
    if (slots_.size() >= (is_software ? 1 : most_batch_textures)) {
        crowded_until_ = device_.frame_number() + 60;
    }
    return device_.frame_number() < crowded_until_;
}

/// Gives the texture one of the shader's slots, in a new batch if need be, and returns its bits.
std::uint16_t SpriteQueue::bind(const Texture& texture) {
    const auto bound = std::span(textures_).subspan(first_texture_);
    auto slot = static_cast<std::size_t>(std::ranges::find(bound, texture) - bound.begin());
    if (slot == bound.size()) {
        // A user's pixel shader knows of one texture.
        if (slot == (modes_[mode_].effect ? 1 : most_batch_textures)) {
            close_batch();
            slot = 0;
        }
        textures_.push_back(texture);
    }
    return static_cast<std::uint16_t>(slot << SpriteRecord::slot_shift);
}

SpriteCursor::Slot& SpriteQueue::add_slot(const SpriteCursor::Slot& slot) {
    if (slots_.size() * 16 >= cursor_.slots.size()) {
        const std::vector<SpriteCursor::Slot> smaller = std::exchange(
            cursor_.slots, std::vector<SpriteCursor::Slot>(std::size_t{1} << ++cursor_.slot_bits));
        for (SpriteCursor::Slot*& moved : slots_) {
            moved = &(cursor_.find(moved->texture) = *moved);
        }
    }
    return *slots_.emplace_back(&(cursor_.find(slot.texture) = slot));
}

void SpriteQueue::ensure_room() {
    if (cursor_.next == cursor_.end) {
        end_range();
        if (block_frame_ != device_.frame_number() || batch_start_ == std::to_address(block_.end())) {
            start_block();
        }
        cursor_.next = batch_start_;
        cursor_.end = std::to_address(block_.end());
    }
}

/// Makes a draw of what has been written. The textures stay for what follows.
void SpriteQueue::end_range() {
    if (cursor_.next != nullptr && cursor_.next != batch_start_) {
        batches_.push_back({.range = {block_slice_, static_cast<int>(batch_start_ - block_.data()),
                                      static_cast<int>(cursor_.next - batch_start_), cursor_.dearest_kind},
                            .mode = mode_,
                            .first_texture = first_texture_,
                            .texture_count = textures_.size() - first_texture_});
        batch_start_ = cursor_.next;
    }
    cursor_.next = cursor_.end = nullptr;
    cursor_.dearest_kind = SpriteKind::whole;
}

void SpriteQueue::close_batch() {
    end_range();
    for (SpriteCursor::Slot* slot : slots_) {
        *slot = {};
    }
    slots_.clear();
    first_texture_ = textures_.size();
}

void SpriteQueue::start_block() {
    // A frame with few sprites takes little memory, and one with many soon has the largest blocks.
    const bool same_frame = block_frame_ == device_.frame_number();
    const std::size_t count =
        std::clamp(same_frame ? block_.size() * 4 : 0, first_block, largest_sprite_block);
    const Transient block = device_.allocate(count * sizeof(SpriteRecord));
    block_slice_ = block.slice;
    block_ = {reinterpret_cast<SpriteRecord*>(block.memory.data()), count};
    block_frame_ = device_.frame_number();
    batch_start_ = block_.data();
}

SpriteRecord& SpriteQueue::hold(int layer) {
    held_keys_.emplace_back(layer, static_cast<std::uint32_t>(held_.size()));
    return held_
        .emplace_back(Held{{}, static_cast<std::uint32_t>(mode_), static_cast<std::uint32_t>(first_texture_)})
        .record;
}

void SpriteQueue::write_held(std::span<const HeldKey> keys) {
    for (const HeldKey& key : keys) {
        const auto& [record, mode, first_texture] = held_[key.second];
        if (mode != mode_ && modes_[mode] != modes_[mode_]) {
            close_batch();
            mode_ = mode;
        }
        const std::uint16_t slot =
            bind(textures_[first_texture + ((record.bits & slot_mask) >> SpriteRecord::slot_shift)]);
        ensure_room();
        SpriteRecord& copy = cursor_.take(static_cast<SpriteKind>(record.bits & kind_mask));
        copy.place(record.position, record.scale, record.origin);
        copy.shade(record.source_start, record.source_size, record.rotation,
                   std::bit_cast<Rgba8>(record.tint), (record.bits & ~slot_mask) | slot);
    }
    close_batch();
}

// Layer 0 is in the GPU's memory already. The others follow it there, and their batches go around its own.
void SpriteQueue::place_layers() {
    std::ranges::sort(held_keys_);
    const auto above = std::ranges::lower_bound(held_keys_, HeldKey{0, 0});
    const auto middle = std::ssize(batches_);
    write_held({held_keys_.begin(), above});
    std::ranges::rotate(batches_, batches_.begin() + middle);
    write_held({above, held_keys_.end()});
}

void SpriteQueue::flush() {
    const AtScopeExit cleanup([this] { forget(); });
    close_batch();
    place_layers();
    drawer_.begin(transforms_);
    for (const Batch& batch : batches_) {
        drawer_.draw(batch.range, modes_[batch.mode],
                     std::span(textures_).subspan(batch.first_texture, batch.texture_count));
    }
}

void SpriteQueue::forget() {
    close_batch();
    drawer_.end();
    const std::size_t size = held_.size() + transforms_.size() + textures_.size() + modes_.size();
    keep_last(modes_);
    keep_last(transforms_);
    textures_.clear();
    batches_.clear();
    held_.clear();
    held_keys_.clear();
    if (peak_.should_free(size, device_.frame_number())) {
        const auto shrink = [](auto&... lists) { (lists.shrink_to_fit(), ...); };
        shrink(modes_, transforms_, textures_, batches_, held_, held_keys_);
    }
    mode_ = first_texture_ = 0;
    cursor_.transform_bits = 0;
    is_waiting_ = false;
}

} // namespace southpaw::render
