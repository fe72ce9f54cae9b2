#include "hlsl/dxbc/schedule.hpp"

#include "core/hash.hpp"

#include <algorithm>

namespace southpaw::hlsl::dxbc {

namespace {

bool has_lanes(const Argument& argument) {
    return argument.role == Role::result || argument.role == Role::lanes;
}

/// Steps with one key need nothing that the first of them lacks.
Step key_of(Step step) {
    for (Argument& argument : step.arguments) {
        const File file = argument.where.file;
        if (has_lanes(argument) || file == File::constants || file == File::literal) {
            argument.parts = {};
        }
        if (file == File::constants) {
            argument.where.number = 0;
        }
    }
    return step;
}

/// A vector operation takes from each operand either one value for all lanes, or another for each. A lane
/// that does neither is likely to be the start of the next such operation.
bool continues_pattern(const std::vector<Step>& steps, const Step& lane, std::uint32_t lanes) {
    for (std::size_t i = 0; i < lane.arguments.size(); ++i) {
        const Argument& wanted = lane.arguments[i];
        if (wanted.role != Role::lanes || wanted.where.file == File::literal) {
            continue;
        }
        std::ptrdiff_t repeats = 0;
        for (const Step& step : steps) {
            const Argument& other = step.arguments[i];
            repeats += other.where == wanted.where ? std::ranges::count(other.used(), wanted.parts[0]) : 0;
        }
        if (repeats != 0 && repeats != lanes) {
            return false;
        }
    }
    return true;
}

/// Adds the lane to one of the steps, all of its kind, or as one more.
void join(std::vector<Step>& steps, Step lane) {
    const auto host = std::ranges::find_if(steps, [&](const Step& step) {
        return std::ranges::equal(step.arguments, lane.arguments, [](const Argument& a, const Argument& b) {
            return has_lanes(a) ? a.where == b.where && a.modifiers == b.modifiers : a == b;
        });
    });
    if (host == steps.end()) {
        steps.push_back(std::move(lane));
        return;
    }
    for (std::size_t i = 0; i < lane.arguments.size(); ++i) {
        if (Argument& argument = host->arguments[i]; has_lanes(argument)) {
            argument.parts[argument.count++] = lane.arguments[i].parts[0];
        }
    }
}

} // namespace

Argument* Step::result() {
    const auto found = std::ranges::find(arguments, Role::result, &Argument::role);
    return found != arguments.end() ? &*found : nullptr;
}

std::size_t Schedule::StepHash::operator()(const Step& step) const {
    std::size_t hash = hash_of(step.opcode);
    for (const Argument& argument : step.arguments) {
        hash = hash_of(hash, argument.where.number, argument.where.relative.value_or(Lane()).number);
    }
    return hash;
}

Scalar Schedule::compute(Step step) {
    Bundle& bundle = open_[key_of(step)];
    if (bundle.lanes % 4 == 0 || !continues_pattern(bundles_[bundle.place], step, bundle.lanes)) {
        bundle = {bundles_.size(), new_temporary()};
        bundles_.emplace_back();
    }
    const Scalar made{bundle.temporary, bundle.lanes++};
    *step.result() = {made, Role::result};
    step.block = block_;
    join(bundles_[bundle.place], std::move(step));
    return made;
}

void Schedule::add(Step step) {
    step.block = block_;
    bundles_.emplace_back().push_back(std::move(step));
}

void Schedule::copy(std::span<const Scalar> places, std::span<const Scalar> values) {
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (i == 0 || places[i].where != places[i - 1].where) {
            bundles_.emplace_back();
        }
        join(bundles_.back(), {Opcode::mov, 0, {{places[i], Role::result}, values[i]}, {}, block_});
    }
}

void Schedule::end_block() {
    ++block_;
    open_ = decltype(open_)(); // Clearing would take as long, each time, as the largest block so far.
    gathered_.clear();
}

Argument Schedule::gather(std::span<const Scalar> values) {
    Argument made(values[0].where, Role::vector, static_cast<int>(values.size()));
    if (std::ranges::all_of(values, [&](const Scalar& value) { return value.is_beside({made.where}); })) {
        std::ranges::transform(values, made.parts.begin(), &Scalar::part);
        return made;
    }
    const auto [entry, is_new] = gathered_.try_emplace({values.begin(), values.end()});
    if (is_new) {
        made.where = new_temporary();
        std::vector<Scalar> distinct;
        std::vector<Scalar> places;
        for (std::size_t i = 0; i < values.size(); ++i) {
            made.parts[i] =
                static_cast<std::uint32_t>(std::ranges::find(distinct, values[i]) - distinct.begin());
            if (made.parts[i] == distinct.size()) {
                distinct.push_back(values[i]);
                places.push_back({made.where, made.parts[i]});
            }
        }
        copy(places, distinct);
        entry->second = made;
    }
    return entry->second;
}

Scalar Schedule::without_modifiers(const Scalar& value) {
    return value.modifiers == 0 ? value : compute({Opcode::mov, 0, {result(), value}});
}

Lane Schedule::in_temporary(const Scalar& value) {
    const Scalar kept =
        value.where.file == File::temporary ? value : compute({Opcode::mov, 0, {result(), value}});
    return {kept.where.number, kept.part};
}

Step* Schedule::last(Opcode opcode) {
    return !bundles_.empty() && bundles_.back().back().opcode == opcode ? &bundles_.back().back() : nullptr;
}

std::vector<Step> Schedule::finish() {
    std::vector<Step> steps;
    steps.reserve(bundles_.size());
    for (std::vector<Step>& bundle : bundles_) {
        std::ranges::move(bundle, std::back_inserter(steps));
    }
    return steps;
}

} // namespace southpaw::hlsl::dxbc
