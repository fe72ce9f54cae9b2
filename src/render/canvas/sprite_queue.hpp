#pragma once

#include "render/canvas/sprite_drawer.hpp"
#include "render/peak_watch.hpp"

namespace southpaw::render {

/// The slow side of a canvas. It gives the cursor blocks of transient memory, cuts what is written there into
/// batches, and draws them when the device asks.
class SpriteQueue final : Batcher {
public:
    SpriteQueue(Device& device, SpriteCursor& cursor) : device_(device), cursor_(cursor) {}
    ~SpriteQueue() { device_.withdraw(*this); }
    SpriteQueue(const SpriteQueue&) = delete;
    SpriteQueue& operator=(const SpriteQueue&) = delete;

    void set_target(const RenderTarget& target);
    void set_mode(const SpriteMode& mode);
    void set_transform(const Transform2D& transform);
    void clear(Color color) { drawer_.clear(color); }

    /// Leaves the cursor with a slot for the texture and room for at least one record.
    const SpriteCursor::Slot& make_room(const Texture& texture);
    /// A place for a record of the open batch, where it waits until its layer can be given its turn.
    SpriteRecord& hold(int layer);

private:
    struct Batch {
        SpriteRange range;
        std::size_t mode;
        std::size_t first_texture;
        std::size_t texture_count;
    };

    struct Held {
        SpriteRecord record;
        std::uint32_t mode;
        std::uint32_t first_texture;
    };

    /// Sorts by layer, then by the order of the calls.
    using HeldKey = std::pair<int, std::uint32_t>;

    bool is_crowded();
    std::uint16_t bind(const Texture& texture);
    SpriteCursor::Slot& add_slot(const SpriteCursor::Slot& slot);
    void ensure_room();
    void end_range();
    void close_batch();
    void start_block();
    void write_held(std::span<const HeldKey> keys);
    void place_layers();
    void flush() override;
    void forget();

    Device& device_;
    SpriteCursor& cursor_;
    SpriteDrawer drawer_{device_};

    // What has been gathered. The last mode and the last transform are the present ones.
    std::vector<SpriteMode> modes_{1};
    std::vector<Transform2D> transforms_{1};
    std::vector<Texture> textures_;
    std::vector<Batch> batches_;
    std::vector<Held> held_;
    std::vector<HeldKey> held_keys_;
    PeakWatch peak_;
    bool is_waiting_ = false;
    std::uint64_t crowded_until_ = 0; ///< A frame.

    // The open batch.
    std::size_t mode_ = 0;
    std::size_t first_texture_ = 0;
    std::vector<SpriteCursor::Slot*> slots_;
    SpriteRecord* batch_start_ = nullptr;

    std::span<SpriteRecord> block_;
    BufferSlice block_slice_;
    std::uint64_t block_frame_ = 0;
};

} // namespace southpaw::render
