#pragma once

#include "hlsl/syntax/operators.hpp"
#include "hlsl/syntax/types.hpp"

// The syntax tree. The parser builds it; the checker resolves its names, gives every expression a type, and
// makes each conversion a node of its own.
namespace southpaw::hlsl {

struct Expr;
struct Statement;
struct StructSyntax;
struct Intrinsic;
struct StateInfo;

enum class Modifier : std::uint8_t {
    is_static,
    is_const,
    uniform,
    is_extern,
    shared,
    group_shared,
    precise,
    coherent,
    in,
    out,
    row_major,
    column_major,
    no_interpolation,
    no_perspective,
    centroid,
    sample,
    point,
    line,
    triangle,
    line_adjacency,
    triangle_adjacency,
    is_unsigned,
    snorm,
    unorm,
    without_effect, ///< `inline`, `volatile`, `linear` and the like.
};

class Modifiers {
public:
    constexpr Modifiers() = default;
    constexpr Modifiers(std::initializer_list<Modifier> modifiers) {
        for (const Modifier modifier : modifiers) {
            bits_ |= 1U << static_cast<int>(modifier);
        }
    }
    constexpr bool has(Modifier modifier) const { return has_any({modifier}); }
    constexpr bool has_any(Modifiers others) const { return (bits_ & others.bits_) != 0; }
    constexpr void add(Modifiers others) { bits_ |= others.bits_; }

private:
    std::uint32_t bits_ = 0;
};

/// A type as it is written.
struct TypeSyntax {
    Location location;
    std::string_view name;
    Modifiers modifiers;
    bool row_major = false;             ///< If no modifier says.
    TypeSyntax* element = nullptr;      ///< The first template argument.
    std::vector<Expr*> counts;          ///< The others.
    StructSyntax* definition = nullptr; ///< `struct { ... }`
    std::vector<Expr*> dimensions;      ///< In a cast.
    const Type* resolved = nullptr;
    int samples = 0; ///< Of a multisampled texture that states them.
};

/// `register(ps, s1)`, or `packoffset(c1.y)`.
struct Register {
    Location location;
    std::string_view profile;
    char letter = 'c'; ///< In lower case.
    std::uint32_t number = 0;
    std::uint32_t component = 0;
    bool is_pack_offset = false;
};

enum class Storage : std::uint8_t { local, parameter, field, uniform, global, group_shared, annotation };

struct Variable {
    Location location;
    std::string_view name;
    TypeSyntax* written_type = nullptr;
    std::vector<Expr*> dimensions; ///< Null for `[]`.
    std::string_view semantic;
    std::vector<Register> registers;
    std::vector<Variable*> annotations;
    Expr* initialiser = nullptr;

    const Type* type = nullptr;
    Storage storage = Storage::local;
    Modifiers modifiers;
    bool row_major = false;
    bool assigned = false;        ///< After its initialisation.
    bool indexed = false;         ///< By something other than a literal.
    bool is_loop_counter = false; ///< Declared by a `for`.
    int serial = 0;               ///< Counts declarations.
    /// The scalars of a constant, or the initial ones of a uniform. Empty if there are none.
    std::vector<std::uint32_t> value;
    int buffer = -1;          ///< Of Unit::buffers, for a uniform with numbers.
    std::uint32_t offset = 0; ///< In that buffer, in words.

    bool is_input() const { return modifiers.has(Modifier::in) || !is_output(); }
    bool is_output() const { return modifiers.has(Modifier::out); }
    /// Whether an entry point gets this parameter from its effect, and not from the stage before it.
    bool is_uniform_parameter() const {
        return modifiers.has(Modifier::uniform) ||
               (type->innermost().form == Form::object && !type->is(Family::stream));
    }
};

/// `Name[index] = value;`. The parser turns `SetBlendState(a, b, c)` and its kin into these.
struct StateSyntax {
    Location location;
    std::string_view name;
    Expr* index = nullptr;
    Expr* value = nullptr;

    const StateInfo* info = nullptr;
    int resolved_index = 0;
};

enum class ExprKind : std::uint8_t {
    literal,     ///< `bits`; objects are literals too, once they are checked.
    string,      ///< `text`
    name,        ///< `text`; becomes `variable`.
    member,      ///< `text` of operand 0; becomes `field` or `swizzle`.
    call,        ///< `text`, then `function`; may become `intrinsic` or `construct`.
    method,      ///< `text` of operand 0; becomes `call` or `intrinsic`.
    list,        ///< `{ ... }`; becomes `construct`.
    compile,     ///< `text` is the profile, and operand 0 a call.
    state_block, ///< `states`
    unsupported, ///< `text` says what.
    variable,
    field,   ///< `bits` is its index.
    swizzle, ///< `picks` are scalars of operand 0.
    index,
    unary,
    binary,
    assign,      ///< With `op`, unless that is none. `++x` is one too.
    post_assign, ///< `x++`: gives the old value.
    conditional,
    comma,
    convert,   ///< To `written_type`, then to `type`.
    construct, ///< The scalars of all operands, each converted.
    intrinsic, ///< `bits` has a bit for each operand that is written.
};

struct Expr {
    ExprKind kind = ExprKind::literal;
    Operator op = Operator::none;
    std::array<std::uint8_t, 4> picks{};
    bool bracketed = false;
    int height = 1;
    std::uint32_t bits = 0;
    Location location;
    std::string_view text;
    std::vector<Expr*> operands;
    TypeSyntax* written_type = nullptr;
    std::vector<StateSyntax>* states = nullptr;

