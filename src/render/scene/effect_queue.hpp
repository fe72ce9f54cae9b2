#pragma once

#include "render/scene/blended_queue.hpp"
#include "render/scene/effect_drawer.hpp"
#include "render/scene/solid_queue.hpp"

namespace southpaw::render {

/// Gathers draws with users' effects into batches, by their DrawOrder. One that is free joins any batch of
/// its epoch that has the same job. One that goes by depth waits in the BlendedQueue too. One that goes as
/// called ends the epoch, and is joined only by the very next draws.
class EffectQueue {
public:
    /// Those are the standard material's, whose order it shares.
    EffectQueue(const SolidQueue& solids, BlendedQueue& blended) : solids_(solids), blended_(blended) {}

    struct Request {
        EffectState& effect;
        const View& view;
        std::optional<int> pass;
        bool may_move; ///< If not, it goes as called whatever the effect.
    };

    /// Gives the effect as it was recorded.
    const EffectSnapshot& add(const Request& request, const Surface& surface, const Rows& world,
                              const PosedSurface* posed);

    Epoch epoch() const { return epoch_; }
    std::size_t size() const { return links_.size(); }
    bool is_full() const { return batches_.size() >= most_batches || snapshots_taken_ >= most_snapshots; }

    std::size_t batch_count() const { return batches_.size(); }
    /// It is drawn after the solids of that epoch.
    Epoch epoch_of(std::size_t batch) const { return batches_[batch].epoch; }
    DrawOrder order_of(std::size_t batch) const { return batches_[batch].order; }
    /// All of a batch that does not go by depth, or some records of one that does.
    void draw(std::size_t batch, EffectDrawer& drawer, const RenderTarget& target, const View& view);
    void draw(std::size_t batch, std::span<const std::uint32_t> records, EffectDrawer& drawer,
              const RenderTarget& target, const View& view);
    void clear();

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    // Past these, waiting costs more memory than it can save time.
    static constexpr std::size_t most_batches = 65536;
    static constexpr std::size_t most_snapshots = 16384;

    struct Batch {
        EffectJob job;
        DrawOrder order;
        Epoch epoch;
        std::shared_ptr<const Surface> surface; ///< Keeps that of the job alive.
        std::optional<PosedVertices> posed;
        std::optional<bool>
            is_rigid;               ///< Finding out may take a compilation, so it waits until it would help.
        std::uint32_t first = none; ///< Of `links_`.
        std::uint32_t last = none;
        std::uint32_t older = none; ///< The batch before it in its bucket.
    };

    struct Link {
        std::uint32_t record; ///< Of `registers_`.
        std::uint32_t next;
    };

    const EffectSnapshot& snapshot_of(EffectState& effect, EffectWorkshop& workshop);
    std::uint32_t& bucket_of(const EffectJob& job);
    Batch* find_open(const EffectJob& job, DrawOrder order);
    Batch& start_batch(const EffectJob& job, DrawOrder order, const PosedSurface* posed);
    std::uint32_t record(Batch& batch, const EffectValues& values, const Rows& world);
    void draw_chosen(const Batch& batch, EffectDrawer& drawer, const RenderTarget& target,
                     const View& view) const;

    const SolidQueue& solids_;
    BlendedQueue& blended_;

    Epoch epoch_ = 0;
    std::vector<Batch> batches_;
    std::vector<std::uint32_t>
        buckets_; ///< For the hash of a job, the newest batch that may be joined later.
    std::vector<Link> links_;
    std::vector<Vec4> registers_;
    std::size_t registers_used_ = 0;
    std::vector<std::shared_ptr<EffectProgram>> programs_; ///< Those whose snapshots are in use.
    std::size_t snapshots_taken_ = 0;
    std::vector<DrawRecord> chosen_;
};

} // namespace southpaw::render
