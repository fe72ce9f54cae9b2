#include "render/scene/effect_queue.hpp"

#include "core/hash.hpp"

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
    const std::uint32_t start = record(*batch, request.effect.values(), world);
    if (order == DrawOrder::by_depth) {
        blended_.add_record(static_cast<std::uint32_t>(batch - batches_.data()), start,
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

void EffectQueue::pack_early(Batch& batch) {
    const EffectJob& job = batch.job;
    const Circumstances now{view_, job.surface->material, job.time};
    // A batch's runs follow each other.
    const bool has_place = batch.run_count == 0 || batch.first_run + batch.run_count == packed_.size();
    if (!has_place || job.workshop->instancer.plan(*job.snapshot, job.passes(), now) == nullptr) {
        return;
    }
    choose_all(batch);
    batch.first_run = static_cast<std::uint32_t>(packed_.size()) - batch.run_count;
    job.workshop->instancer.pack(chosen_, now, packed_);
    batch.run_count = static_cast<std::uint32_t>(packed_.size()) - batch.first_run;
    registers_used_ = stretches_[batch.last].start;
    batch.first = batch.last = none;
}

void EffectQueue::start_stretch(Batch& batch, std::size_t least_size) {
    if (batch.order == DrawOrder::free && batch.last != none &&
        stretches_[batch.last].end == registers_used_ &&
        registers_used_ - stretches_[batch.last].start >= longest_stretch) {
        pack_early(batch);
    }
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
    if (!chosen_.empty()) {
        const auto packed = std::span(packed_).subspan(batch.first_run, batch.run_count);
        runs_.assign(packed.begin(), packed.end());
        drawer.draw(target, view, batch.job, runs_, chosen_, batch.posed ? &*batch.posed : nullptr);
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
    packed_.clear();
    registers_used_ = 0;
    programs_.clear();
    snapshots_taken_ = 0;
}

} // namespace southpaw::render