    const Type* type = nullptr;
    const Type* operation_type = nullptr; ///< In which a compound assignment computes.
    Variable* variable = nullptr;
    const Function* function = nullptr;
    const Intrinsic* intrinsic = nullptr;
};

struct Attribute {
    Location location;
    std::string_view name;
    std::vector<Expr*> arguments;
    std::vector<int> numbers; ///< The arguments, if they are integers.
};

using Attributes = std::vector<Attribute>;

/// The name is compared without regard to case.
const Attribute* find_attribute(const Attributes& attributes, std::string_view name);

/// Variables or type names that share a type, or only a structure's definition.
struct Declaration {
    TypeSyntax* type = nullptr;
    std::vector<Variable*> variables;
    bool is_typedef = false;
};

enum class StatementKind : std::uint8_t {
    block,
    declaration,
    expression,
    branch,
    loop,
    selection,
    label,
    break_out,
    continue_loop,
    return_from,
    discard,
};

/// What the checker learns about a loop or a `switch`, for the lowering to plan by.
struct Effects {
    std::vector<const Variable*> assigned; ///< Outer variables, by any part of the loop.
    std::vector<const Variable*> assigned_by_body;
    bool calls = false;
    bool breaks = false;
    bool continues = false;
    bool returns = false;
    bool needs_literals = false; ///< It picks a resource or a texel offset by what may be its counter.
    int size = 0;                ///< In expressions, with those of the functions that it calls.
};

struct Statement {
    StatementKind kind = StatementKind::block;
    Location location;
    Attributes attributes;
    Declaration declaration;
    Expr* value = nullptr; ///< Also a condition, or the value of a label that is not `default`.
    Expr* step = nullptr;
    Statement* start = nullptr; ///< Of a `for`.
    Statement* body = nullptr;
    Statement* otherwise = nullptr;
    std::vector<Statement*> statements; ///< Of a block, or under a label; a `switch` has labels.
    bool tests_first = true;
    Effects effects;
};

struct Function {
    Location location;
    std::string_view name;
    Attributes attributes;
    Variable* result = nullptr; ///< Holds the return type and semantic.
    std::vector<Variable*> parameters;
    Statement* body = nullptr;

    Variable* self = nullptr;             ///< The structure that a method is called on.
    const Function* definition = nullptr; ///< The declaration that has the body.
    Effects effects;
    bool may_lack_result = false; ///< Unless its conditions prove otherwise.
};

struct StructSyntax {
    Location location;
    std::string_view name;
    bool is_interface = false;
    std::vector<TypeSyntax*> parents;
    std::vector<Declaration> fields;
    std::vector<Function*> methods;
};

struct BufferSyntax {
    Variable* header = nullptr; ///< Holds the name and registers.
    std::vector<Variable*> members;
    std::uint32_t words = 0;
    bool is_texture_buffer = false; ///< Declared with `tbuffer`.
};

struct PassSyntax {
    Location location;
    std::string_view name;
    std::vector<Variable*> annotations;
    std::vector<StateSyntax> states;
};

struct TechniqueSyntax {
    Location location;
    std::string_view name;
    std::vector<Variable*> annotations;
    std::vector<PassSyntax> passes;
};

/// One thing at the top level: a declaration, a function or a technique.
struct Item {
    std::string_view space; ///< The enclosing namespaces, as "a::b::".
    Declaration declaration;
    int buffer = 0; ///< Of Unit::buffers.
    Function* function = nullptr;
    TechniqueSyntax* technique = nullptr;
};

/// What a handle stands for.
struct Object {
    const Type* type = nullptr;
    const Variable* variable = nullptr; ///< The uniform that it is or is part of.
    int scalar = 0;                     ///< Its place in that.
    const Expr* definition = nullptr;   ///< A string, a `compile` or a state block.
};

inline constexpr std::uint32_t null_handle = 0;

/// One file with all that it includes.
struct Unit {
    Types types;
    std::vector<Item> items;
    std::vector<BufferSyntax> buffers; ///< The first is "$Globals".
    bool has_syntax_errors = false;

    std::vector<Variable*> uniforms;
    std::vector<const Variable*> globals; ///< All that outlive a call, in order.
    std::vector<Object> objects{1};
    std::map<std::string_view, std::vector<Function*>> functions;

    // The nodes live here.
    std::deque<Expr> expressions;
    std::deque<Statement> statements;
    std::deque<Variable> variables;
    std::deque<TypeSyntax> type_syntaxes;
    std::deque<Function> function_nodes;
    std::deque<StructSyntax> structures;
    std::deque<TechniqueSyntax> techniques;
    std::deque<std::vector<StateSyntax>> state_blocks;
};

} // namespace southpaw::hlsl
