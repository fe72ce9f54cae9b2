#include "hlsl/lower/lowering.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::hlsl {

namespace {

/// A cell that an arm of an `if` has changed, and what each arm leaves in it.
struct Merge {
    std::uint32_t cell;
    std::array<Value, 2> values;
    std::optional<std::uint32_t> variable;
};

} // namespace

std::uint32_t Lowering::new_cell(Value value) {
    cells_.push_back(value);
    return static_cast<std::uint32_t>(cells_.size() - 1);
}

void Lowering::set(std::uint32_t cell, Value value) {
    if (cells_[cell] != value) {
        journal_.push_back({cell, std::exchange(cells_[cell], value)});
    }
}

/// Takes the cells back to an earlier state, and gives what the first `cell_count` had become, in order.
std::vector<Lowering::Change> Lowering::undo(std::size_t journal_size, std::size_t cell_count) {
    std::vector<Change> changes;
    spend(journal_.size() - journal_size);
    for (const Change& old : std::span(journal_).subspan(journal_size)) {
        if (old.cell < cell_count) {
            changes.push_back({old.cell, cells_[old.cell]});
        }
    }
    for (; journal_.size() > journal_size; journal_.pop_back()) {
        cells_[journal_.back().cell] = journal_.back().value;
    }
    std::ranges::sort(changes, {}, &Change::cell);
    changes.erase(std::ranges::unique(changes, {}, &Change::cell).begin(), changes.end());
    return changes;
}

void Lowering::branch(Value condition, Flatten flatten, const Action& if_true, const Action& if_false) {
    if (const std::optional<std::uint32_t> truth = math.known(condition)) {
        (*truth != 0 ? if_true : if_false)();
        return;
    }
    const Nesting nesting = nest(location_);
    const std::size_t journal_size = journal_.size();
    const std::size_t cell_count = cells_.size();
    ir::Builder::Region region = math.begin_if(condition);
    if_true();
    const bool first_ends = std::exchange(reachable_, true);
    const std::vector<Change> first = undo(journal_size, cell_count);
    math.begin_else(region);
    if_false();
    const bool second_ends = std::exchange(reachable_, reachable_ || first_ends);
    const std::vector<Change> second = undo(journal_size, cell_count);

    std::vector<Merge> merges;
    for (auto a = first.begin(), b = second.begin(); a != first.end() || b != second.end();) {
        const std::uint32_t cell =
            std::min(a == first.end() ? ~0U : a->cell, b == second.end() ? ~0U : b->cell);
        merges.push_back({cell,
                          {a != first.end() && a->cell == cell ? a++->value : cells_[cell],
                           b != second.end() && b->cell == cell ? b++->value : cells_[cell]}});
    }

    // Derivatives need the neighbouring pixels to run too, so fxc runs both arms of such an `if`.
    const bool is_better_flat =
        math.is_cheap(region) || (math.has_gradients(region) && math.varies(condition));
    if (math.can_flatten(region) && (mode_ != Mode::shader || flatten == Flatten::always ||
                                     (flatten == Flatten::if_better && is_better_flat))) {
        math.flatten(region);
    } else {
        std::vector<std::pair<std::uint32_t, Value>> first_stores;
        for (Merge& merge : merges) {
            auto& [a, b] = merge.values;
            a = first_ends ? a : b;
            b = second_ends ? b : a;
            if (!math.outlives(a, region) || !math.outlives(b, region)) {
                merge.variable = math.add_variable({.kind = math[a].kind});
                if (first_ends) {
                    first_stores.emplace_back(*merge.variable, a);
                }
                if (second_ends) {
                    math.store(*merge.variable, b);
                }
            }
        }
        math.store_in_first_arm(region, first_stores);
        math.end_if(region);
    }
    if (reachable_) {
        for (const Merge& merge : merges) {
            set(merge.cell, merge.variable ? math.load(*merge.variable)
                                           : math.select(condition, merge.values[0], merge.values[1]));
        }
    }
}

bool Lowering::carry_on(const Action& rest) {
    const std::optional<std::uint32_t> running = math.known(cells_[running_]);
    if (reachable_ && !running) {
        const auto go_on = [&] {
            set(running_, math.boolean(true));
            rest();
        };
        branch(cells_[running_], Flatten::if_better, go_on, [&] { set(running_, math.boolean(false)); });
    }
    return reachable_ && running == 1U;
}

} // namespace southpaw::hlsl
