#include "render/scene/effect_queue.hpp"

#include "core/hash.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace southpaw::render {

namespace {

constexpr std::size_t bucket_count = 4096;

} // namespace

const EffectSnapshot& EffectQueue::add(const Request& request, const Surface& surface, const Rows& world,
                                       const PosedSurface* posed) {
    EffectWorkshop& workshop = EffectWorkshop::of(*request.effect.shared_program());
    const EffectSnapshot* current = workshop.snapshots.current(request.effect);
    const EffectSnapshot& snapshot = current != nullptr ? *current : snapshot_of(request.effect, workshop);

    const EffectJob job{&workshop, &snapshot, &surface, request.pass, request.view.time, world.mirrors()};
    const DrawOrder order = request.may_move ? snapshot.order : DrawOrder::as_called;
    Batch* batch = posed == nullptr ? find_open(job, order) : nullptr;
    if (batch == nullptr) [[unlikely]] {
        batch = &start_batch(job, order, posed);
    }

    const Extent extent = (posed != nullptr ? posed->extent : surface.extent).in(world);
    if (!request.view.culler.sees(extent) && world.is_affine()) {
        if (!batch->is_rigid) {
            batch->is_rigid = workshop.instancer.is_rigid(snapshot, job.passes());
        }
        if (*batch->is_rigid) {
            return snapshot;
        }
    }
    if (order == DrawOrder::free) {
        add_free(*batch, request.effect.values(), world);
    } else if (const std::uint32_t start = record(*batch, request.effect.values(), world);
               order == DrawOrder::by_depth) {
        blended_.add_record(static_cast<std::uint32_t>(index_of(*batch)), start,
                            request.view.depth_of(extent));
    }
    return snapshot;
}

const EffectSnapshot& EffectQueue::snapshot_of(EffectState& effect, EffectWorkshop& workshop) {
    const std::size_t taken = workshop.snapshots.taken();
    if (taken == 0) {
        programs_.push_back(effect.shared_program());
    }
    const EffectSnapshot& snapshot = workshop.snapshots.update(effect);
    snapshots_taken_ += workshop.snapshots.taken() - taken;
    return snapshot;
}

std::uint32_t& EffectQueue::bucket_of(const EffectJob& job) {
    return buckets_[hash_of(job.snapshot, job.surface, std::bit_cast<std::uint32_t>(job.time)) %
                    bucket_count];
}

EffectQueue::Batch* EffectQueue::find_open(const EffectJob& job, DrawOrder order) {
    if (batches_.empty()) {
        return nullptr;
    }
    const bool may_move = order != DrawOrder::as_called;
    if (Batch& last = batches_.back(); last.job == job && !last.posed) {
        return may_move || !solids_.has_any_in(epoch_) ? &last : nullptr;
    }
    for (std::uint32_t i = may_move ? bucket_of(job) : none; i != none && batches_[i].epoch == epoch_;
         i = batches_[i].older) {
        if (batches_[i].job == job) {
            return &batches_[i];
        }
    }
    return nullptr;
}

EffectQueue::Batch& EffectQueue::start_batch(const EffectJob& job, DrawOrder order,
                                             const PosedSurface* posed) {
    buckets_.resize(bucket_count, none);
    Batch& batch = batches_.emplace_back(Batch{job, order, epoch_, job.surface->shared_from_this()});
    if (posed != nullptr) {
        batch.posed = posed->vertices;
    }
    if (order == DrawOrder::as_called) {
        ++epoch_;
    } else if (posed == nullptr) {
        batch.older = std::exchange(bucket_of(job), static_cast<std::uint32_t>(batches_.size() - 1));
    }
    return batch;
}

void EffectQueue::append_run(Batch& batch, InstanceRun run) {
    runs_.push_back({std::move(run), batch.last_run});
    batch.last_run = static_cast<std::uint32_t>(runs_.size() - 1);
}

