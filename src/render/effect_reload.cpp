#include "core/misuse.hpp"
#include "render/effect_state.hpp"

#include <algorithm>

// How an effect in use takes a new program, and keeps what was set in it.
namespace southpaw::render {

namespace {

bool same_layout(const hlsl::ParameterType& a, const hlsl::ParameterType& b) {
    const auto own = [](const hlsl::ParameterType& type) {
        return std::tie(type.name, type.type_class, type.elements, type.stride, type.row_major);
    };
    return own(a) == own(b) &&
           std::ranges::equal(a.members, b.members, [](const hlsl::Member& x, const hlsl::Member& y) {
               return x.name == y.name && x.offset == y.offset && same_layout(x.type, y.type);
           });
}

} // namespace

int EffectProgram::successor_of(const hlsl::Parameter& older) const {
    const std::optional<int> index = find_parameter(older.name);
    if (!index || !same_layout(older.type, data.parameters[*index].type)) {
        misuse("{}: the program uses '{}', which {}", data.name, older.name,
               index ? "now has another type" : "is no longer declared");
    }
    return *index;
}

EffectValues EffectState::values_for(const EffectProgram& next) const {
    EffectValues values(next.data);
    for (int i = 0; i < std::ssize(data().parameters); ++i) {
        if (values_.set_by_program[i]) {
            values.copy(next.data, next.successor_of(data().parameters[i]), values_, data(), i);
        }
    }
    return values;
}

std::optional<int> EffectState::technique_for(const EffectState& fresh) const {
    if (!technique_) {
        return fresh.technique_;
    }
    fresh.technique(); // Throws if none is left.
    if (!technique_is_chosen_) {
        return fresh.technique_;
    }
    const std::vector<hlsl::Technique>& all = fresh.data().techniques;
    const std::string& name = technique().name;
    // Techniques need no names, so the one in the same place is tried first.
    const bool stayed = *technique_ < std::ssize(all) && all[*technique_].name == name;
    const auto same =
        stayed ? all.begin() + *technique_ : std::ranges::find(all, name, &hlsl::Technique::name);
    if (same == all.end() || !same->refusal.empty()) {
        misuse("{}: the program uses technique '{}', which {}", fresh.data().name, name,
               same == all.end() ? "is no longer declared" : "is not usable: " + same->refusal);
    }
    return static_cast<int>(same - all.begin());
}

void EffectState::replace(const EffectState& fresh) {
    struct Successor {
        EffectState* state;
        EffectValues values;
        std::optional<int> technique;
    };
    // All that can fail comes first, so that the clones change together or not at all.
    std::vector<Successor> successors;
    for (EffectState* clone : program_->states) {
        clone->refuse_inside_loop("be replaced");
        clone->flush_waiting_draws();
        successors.push_back({clone, clone->values_for(*fresh.program_), clone->technique_for(fresh)});
    }
    for (auto& [state, values, technique] : successors) {
        state->binder_.reset();
        state->program_->states.erase(state);
        state->program_ = fresh.program_;
        state->program_->states.insert(state);
        state->values_ = std::move(values);
        state->technique_ = technique;
        state->binder_.emplace(*state->program_, state->values_);
        state->draw_notes_ = {};
        ++state->revision_;
    }
}

} // namespace southpaw::render
