#pragma once

#include "core/inlining.hpp"
#include "render/effect_binder.hpp"

namespace southpaw::render {

struct EffectSnapshot;

/// What has become of an effect since a scene last drew with it.
struct DrawNotes {
    void note_change(int parameter) {
        constexpr std::size_t most_changes = 64;
        const bool is_recorded = parameter < 64 && (recorded >> parameter & 1) != 0;
        if (is_recorded || snapshot == nullptr || (!changed.empty() && changed.back() == parameter)) {
            return;
        }
        changed.push_back(parameter);
        snapshot = changed.size() < most_changes ? snapshot : nullptr;
    }

    const EffectSnapshot* snapshot = nullptr; ///< Null if anything at all may have changed.
    std::uint64_t generation = 0;             ///< That of the snapshot, when it was taken.
    std::uint64_t recorded =
        0; ///< A bit for each of the first parameters whose changes leave the snapshot good.
    std::vector<int> changed; ///< Parameters that have been set.
};

/// The content of an Effect: its program, its values, and the technique that is running.
class EffectState final : DrawHook, public std::enable_shared_from_this<EffectState> {
public:
    EffectState(std::shared_ptr<EffectProgram> program, EffectValues values, std::optional<int> technique);
    ~EffectState();
    EffectState(const EffectState&) = delete;
    EffectState& operator=(const EffectState&) = delete;

    static EffectState& of(const Effect& effect) { return *effect.state_; }
    std::shared_ptr<EffectState> clone() const;

    /// It and its clones take the other's program. Throws UsageError, and changes nothing, if that lacks
    /// something that was set or chosen.
    void replace(const EffectState& fresh);
    std::uint64_t revision() const { return revision_; }

    /// Keeps the program alive, whatever replaces it.
    std::shared_ptr<const hlsl::Parameter> hold_parameter(int index) const {
        return {program_, &data().parameters[index]};
    }
    const EffectProgram& program() const { return *program_; }
    const std::shared_ptr<EffectProgram>& shared_program() const { return program_; }
    DrawNotes& draw_notes() { return draw_notes_; }
    const hlsl::EffectData& data() const { return program_->data; }
    const EffectValues& values() const { return values_; }

    /// Lets `write` change one parameter in the values, and tells all who depend on it.
    template <class Write>
    SOUTHPAW_ALWAYS_INLINE void change(int parameter, Write write) {
        prepare_change(parameter);
        write(values_);
        if (pool_ && data().parameters[parameter].shared) [[unlikely]] {
            spread(parameter);
        }
    }
    void set_standard_values(const Circumstances& now, const Matrix& world);
    void join(const EffectPool& pool);

    /// For a batcher whose waiting draws use the effect as it is now.
    void flush_before_next_change() { draws_are_waiting_ = true; }

    void set_technique(int index);
    const hlsl::Technique& technique() const;

    void apply(Context& context, int pass);
    void begin_loop(Context& context);
    void begin_pass(Context& context, int pass);
    void end_loop(Context& context) noexcept;

private:
    void before_draw(Context& context) override;
    void flush_waiting_draws() {
        if (draws_are_waiting_) [[unlikely]] {
            draws_are_waiting_ = false;
            program_->device.flush();
        }
    }
    SOUTHPAW_ALWAYS_INLINE void prepare_change(int parameter) {
        flush_waiting_draws();
        if (!values_.set_by_program[parameter]) {
            values_.set_by_program[parameter] = true;
        }
        draw_notes_.note_change(parameter);
        if (const std::optional<int>& buffer = data().parameters[parameter].buffer) {
            binder_->buffer_changed(*buffer);
        } else {
            binder_->object_changed();
        }
    }
    void spread(int parameter);
    void take_shared(const EffectState& from, int parameter);
    void leave_pool();
    void refuse_inside_loop(std::string_view action) const;
    EffectValues values_for(const EffectProgram& next) const;
    std::optional<int> technique_for(const EffectState& fresh) const;

    std::shared_ptr<EffectProgram> program_;
    EffectValues values_;
    std::optional<EffectBinder> binder_{std::in_place, *program_, values_};
    std::optional<int> technique_;
    bool technique_is_chosen_ = false; ///< By the program.
    std::uint64_t revision_ = 0;
    std::shared_ptr<std::vector<EffectState*>> pool_;
    bool draws_are_waiting_ = false;
    DrawNotes draw_notes_;

    const Context* looping_ = nullptr;  ///< The one whose passes are being run.
    Context callers_{program_->device}; ///< Kept between loops for its capacity.
    const Context blank_{program_->device};
};

} // namespace southpaw::render
