#pragma once

#include "hlsl/lower/arithmetic.hpp"
#include "hlsl/syntax/layout.hpp"

#include <southpaw/hlsl/states.hpp>

#include <forward_list>
#include <functional>
#include <memory_resource>
#include <unordered_map>

namespace southpaw::hlsl {

/// The scalars of one HLSL value, in the flat order. They live as long as the Lowering, and never change.
using Values = std::span<const Value>;

/// Something that can be read, and perhaps written, without being read whole.
struct Place {
    enum class Space : std::uint8_t {
        values,    ///< `values`
        constants, ///< The value of `variable`.
        uniforms,  ///< Constant buffer `root`.
        cells,     ///< A variable whose values are followed through the code.
        memory,    ///< The IR's array `root`.
        buffer,    ///< Structure `values[0]` of resource `root`.
        texel,     ///< That at `values` of resource `root`, in level or sample `level`.
    };
    /// An index that is known only at run time.
    struct Step {
        Value index = no_value;
        std::uint32_t stride = 0;
        std::uint32_t count = 0;
    };

    Space space = Space::values;
    const Type* type = nullptr;
    Layout layout;
    std::uint32_t root = 0;
    std::uint32_t offset = 0;
    Values values;
    Value level = no_value;
    const Type* texel = nullptr;
    const Variable* variable = nullptr;
    std::span<const std::uint32_t> picks; ///< After a swizzle, the offset of each scalar from `offset`.
    std::span<const Step> steps;
    Value fault = no_value; ///< What a read gives if a constant index is out of range.
};

/// What one compilation's lowerings share.
struct Context {
    Unit& unit;
    Diagnostics& diagnostics;
    ShaderForms forms = ShaderForms::spirv;
    std::size_t work = 0;

    /// Counts work that is not bound by the length of the source, and ends the compilation at the limit.
    void spend(std::size_t amount, Location location);
};

/// Runs checked code symbolically. What is known comes out as constants and the rest as IR, so this one walk
/// inlines, unrolls, evaluates initialisers, and compiles both shaders and the expressions of states.
class Lowering {
public:
    enum class Mode : std::uint8_t {
        constant,   ///< Uniforms cannot be read.
        defaults,   ///< They have their initial values.
        expression, ///< They are read when a pass is applied. There is no control flow.
        shader,
    };

    Lowering(Context& context, Mode mode, ir::Profile profile = {});
    ~Lowering();
    Lowering(const Lowering&) = delete;
    Lowering& operator=(const Lowering&) = delete;

    // results.cpp
    /// The bits of the value if it is constant.
    std::optional<std::vector<std::uint32_t>> constant(const Expr& expr);
    /// Reports what keeps the values from being computed outside a shader.
    Expression expression(Values values, Location location);
    /// The handles that an object expression may give, and the index that picks one.
    std::pair<std::vector<std::uint32_t>, Value> choices(const Expr& expr);
    /// Ends a shader: leaves in `program` what its outputs need.
    void finish();
    /// A value that is an error, or is not supported, only if the result depends on it.
    Value invalid(ir::Kind kind, Location location, std::string message, bool unsupported = false);
    void report_now(Value fault);

    // expressions.cpp
    Values evaluate(const Expr& expr);
    Values convert(Values values, const Type& from, const Type& to);
    std::span<Value> allocate(std::size_t count);
    Values one(Value value);
    Values zeros(const Type& type);
    Values invalid_values(const Type& type, Location location, const std::string& message,
                          bool unsupported = false);

    // places.cpp
    Place place(const Expr& expr);
    /// A place whose content will not change.
    Place snapshot(const Expr& expr);
    static Place holding(Values values, const Type& type) { return {.type = &type, .values = values}; }
    void declare(const Variable& variable, const Place& initial);
    void declare_globals();
    Values read(const Variable& variable) { return read(bindings_.at(&variable)); }

    // access.cpp
    Values read(const Place& place);
    void write(const Place& place, Values values);
    /// The place's first word, with every step taken.
    Value address(const Place& place);
    Value pick(Value index, Values candidates, Base base);

    // resources.cpp
    /// The index in `program.resources` of the object that a value names.
    std::uint16_t resource(Value handle, const Type& used_as, Location location);
    std::uint16_t sampler(Value handle, Location location) {
        return object(handle, {.slot = {.slot_class = SlotClass::sampler}}, location);
    }
    std::uint16_t counter(std::uint16_t buffer);
    const Unit& unit() const { return context_.unit; }
    /// A structure of a buffer, or a texel.
    Place element(std::uint16_t resource, const Type& object, Values position, Value level = no_value);
    /// The first components of a vector, as a texel of that type.
    Values components(Value vector, const Type& type);
    /// The coordinates as the IR takes them: one-dimensional textures are two-dimensional.
    Value coordinates(Values position, const ObjectKind& kind, Value filler);
    /// Nothing in the right stage, and an invalid value in any other.
    Value require_stage(ShaderStage stage, std::string_view what, Location location);

    // statements.cpp
    /// Runs a function whose parameters are declared.
    Values run(const Function& function, Location location);
    void discard(Value condition, std::string_view what);

