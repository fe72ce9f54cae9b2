#pragma once

#include "hlsl/check/conversions.hpp"
#include "hlsl/effect/state_table.hpp"
#include "hlsl/lower/intrinsics.hpp"
#include "hlsl/lower/lowering.hpp"

namespace southpaw::hlsl {

/// Resolves names and types, and reports what is wrong. A tree that passes needs no more tests to be lowered.
class Checker {
public:
    explicit Checker(Context& context);

    void check();
    /// Makes the uniform parameters of an entry point that has no effect into uniforms, in "$Params".
    std::vector<Expr*> expose_uniform_parameters(const Function& function);

private:
    /// What a name stands for: a variable, or else a type.
    struct Meaning {
        Variable* variable = nullptr;
        const Type* type = nullptr;
        Modifiers modifiers; ///< Of a `typedef`.
        std::size_t depth = 0;
    };
    /// Names that are declared while it lives are forgotten afterwards.
    class Scope {
    public:
        explicit Scope(Checker& checker) : checker_(checker) {
            checker_.scope_starts_.push_back(checker_.declared_.size());
        }
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Checker& checker_;
    };
    /// A loop or `switch` that is being checked.
    struct Enclosing {
        Statement* statement = nullptr;
        int first_serial = 0; ///< Of the variables that are declared within it.
        bool in_body = false;
    };
    /// A state block is checked last, because it may name what is declared after it.
    struct WaitingBlock {
        std::vector<StateSyntax>* states = nullptr;
        StatePlaces places = 0;
        std::string_view space;
    };
    using Overloads = std::vector<Function*>;
    using Names = std::vector<std::string_view>;

    // names.cpp
    void define(std::string_view name, Location location, Meaning meaning);
    std::string_view qualified(std::string_view name);
    template <class Find>
    auto search_spaces(std::string_view name, Find&& find) const -> decltype(find(name));
    const Meaning* find_meaning(std::string_view name, bool is_type) const;
    const Overloads* find_functions(std::string_view name) const;
    Expr* unknown(Expr* expr, std::string_view what, const std::function<Names()>& list_known);
    Names function_names() const;
    const Type* resolve(TypeSyntax& written);
    const Type* named_type(TypeSyntax& written);
    const Type* built_in_type(const BuiltInType& built_in, TypeSyntax& written);
    const Type* with_dimensions(const Type* element, std::span<Expr*> dimensions, Location location);
    const Type* array_of(const Type* element, int length, Location location);
    const Type* define_structure(StructSyntax& written);

    // declarations.cpp
    void declare(Declaration& declaration, Storage storage, int buffer = 0);
    void give_type(Variable& variable, Storage storage);
    Storage storage_of(const Variable& variable, Storage place);
    void add_uniform(Variable& variable, int buffer);
    std::uint32_t add_object(Object object, Location location);
    void evaluate_default(Variable& variable);
    void annotate(std::vector<Variable*>& annotations);
    void declare_function(Function& function);
    void add_overload(Function& function, Overloads& overloads, const Type* owner);
    void define_function(Function& function, Overloads& overloads);
    void check_attributes(Attributes& attributes);
    std::optional<std::vector<std::uint32_t>> constant(const Expr& expr, Lowering::Mode mode);
    std::optional<int> constant_integer(Expr*& expr, std::string_view what);

    // statements.cpp
    void statement(Statement& statement);
    void substatement(Statement& statement);
    void loop(Statement& loop);
    void selection(Statement& selection);
    void jump(const Statement& statement);
    void return_from(Statement& statement);
    Expr* condition(Expr* expr);
    static bool may_complete(const Statement& statement);
    template <class Change>
    void note(Change&& change) {
        for (const Enclosing& open : enclosing_) {
            change(open.statement->effects);
        }
        if (function_ != nullptr) {
            change(function_->effects);
        }
    }

    // expressions.cpp
    Expr* expression(Expr* expr);
    Expr* checked_node(Expr* expr);
    template <class... Arguments>
    Expr* wrong(Expr* expr, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        diagnostics_.error(expr->location, format, std::forward<Arguments>(arguments)...);
        return failed(expr);
    }
    Expr* failed(Expr* expr);
    Expr* new_expr(ExprKind kind, const Type* type, Location location, std::vector<Expr*> operands = {});
    Expr* integer(std::uint32_t bits, Location location);
    /// Something that is not supported; outside a function, an object that stands for it.
    Expr* refusal(std::string_view what, const Type* type, Location location);
    Expr* reference(Variable& variable, Location location);
    Expr* convert(Expr* expr, const Type* type);
    Expr* cast(Expr* expr, const Type* type);
    Expr* name(Expr* expr);
    Expr* unary(Expr* expr);
    const Type* operation_type(Expr* expr);
    Expr* binary(Expr* expr);
    Expr* assignment(Expr* expr);
    Expr* conditional(Expr* expr);
    Expr* construct(Expr* expr, const Type* type);
    Expr* initialiser(Expr* expr, const Type*& type, bool has_open_length = false);
    bool flatten(Expr* list, const Type* element, std::vector<Expr*>& scalars);

    // accessors.cpp
    Expr* member(Expr* expr);
    Expr* swizzle(Expr* expr);
    Expr* subscript(Expr* expr);
    Expr* element(Expr* expr, Expr* whole, Expr* index);
    bool assign_to(const Expr* target);
    void note_assignment(Variable& variable);
    static bool is_literal(const Expr& expr);
    static Variable* root_variable(const Expr* expr);

    // calls.cpp
    Expr* call(Expr* expr);
    Expr* method(Expr* expr);
    struct Choice {
        const Function* function = nullptr;
        std::int64_t cost = 0;
        bool is_ambiguous = false;
    };
    Choice choose(const Overloads& overloads, std::span<Expr* const> arguments, bool only_uniforms);
    Expr* bind(Expr* expr, const Choice& choice, bool only_uniforms);
    Expr* no_overload(Expr* expr, std::size_t first_argument);

    // intrinsic_calls.cpp
    std::vector<const Intrinsic*> find_intrinsics(std::string_view name, const ObjectKind* object);
    Expr* bind_intrinsic(Expr* expr, std::span<const Intrinsic* const> candidates);

    // effects.cpp
    void technique(TechniqueSyntax& technique);
    void states(std::vector<StateSyntax>& list, StatePlaces places);
    void state(StateSyntax& state, StatePlaces places);
    void state_value(StateSyntax& state);
    Expr* state_block(Expr* expr, const Type* type);
    void check_state_blocks();
    Expr* compile(Expr* expr);
    Expr* object_literal(Expr* definition, const Type* type);

    Context& context_;
    Unit& unit_;
    Types& types_;
    Diagnostics& diagnostics_;

    std::unordered_map<std::string_view, std::vector<Meaning>> meanings_; ///< The innermost is last.
    std::vector<std::string_view> declared_;
    std::vector<std::size_t> scope_starts_;
    std::unordered_multimap<std::string_view, const Intrinsic*> intrinsics_;
    std::string_view space_;
    int next_serial_ = 1;

    Function* function_ = nullptr;
    std::vector<Enclosing> enclosing_;
    std::int64_t size_ = 0; ///< A running count of expressions, with those that calls will inline.

    std::deque<WaitingBlock> waiting_blocks_;
    const StateType* state_type_ = nullptr; ///< Of the state whose value is being checked.
    bool state_names_first_ = false;        ///< Its words hide variables, except in brackets.
};

} // namespace southpaw::hlsl
