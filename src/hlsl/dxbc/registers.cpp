#include "hlsl/dxbc/registers.hpp"

#include <algorithm>
#include <bit>

namespace southpaw::hlsl::dxbc {

namespace {

constexpr std::uint32_t nowhere = ~0U;

/// What is known of one lane of a temporary. Times are indices of steps.
struct Life {
    std::uint32_t reads = 0;
    std::uint32_t writer = nowhere;
    std::uint32_t end = nowhere; ///< When its component may hold something else.
    std::uint32_t component = 0;
};

struct Temporary {
    std::array<Life, 4> lanes;
    std::uint32_t start = nowhere;
    std::uint32_t number = nowhere;
};

/// Calls `visit` with each lane of a temporary that the argument reads.
void for_each_read(const Argument& argument, auto visit) {
    if (argument.where.relative) {
        visit(*argument.where.relative);
    }
    if (argument.where.file == File::temporary && argument.role != Role::result) {
        for (const std::uint32_t part : argument.used()) {
            visit(Lane{argument.where.number, part});
        }
    }
}

void for_each_read(const Step& step, auto visit) {
    for (const Argument& argument : step.arguments) {
        for_each_read(argument, visit);
    }
}

/// Null unless the step writes to a temporary.
Argument* temporary_result(Step& step) {
    Argument* const result = step.result();
    return result != nullptr && result->where.file == File::temporary ? result : nullptr;
}

/// A step that loses its last lane loses its arguments too.
void remove_lane(Step& step, std::size_t lane) {
    for (Argument& argument : step.arguments) {
        if (argument.role == Role::result || argument.role == Role::lanes) {
            std::shift_left(argument.parts.begin() + static_cast<std::ptrdiff_t>(lane), argument.parts.end(),
                            1);
            --argument.count;
        }
    }
    if (step.result()->count == 0) {
        step = {Opcode::mov};
    }
}

bool is_removed(const Step& step) {
    return step.opcode == Opcode::mov && step.arguments.empty();
}

bool has_one_component(File file) {
    return file == File::primitive_id || file == File::depth || file == File::output_coverage ||
           file == File::depth_greater || file == File::depth_less;
}

class Allocation {
public:
    Allocation(std::vector<Step> steps, std::uint32_t temporaries)
        : steps_(std::move(steps)), temporaries_(temporaries) {}

    Body run() {
        drop_unread_lanes();
        for (std::uint32_t time = 0; time < steps_.size(); ++time) {
            write_outputs_directly(time);
        }
        std::erase_if(steps_, is_removed);
        measure_lives();
        place_temporaries();
        if (body_.temporaries <= most_registers) {
            body_.instructions.reserve(steps_.size());
            for (Step& step : steps_) {
                body_.instructions.push_back(instruction(step));
            }
        }
        return std::move(body_);
    }

private:
    Life& life(Lane lane) { return temporaries_[lane.number].lanes[lane.component]; }

    void drop_unread_lanes() {
        const auto count = [&](Lane lane) { ++life(lane).reads; };
        for (const Step& step : steps_) {
            for_each_read(step, count);
        }
        for (std::size_t time = steps_.size(); time-- > 0;) {
            Step& step = steps_[time];
            const Argument* const result = temporary_result(step);
            if (result == nullptr || step.opcode >= Opcode::imm_atomic_alloc) {
                continue;
            }
            for (std::size_t lane = result->count; lane-- > 0;) {
                if (life({result->where.number, result->parts[lane]}).reads == 0) {
                    for_each_read(step, [&](Lane read) { --life(read).reads; });
                    remove_lane(step, lane);
                    for_each_read(step, count);
                }
            }
        }
    }

    /// A step whose result is only moved to an output takes over the move.
    void write_outputs_directly(std::uint32_t time) {
        Step& step = steps_[time];
        if (const Argument* const result = temporary_result(step)) {
            for (const std::uint32_t part : result->used()) {
                life({result->where.number, part}).writer = time;
            }
            return;
        }
        if (step.opcode != Opcode::mov || is_removed(step) || step.arguments[0].where.file != File::output) {
            return;
        }
        const Argument value = step.arguments[1];
        if (value.where.file != File::temporary || value.modifiers != 0) {
            return;
        }
        for (const std::uint32_t moved : value.used()) {
            Step& writer = steps_[life({value.where.number, moved}).writer];
            Argument* const result = temporary_result(writer);
            const auto is_only_moved = [&](std::uint32_t part) {
                return life({value.where.number, part}).reads == 1 &&
                       std::ranges::count(value.used(), part) == 1;
            };
            if (result == nullptr || writer.block != step.block ||
                !std::ranges::all_of(result->used(), is_only_moved)) {
                continue;
            }
            result->where = step.arguments[0].where;
            for (std::uint32_t& part : std::span(result->parts).first(result->count)) {
                const std::span left = step.arguments[1].used();
                const std::size_t lane = std::ranges::find(left, part) - left.begin();
                part = step.arguments[0].parts[lane];
                remove_lane(step, lane);
            }
        }
    }