bool EffectQueue::open_run(Batch& batch) {
    // Runs double, so that a long row takes few draws and a short one wastes little.
    constexpr int shortest_run = 1024;
    const int count = open_.batch == index_of(batch)
                          ? std::min(2 * runs_.back().draws.count, static_cast<int>(most_instances_in_a_draw))
                          : shortest_run;
    close_run();
    const EffectJob& job = batch.job;
    EffectInstancer& instancer = job.workshop->instancer;
    const Circumstances now{view_, job.surface->material, job.time};
    batch.may_fold = instancer.plan(*job.snapshot, job.passes(), now) != nullptr;
    if (!batch.may_fold) {
        return false;
    }
    choose_all(batch);
    chosen_runs_.clear();
    instancer.pack(chosen_, now, chosen_runs_);
    for (InstanceRun& run : chosen_runs_) {
        append_run(batch, std::move(run));
    }
    batch.first = batch.last = none;

    Transient room = instancer.allocate(count);
    append_run(batch, {std::move(room.slice), count});
    open_ = {index_of(batch), room.memory.data(), count};
    return true;
}

void EffectQueue::close_run() {
    if (open_.batch != none) {
        runs_.back().draws.count -= open_.room;
    }
    open_ = {};
}

void EffectQueue::start_stretch(Batch& batch, std::size_t least_size) {
    if (registers_used_ + least_size > registers_.size()) {
        registers_.resize(2 * (registers_used_ + least_size));
    }
    const auto stretch = static_cast<std::uint32_t>(stretches_.size());
    stretches_.push_back({registers_used_, registers_used_});
    (batch.last == none ? batch.first : stretches_[batch.last].next) = stretch;
    batch.last = stretch;
}

void EffectQueue::choose_all(const Batch& batch) {
    chosen_.clear();
    const std::size_t stride = DrawRecord::world_registers + batch.job.snapshot->recorded;
    for (std::uint32_t i = batch.first; i != none; i = stretches_[i].next) {
        const Stretch stretch = stretches_[i];
        const std::size_t before = chosen_.size();
        chosen_.resize(before + (stretch.end - stretch.start) / stride);
        const Vec4* start = registers_.data() + stretch.start;
        for (DrawRecord& chosen : std::span(chosen_).subspan(before)) {
            chosen = {std::exchange(start, start + stride)};
        }
    }
}

void EffectQueue::draw(std::size_t batch, EffectDrawer& drawer, const RenderTarget& target,
                       const View& view) {
    choose_all(batches_[batch]);
    draw_chosen(batches_[batch], drawer, target, view);
}

void EffectQueue::draw(std::size_t batch, std::span<const std::uint32_t> records, EffectDrawer& drawer,
                       const RenderTarget& target, const View& view) {
    chosen_.clear();
    for (const std::uint32_t start : records) {
        chosen_.push_back({&registers_[start]});
    }
    draw_chosen(batches_[batch], drawer, target, view);
}

void EffectQueue::draw_chosen(const Batch& batch, EffectDrawer& drawer, const RenderTarget& target,
                              const View& view) {
    close_run();
    chosen_runs_.clear();
    for (std::uint32_t i = batch.last_run; i != none; i = runs_[i].older) {
        chosen_runs_.push_back(runs_[i].draws);
    }
    std::ranges::reverse(chosen_runs_);
    if (!chosen_.empty() || !chosen_runs_.empty()) {
        drawer.draw(target, view, batch.job, chosen_runs_, chosen_, batch.posed ? &*batch.posed : nullptr);
    }
}

void EffectQueue::clear() {
    for (const Batch& batch : batches_) {
        bucket_of(batch.job) = none;
    }
    for (const std::shared_ptr<EffectProgram>& program : programs_) {
        program->workshop->give_back();
    }
    epoch_ = 0;
    batches_.clear();
    stretches_.clear();
    runs_.clear();
    open_ = {};
    registers_used_ = 0;
    programs_.clear();
    snapshots_taken_ = 0;
}

} // namespace southpaw::render
