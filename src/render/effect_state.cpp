#include "render/effect_state.hpp"

#include "core/misuse.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::render {

namespace {

std::vector<std::uint32_t> number_offsets(const hlsl::Parameter& parameter) {
    std::vector<std::uint32_t> offsets;
    for_each_number(parameter.type, parameter.type.elements, parameter.offset,
                    [&](hlsl::ScalarKind /*kind*/, std::uint32_t offset) { offsets.push_back(offset); });
    return offsets;
}

} // namespace

void EffectValues::copy(const hlsl::EffectData& effect, int parameter, const EffectValues& from,
                        const hlsl::EffectData& from_effect, int from_parameter) {
    const hlsl::Parameter& ours = effect.parameters[parameter];
    const hlsl::Parameter& theirs = from_effect.parameters[from_parameter];
    const std::vector<std::uint32_t> our_offsets = number_offsets(ours);
    const std::vector<std::uint32_t> their_offsets = number_offsets(theirs);
    set_by_program[parameter] = from.set_by_program[from_parameter];
    objects[parameter] = from.objects[from_parameter];
    for (std::size_t i = 0; i < our_offsets.size(); ++i) {
        std::copy_n(&from.buffers[*theirs.buffer][their_offsets[i]], sizeof(float),
                    &buffers[*ours.buffer][our_offsets[i]]);
    }
}

EffectState::EffectState(std::shared_ptr<EffectProgram> program, EffectValues values,
                         std::optional<int> technique)
    : program_(std::move(program)), values_(std::move(values)), technique_(technique) {
    program_->states.insert(this);
}

EffectState::~EffectState() {
    leave_pool();
    program_->states.erase(this);
}

std::shared_ptr<EffectState> EffectState::clone() const {
    auto copy = std::make_shared<EffectState>(program_, values_, technique_);
    copy->technique_is_chosen_ = technique_is_chosen_;
    return copy;
}

void EffectState::set_standard_values(const Circumstances& now, const Matrix& world) {
    // The scene's values are its own affair, so they neither count as the program's nor spread to a pool.
    flush_waiting_draws();
    program_->standard.fill(values_, now, world);
    binder_->numbers_changed();
    binder_->object_changed();
}

void EffectState::join(const EffectPool& pool) {
    leave_pool();
    for (const EffectState* member : *pool.members_) {
        for (int i = 0; i < std::ssize(member->data().parameters); ++i) {
            if (member->data().parameters[i].shared) {
                take_shared(*member, i);
            }
        }
    }
    pool_ = pool.members_;
    pool_->push_back(this);
}

void EffectState::leave_pool() {
    if (const auto pool = std::exchange(pool_, nullptr)) {
        std::erase(*pool, this);
    }
}

void EffectState::spread(int parameter) {
    for (EffectState* member : *pool_) {
        if (member != this) {
            member->take_shared(*this, parameter);
        }
    }
}

void EffectState::take_shared(const EffectState& from, int parameter) {
    const hlsl::Parameter& theirs = from.data().parameters[parameter];
    const std::optional<int> index = program_->find_parameter(theirs.name);
    if (!index || !data().parameters[*index].shared) {
        return;
    }
    const hlsl::Parameter& ours = data().parameters[*index];
    if (ours.type.name != theirs.type.name || ours.type.elements != theirs.type.elements ||
        number_offsets(ours).size() != number_offsets(theirs).size()) {
        misuse("the shared parameter '{}' has one type in {} and another in {}", ours.name, data().name,
               from.data().name);
    }

    prepare_change(*index);
    values_.copy(data(), *index, from.values_, from.data(), parameter);
}

void EffectState::refuse_inside_loop(std::string_view action) const {
    if (looping_ != nullptr) {
        misuse("{}: cannot {} inside a loop over its passes", data().name, action);
    }
}

void EffectState::set_technique(int index) {
    if (index < 0 || index >= std::ssize(data().techniques)) {
        misuse("{} has {} techniques, and none at index {}", data().name, data().techniques.size(), index);
    }
    if (const hlsl::Technique& wanted = data().techniques[index]; !wanted.refusal.empty()) {
        throw Error(fmt::format("technique '{}' is not usable: {}", wanted.name, wanted.refusal));
    }
    if (index != technique_) {
        refuse_inside_loop("change the technique");
        flush_waiting_draws();
        technique_ = index;
        draw_notes_.snapshot = nullptr;
    }
    technique_is_chosen_ = true;
}

const hlsl::Technique& EffectState::technique() const {
    if (!technique_) {
        const std::vector<hlsl::Technique>& all = data().techniques;
        throw Error(all.empty()
                        ? data().name + " has no technique"
                        : fmt::format("{} has no usable technique: {}", data().name, all.front().refusal));
    }
    return data().techniques[*technique_];
}

void EffectState::apply(Context& context, int pass) {
    refuse_inside_loop("apply a pass");
    if (pass < 0 || pass >= std::ssize(technique().passes)) {
        misuse("{}: technique '{}' has no pass at index {}", data().name, technique().name, pass);
    }
    binder_->bind(context, technique(), pass, ConstantsLifetime::lasting);
    if (program_->is_direct3d9(technique())) {
        const auto is_left = [&](ShaderStage stage) {
            return !context.shader(stage) || fixed::is_fixed_function(context.shader(stage));
        };
        if (is_left(ShaderStage::vertex) || is_left(ShaderStage::pixel)) {
            misuse("{}: pass '{}' leaves a stage to fixed function, so it needs a loop over the passes, not "
                   "apply",
                   data().name, technique().passes[pass].name);
        }
        binder_->add_fixed_function(context);
    }
    // It would undo the pass's states at the next draw.
    if (fixed::Attachment::of(context) != nullptr) {
        context.set_draw_hook(nullptr);
    }
}

void EffectState::before_draw(Context& context) {
    if (&context != looping_) {
        misuse("{}: a context that was copied inside a loop over its passes cannot draw", data().name);
    }
    binder_->refresh(context);
    binder_->add_fixed_function(context);
}

void EffectState::begin_loop(Context& context) {
    refuse_inside_loop("start another");
    technique(); // Throws if there is none.
    flush_waiting_draws();
    callers_ = context;
    looping_ = &context;
}

void EffectState::begin_pass(Context& context, int pass) {
    if (pass > 0) {
        context = callers_;
    }
    binder_->bind(context, technique(), pass, ConstantsLifetime::frame);
    context.set_draw_hook({shared_from_this(), static_cast<DrawHook*>(this)});
}

void EffectState::end_loop(Context& context) noexcept {
    context = callers_;
    callers_ = blank_;
    looping_ = nullptr;
}

} // namespace southpaw::render
