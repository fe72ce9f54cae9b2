#include "hlsl/limits.hpp"
#include "hlsl/lower/lowering.hpp"

#include <algorithm>

namespace southpaw::hlsl {

void Lowering::loop(const Statement& loop) {
    constexpr int most_unasked_iterations = 16;
    constexpr int most_unasked_size = 2000;
    constexpr int most_nested_iterations = 64; // Each that may leave the loop encloses the rest.

    if (loop.start != nullptr) {
        statement(*loop.start);
    }
    const Effects& effects = loop.effects;
    const Attribute* const asked = find_attribute(loop.attributes, "unroll");
    const std::optional<int> most = asked != nullptr && !asked->numbers.empty() && asked->numbers[0] > 0
                                        ? std::optional(asked->numbers[0])
                                        : std::nullopt;
    const std::optional<int> count = count_iterations(loop);

    bool unrolls = mode_ != Mode::shader || (most && *most <= most_nested_iterations);
    if (effects.needs_literals) {
        unrolls = true;
    } else if (count && asked != nullptr) {
        unrolls = unrolls || *count <= most_nested_iterations || !(effects.breaks || effects.returns);
    } else if (count && find_attribute(loop.attributes, "loop") == nullptr) {
        unrolls = unrolls || *count <= 1 ||
                  (*count <= most_unasked_iterations && effects.size <= most_unasked_size / *count);
    }
    if (!unrolls) {
        real_loop(loop, loop.tests_first);
        return;
    }
    const std::uint32_t broke = new_cell(math.boolean(false));
    frame_->targets.push_front(
        {.statement = &loop, .broke = broke, .continued = new_cell(math.boolean(false))});
    const bool is_uncounted = !count && !most && mode_ == Mode::shader;
    unroll({loop, most, is_uncounted ? slot_count(SlotClass::read) : limits::unrolled_iterations}, 0);
    frame_->targets.pop_front();
    if (!effects.returns) {
        set(running_, math.boolean(true));
    } else if (reachable_) {
        resume(broke);
    }
}

std::vector<std::uint32_t> Lowering::cells_of(const std::vector<const Variable*>& variables,
                                              bool with_globals) {
    std::vector<std::uint32_t> cells;
    const auto add = [&](const Variable* variable) {
        const auto bound = bindings_.find(variable);
        const int count =
            bound != bindings_.end() && bound->second.space == Place::Space::cells ? variable->type->size : 0;
        spend(count + 1);
        for (int i = 0; i < count; ++i) {
            cells.push_back(bound->second.offset + i);
        }
    };
    std::ranges::for_each(variables, add);
    if (with_globals) {
        std::ranges::for_each(context_.unit.globals, add);
    }
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    return cells;
}

Value Lowering::loop_condition(const Statement& loop) {
    return loop.value == nullptr ? math.boolean(true) : evaluate(*loop.value)[0];
}

/// Runs the condition and the step alone, knowing nothing of what the body assigns.
std::optional<int> Lowering::count_iterations(const Statement& loop) {
    if (loop.value == nullptr) {
        return std::nullopt;
    }
    const std::size_t journal_size = journal_.size();
    const ir::Builder::Region region = math.begin_loop();
    const std::vector<std::uint32_t> unknown = cells_of(loop.effects.assigned_by_body, loop.effects.calls);
    std::optional<int> count;
    for (int iteration = 0; iteration <= limits::unrolled_iterations; ++iteration) {
        if (iteration > 0 || loop.tests_first) {
            const std::optional<std::uint32_t> goes_on = math.known(loop_condition(loop));
            if (goes_on != 1U) {
                count = goes_on ? std::optional(iteration) : std::nullopt;
                break;
            }
        }
        for (const std::uint32_t cell : unknown) {
            if (math.known(cells_[cell])) {
                set(cell, math.emit({.op = Op::invalid, .kind = math[cells_[cell]].kind}));
            }
        }
        spend(unknown.size() / 16);
        if (loop.step != nullptr) {
            evaluate(*loop.step);
        }
    }
    math.abandon(region);
    undo(journal_size, 0);
    return count;
}

/// Lowers the iterations from `iteration` on. One that only some threads reach encloses all later ones.
void Lowering::unroll(const Unrolling& plan, int iteration) {
    const Statement& loop = plan.loop;
    for (; iteration != plan.asked; ++iteration) {
        const Value goes_on = iteration == 0 && !loop.tests_first ? math.boolean(true) : loop_condition(loop);
        if (math.known(goes_on) == 0U) {
            return;
        }
        if ((!math.known(goes_on) && !plan.asked) || iteration == plan.limit) {
            branch(goes_on, Flatten::never, [&] { real_loop(loop, false); }, [] {});
            return;
        }
        if (!math.known(goes_on)) {
            const auto rest = [&] {
                if (unrolled_iteration(plan, iteration)) {
                    unroll(plan, iteration + 1);
                }
            };
            branch(goes_on, Flatten::if_better, rest, [] {});
            return;
        }
        if (!unrolled_iteration(plan, iteration)) {
            return;
        }
    }
}

/// Whether the caller is to lower the next iteration.
bool Lowering::unrolled_iteration(const Unrolling& plan, int iteration) {
    const Statement& loop = plan.loop;
    const std::uint32_t continued = frame_->targets.front().continued;
    set(continued, math.boolean(false));
    statement(*loop.body);
    if (!loop.effects.breaks && !loop.effects.returns) {
        set(running_, math.boolean(true));
    } else if (reachable_) {
        resume(continued);
    }
    const auto step = [&] {
        if (loop.step != nullptr) {
            evaluate(*loop.step);
        }
    };
    const bool goes_on = carry_on([&] {
        step();
        unroll(plan, iteration + 1);
    });
    if (goes_on) {
        step();
    }
    return goes_on;
}

Lowering::Target* Lowering::innermost_real_loop() {
    const auto found = std::ranges::find_if(frame_->targets, &Target::is_real_loop);
    return found == frame_->targets.end() ? nullptr : &*found;
}

void Lowering::real_loop(const Statement& loop, bool tests_first) {
    std::vector<std::uint32_t> cells = cells_of(loop.effects.assigned, loop.effects.calls);
    if (loop.effects.returns) {
        cells.push_back(frame_->returned);
        for (int i = 0; i < frame_->result.type->size; ++i) {
            cells.push_back(frame_->result.offset + i);
        }
    }
    Target& target = frame_->targets.emplace_front(
        Target{.statement = &loop, .is_real_loop = true, .tests_first = tests_first});
    for (const std::uint32_t cell : cells) {
        target.carried.push_back({cell, math.add_variable({.kind = math[cells_[cell]].kind})});
        math.store(target.carried.back().variable, cells_[cell]);
    }
    const std::size_t journal_size = journal_.size();
    const ir::Builder::Region region = math.begin_loop();
    for (Carried& carried : target.carried) {
        carried.at_start = math.load(carried.variable);
        set(carried.cell, carried.at_start);
    }
    if (tests_first) {
        break_unless(target);
    }
    if (reachable_) {
        statement(*loop.body);
    }
    if (reachable_) {
        next_iteration(target);
    }
    math.end_loop(region);
    reachable_ = true;
    undo(journal_size, 0);
    for (const Carried& carried : target.carried) {
        set(carried.cell, math.load(carried.variable));
    }
    frame_->targets.pop_front();

    if (!loop.effects.returns) {
        return;
    }
    if (Target* const outer = innermost_real_loop()) {
        branch(cells_[frame_->returned], Flatten::never, [&] { jump(*outer, Op::break_loop); }, [] {});
    } else {
        set(running_, math.scalar(Op::logical_not, cells_[frame_->returned]));
    }
}

void Lowering::break_unless(Target& target) {
    const Value ends = math.scalar(Op::logical_not, loop_condition(*target.statement));
    branch(ends, Flatten::never, [&] { jump(target, Op::break_loop); }, [] {});
}

/// Each `continue` has its own copy of the step, so that the IR's loops need no second entry.
void Lowering::next_iteration(Target& target) {
    if (target.statement->step != nullptr) {
        evaluate(*target.statement->step);
    }
    if (!target.tests_first) {
        break_unless(target);
    }
    if (reachable_) {
        jump(target, Op::continue_loop);
    }
}

void Lowering::jump(Target& target, Op op) {
    spend(target.carried.size());
    for (const Carried& carried : target.carried) {
        if (cells_[carried.cell] != carried.at_start) {
            math.store(carried.variable, cells_[carried.cell]);
        }
    }
    math.emit({.op = op});
    reachable_ = false;
}

} // namespace southpaw::hlsl
