#pragma once

#include "render/scene/blended_queue.hpp"
#include "render/scene/effect_drawer.hpp"
#include "render/scene/solid_queue.hpp"

#include <cstring>

namespace southpaw::render {

/// Gathers draws with users' effects into batches, by their DrawOrder. One that is free joins any batch of
/// its epoch that has the same job. One that goes by depth waits in the BlendedQueue too. One that goes as
/// called ends the epoch, and is joined only by the very next draws.
///
/// A draw waits as a record. After a long row of those in a free batch, the next go straight to the GPU's
/// memory as instances.
class EffectQueue {
public:
    /// The queues are the standard material's, whose order it shares.
    EffectQueue(const View& view, const SolidQueue& solids, BlendedQueue& blended)
        : view_(view), solids_(solids), blended_(blended) {}

    struct Request {
        EffectState& effect;
        const View& view;
        std::optional<int> pass;
        bool may_move; ///< If not, it goes as called whatever the effect.
    };

    /// Gives the effect as it was recorded.
    const EffectSnapshot& add(const Request& request, const Surface& surface, const Rows& world,
                              const PosedSurface* posed);

    /// Gives false, and adds nothing, unless the last batch is free and of the same job.
    SOUTHPAW_ALWAYS_INLINE bool add_to_last_batch(EffectState& effect, const Surface& surface,
                                                  const Rows& world, float time) {
        if (batches_.empty()) {
            return false;
        }
        Batch& batch = batches_.back();
        const EffectJob& job = batch.job;
        const bool joins = batch.order == DrawOrder::free && job.surface == &surface && job.time == time &&
                           job.snapshot == effect.draw_notes().snapshot && job.mirrored == world.mirrors() &&
                           job.workshop->snapshots.current(effect) != nullptr;
        if (joins) {
            add_free(batch, effect.values(), world);
        }
        return joins;
    }

    Epoch epoch() const { return epoch_; }
    std::size_t size() const { return registers_used_ / DrawRecord::world_registers; }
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
    static constexpr std::uint32_t longest_stretch = 4096; ///< In registers.

    struct Batch {
        EffectJob job;
        DrawOrder order;
        Epoch epoch;
        std::shared_ptr<const Surface> surface; ///< Keeps that of the job alive.
        std::optional<PosedVertices> posed;
        std::optional<bool>
            is_rigid;               ///< Finding out may take a compilation, so it waits until it would help.
        std::uint32_t first = none; ///< Of `stretches_`.
        std::uint32_t last = none;
        std::uint32_t older = none;    ///< The batch before it in its bucket.
        std::uint32_t last_run = none; ///< Of `runs_`. They come before its records.
        bool may_fold = true;
    };

    /// Records of one batch that follow each other in `registers_`.
    struct Stretch {
        std::uint32_t start;
        std::uint32_t end;
        std::uint32_t next = none;
    };

    struct Run {
        InstanceRun draws;
        std::uint32_t older; ///< The one before it in its batch.
    };

    /// The last of `runs_`, while it is being written by the instancer's present plan.
    struct OpenRun {
        std::size_t batch = none;
        std::byte* next = nullptr;
        int room = 0;
    };

    std::size_t index_of(const Batch& batch) const { return &batch - batches_.data(); }

    SOUTHPAW_ALWAYS_INLINE void add_free(Batch& batch, const EffectValues& values, const Rows& world) {
        if ((open_.batch != index_of(batch) || open_.room == 0) && !(wants_run(batch) && open_run(batch))) {
            record(batch, values, world);
            return;
        }
        const EffectJob& job = batch.job;
        const auto recorded = [&](std::size_t index) {
            return register_at(values, job.workshop->snapshots.recorded()[index].place);
        };
        open_.next = job.workshop->instancer.write(world, recorded, {view_, job.surface->material, job.time},
                                                   open_.next);
        --open_.room;
    }

    bool wants_run(const Batch& batch) const {
        return open_.batch == index_of(batch) ||
               (batch.may_fold && batch.last != none &&
                stretches_[batch.last].end - stretches_[batch.last].start >= longest_stretch);
    }

    static Vec4 register_at(const EffectValues& values, const hlsl::UniformRegister& place) {
        Vec4 words;
        std::memcpy(&words, &values.buffers[place.buffer][place.index * sizeof(Vec4)], sizeof words);
        return words;
    }

    /// Gives where it starts.
    SOUTHPAW_ALWAYS_INLINE std::uint32_t record(Batch& batch, const EffectValues& values, const Rows& world) {
        const auto recorded = batch.job.workshop->snapshots.recorded().first(batch.job.snapshot->recorded);
        const auto size = static_cast<std::uint32_t>(DrawRecord::world_registers + recorded.size());
        if (registers_used_ + size > registers_.size() || batch.last == none ||
            stretches_[batch.last].end != registers_used_) [[unlikely]] {
            start_stretch(batch, size);
        }
        const std::uint32_t start = registers_used_;
        stretches_[batch.last].end = registers_used_ = start + size;
        Vec4* next = &registers_[start];
        world.x.store(next++);
        world.y.store(next++);
        world.z.store(next++);
        world.w.store(next++);
        for (const auto& [place, parameter] : recorded) {
            *next++ = register_at(values, place);
        }
        return start;
    }

    void start_stretch(Batch& batch, std::size_t least_size);
    /// Gives false if the batch's draws cannot be instances.
    bool open_run(Batch& batch);
    void close_run();
    void append_run(Batch& batch, InstanceRun run);
    void choose_all(const Batch& batch);
    const EffectSnapshot& snapshot_of(EffectState& effect, EffectWorkshop& workshop);
    std::uint32_t& bucket_of(const EffectJob& job);
    Batch* find_open(const EffectJob& job, DrawOrder order);
    Batch& start_batch(const EffectJob& job, DrawOrder order, const PosedSurface* posed);
    void draw_chosen(const Batch& batch, EffectDrawer& drawer, const RenderTarget& target, const View& view);

    const View& view_;
    const SolidQueue& solids_;
    BlendedQueue& blended_;

    Epoch epoch_ = 0;
    std::vector<Batch> batches_;
    std::vector<std::uint32_t>
        buckets_; ///< For the hash of a job, the newest batch that may be joined later.
    std::vector<Stretch> stretches_;
    std::vector<Vec4> registers_;
    std::uint32_t registers_used_ = 0;
    std::vector<std::shared_ptr<EffectProgram>> programs_; ///< Those whose snapshots are in use.
    std::size_t snapshots_taken_ = 0;
    std::vector<Run> runs_;
    OpenRun open_;

    // Of the draw in hand.
    std::vector<DrawRecord> chosen_;
    std::vector<InstanceRun> chosen_runs_;
};

} // namespace southpaw::render