    Arithmetic math;
    ir::Program program;
    std::function<void(Values, const Type&)> emit_vertex; ///< Set for a geometry shader.

private:
    struct Fault {
        Location location;
        std::string message;
        bool unsupported = false;
    };
    struct Change {
        std::uint32_t cell;
        Value value;
    };
    /// A cell that a loop changes, and the variable that takes it to the next iteration.
    struct Carried {
        std::uint32_t cell = 0;
        std::uint32_t variable = 0;
        Value at_start = no_value;
    };
    /// What a `break` or `continue` leaves.
    struct Target {
        const Statement* statement = nullptr;
        bool is_real_loop = false;
        bool tests_first = true;
        std::vector<Carried> carried;
        std::uint32_t broke = 0; ///< Cells, if it is not a loop of the IR.
        std::uint32_t continued = 0;
    };
    struct Unrolling {
        const Statement& loop;
        std::optional<int> asked; ///< `[unroll(n)]` ends the loop there.
        int limit;                ///< What is left then, or once the condition is not known, stays a loop.
    };
    /// One inlined call.
    struct Frame {
        const Function* function = nullptr;
        Place result;
        std::uint32_t returned = 0;
        std::forward_list<Target> targets; ///< The innermost is first.
        Frame* caller = nullptr;
    };
    enum class Flatten : std::uint8_t { if_better, always, never };
    using Action = std::function<void()>;

    template <class T>
    std::span<T> allocate_array(std::size_t count) {
        spend(count);
        return {std::pmr::polymorphic_allocator<T>(&arena_).allocate(count), count};
    }
    void spend(std::size_t work);
    Nesting nest(Location location);
    void report(const Fault& fault);
    void report_faults(const std::vector<ir::Instruction>& code);

    // expressions.cpp
    Values evaluate_operator(const Expr& expr);
    Values combine(Operator op, const Type& type, Values left, Values right);
    Values assign(const Expr& expr);
    Values conditional(const Expr& expr);
    Values construct(const Expr& expr);
    Values call(const Expr& expr);
    Values intrinsic(const Expr& expr);

    // places.cpp
    Place variable_place(const Variable& variable, Location location);
    Place uniform_place(const Variable& variable, Location location);
    Place initial_place(const Variable& variable);
    Place new_cells(Values values, const Type& type);
    Place new_memory(const Variable& variable);
    Place indexed(const Expr& expr);
    Place indexed_resource(const Expr& expr);
    Place picked(Place place, const Type& type, std::span<const std::uint8_t> scalars);
    void step(Place& place, Place::Step step, Location location);

    // access.cpp
    template <class Visit>
    void for_each_scalar(const Place& place, Visit&& visit);
    bool is_addressable(const Place& place, const Place::Step& step) const;
    Value dynamic_offset(const Place& place, std::uint32_t unit);
    Value read_scalar(const Place& place, std::size_t step, std::uint32_t offset, const Type& leaf);
    Value read_word(const Place& place, std::uint32_t offset, const Type& leaf);
    void write_scalar(const Place& place, std::size_t step, std::uint32_t offset, Value condition,
                      Value value);
    Value memory_index(const Place& place, std::uint32_t offset);

    // resources.cpp
    std::uint16_t add_resource(ir::Resource resource);
    std::uint16_t object(Value handle, ir::Resource made, Location location);
    Value read_uniform(const Place& place, std::uint32_t offset);
    Value read_buffer(const Place& place, std::uint32_t offset);
    Value buffer_offset(const Place& place, std::uint32_t offset);
    Place with_texel_loaded(Place place);
    void write_texel(const Place& place, Values values);

    // branches.cpp
    std::uint32_t new_cell(Value value);
    void set(std::uint32_t cell, Value value);
    std::vector<Change> undo(std::size_t journal_size, std::size_t cell_count);
    void branch(Value condition, Flatten flatten, const Action& if_true, const Action& if_false);
    /// Whether the code that follows runs for every thread that came here. If it runs for only some, `rest`
    /// has been lowered under that condition.
    bool carry_on(const Action& rest);

    // statements.cpp
    void statement(const Statement& statement);
    void statements(std::span<Statement* const> list);
    void declaration(const Declaration& declaration);
    void selection(const Statement& statement);
    void leave(const Statement& statement);
    void return_from(const Statement& statement);
    void resume(std::uint32_t flag);

    // loops.cpp
    void loop(const Statement& loop);
    std::optional<int> count_iterations(const Statement& loop);
    void unroll(const Unrolling& plan, int iteration);
    bool unrolled_iteration(const Unrolling& plan, int iteration);
    void real_loop(const Statement& loop, bool tests_first);
    Value loop_condition(const Statement& loop);
    void break_unless(Target& target);
    void next_iteration(Target& target);
    void jump(Target& target, Op op);
    Target* innermost_real_loop();
    std::vector<std::uint32_t> cells_of(const std::vector<const Variable*>& variables, bool with_globals);

    Context& context_;
    Mode mode_;
    std::pmr::monotonic_buffer_resource arena_;
    std::size_t work_ = 0;
    int depth_ = 0;
    Location location_; ///< Of what is being lowered.
    std::vector<Fault> faults_;

    std::unordered_map<const Variable*, Place> bindings_;
    std::map<std::vector<std::uint32_t>, std::uint32_t> tables_;
    std::map<std::tuple<std::uint32_t, SlotClass, ResourceShape, NumberKind>, std::uint16_t>
        resource_indices_;

    std::vector<Value> cells_;
    std::vector<Change> journal_; ///< What the cells held before, so that a branch can be undone.
    std::uint32_t running_;       ///< A cell: false after a jump that was not made an instruction.
    bool reachable_ = true;       ///< False after one that was.
    Frame* frame_ = nullptr;
};

} // namespace southpaw::hlsl