    /// What a loop takes from outside lives until the loop ends.
    void measure_lives() {
        std::vector<std::uint32_t> ends(steps_.size());
        std::vector<std::uint32_t> loops;
        const auto follow_loops = [&](std::uint32_t time) {
            if (steps_[time].opcode == Opcode::begin_loop) {
                loops.push_back(time);
            } else if (steps_[time].opcode == Opcode::end_loop) {
                ends[loops.back()] = time;
                loops.pop_back();
            }
        };
        for (std::uint32_t time = 0; time < steps_.size(); ++time) {
            follow_loops(time);
        }
        for (std::uint32_t time = 0; time < steps_.size(); ++time) {
            follow_loops(time);
            const auto keep = [&](Lane lane, std::uint32_t until) {
                std::uint32_t& start = temporaries_[lane.number].start;
                start = std::min(start, time);
                const auto entered = std::ranges::upper_bound(loops, start);
                until = entered != loops.end() ? ends[*entered] : until;
                life(lane).end = life(lane).end == nowhere ? until : std::max(life(lane).end, until);
            };
            for_each_read(steps_[time], [&](Lane lane) { keep(lane, time); });
            if (const Argument* const result = temporary_result(steps_[time])) {
                for (const std::uint32_t part : result->used()) {
                    keep({result->where.number, part}, time + 1);
                }
            }
        }
    }

    /// Each takes the first register with enough free components, since swizzles make any of them as good.
    void place_temporaries() {
        std::vector<std::uint8_t> free;
        std::multimap<std::uint32_t, Lane> taken; // By the time that frees it.
        for (std::uint32_t time = 0; time < steps_.size() && free.size() <= most_registers; ++time) {
            const Argument* const result = temporary_result(steps_[time]);
            if (result == nullptr || temporaries_[result->where.number].start != time) {
                continue;
            }
            for (; !taken.empty() && taken.begin()->first <= time; taken.erase(taken.begin())) {
                const Lane lane = taken.begin()->second;
                free[lane.number] |= static_cast<std::uint8_t>(1U << lane.component);
            }
            Temporary& temporary = temporaries_[result->where.number];
            const auto width = 4 - std::ranges::count(temporary.lanes, nowhere, &Life::end);
            const auto found =
                std::ranges::find_if(free, [&](std::uint8_t mask) { return std::popcount(mask) >= width; });
            temporary.number = static_cast<std::uint32_t>(found - free.begin());
            std::uint8_t& mask = found != free.end() ? *found : free.emplace_back(0xF);
            for (Life& lane : temporary.lanes) {
                if (lane.end != nowhere) {
                    lane.component = std::countr_zero(mask);
                    mask &= static_cast<std::uint8_t>(mask - 1);
                    taken.emplace(lane.end, Lane{temporary.number, lane.component});
                }
            }
        }
        body_.temporaries = static_cast<std::uint32_t>(free.size());
    }

    void rename(Argument& argument) {
        Register& where = argument.where;
        if (where.relative) {
            where.relative =
                Lane{temporaries_[where.relative->number].number, life(*where.relative).component};
        }
        if (where.file == File::temporary) {
            for (std::uint32_t& part : std::span(argument.parts).first(argument.count)) {
                part = life({where.number, part}).component;
            }
            where.number = temporaries_[where.number].number;
        } else if (where.file != File::literal && argument.role != Role::result) {
            const Register read = where.file == File::input ? Register::of(where.file, where.number) : where;
            for (const std::uint32_t part : argument.used()) {
                body_.reads[read] |= 1U << part;
            }
        }
    }

    Instruction instruction(Step& step) {
        for (Argument& argument : step.arguments) {
            rename(argument);
        }
        Instruction made{
            .opcode = step.opcode, .controls = step.controls, .extensions = std::move(step.extensions)};
        made.operands.reserve(step.arguments.size());
        for (const Argument& argument : step.arguments) {
            made.operands.push_back(operand(argument, step.result()));
        }
        return made;
    }

    static Operand operand(const Argument& argument, const Argument* result) {
        const Register& where = argument.where;
        Operand made{.file = where.file, .modifiers = argument.modifiers, .dimensions = where.dimensions};
        made.indices[0].offset = where.group;
        made.indices[where.dimensions / 2] = {where.number, where.relative};
        if (argument.role == Role::whole || has_one_component(where.file)) {
            made.selection = argument.role == Role::whole ? Selection::none : Selection::scalar;
            return made;
        }
        if (argument.role == Role::result) {
            made.selection = Selection::mask;
            for (const std::uint32_t part : argument.used()) {
                made.picks |= 1U << part;
            }
            return made;
        }
        const bool is_literal = where.file == File::literal;
        const bool is_memory =
            where.file == File::resource || where.file == File::writable || where.file == File::group_shared;
        if (argument.count == 1 && argument.role != Role::vector && !is_memory) {
            made.selection = is_literal ? Selection::scalar : Selection::component;
            (is_literal ? made.literal[0] : made.picks) = argument.parts[0];
            return made;
        }
        std::array<std::uint32_t, 4> parts{};
        parts.fill(is_literal ? 0 : argument.parts[0]);
        for (std::size_t i = 0; i < argument.count; ++i) {
            parts[argument.role == Role::lanes ? result->parts[i] : i] = argument.parts[i];
        }
        if (is_literal) {
            return Operand::literals(parts);
        }
        made.selection = Selection::swizzle;
        made.picks = parts[0] | parts[1] << 2 | parts[2] << 4 | parts[3] << 6;
        return made;
    }

    std::vector<Step> steps_;
    std::vector<Temporary> temporaries_;
    Body body_;
};

} // namespace

Body allocate_registers(std::vector<Step> steps, std::uint32_t temporaries) {
    return Allocation(std::move(steps), temporaries).run();
}

} // namespace southpaw::hlsl::dxbc
