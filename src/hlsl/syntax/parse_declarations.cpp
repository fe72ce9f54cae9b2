#include "hlsl/syntax/parser.hpp"

#include <southpaw/core/names.hpp>

#include <charconv>

namespace southpaw::hlsl {

namespace {

struct ModifierWord {
    std::string_view word;
    Modifiers modifiers;
    bool is_also_a_name = false; ///< Older effects call variables by the words of later versions.
};

using enum Modifier;

constexpr auto modifier_words = std::to_array<ModifierWord>({
    {"static", {is_static}},
    {"const", {is_const}},
    {"uniform", {uniform}},
    {"extern", {is_extern}},
    {"in", {in}},
    {"out", {out}},
    {"inout", {in, out}},
    {"row_major", {row_major}},
    {"column_major", {column_major}},
    {"groupshared", {group_shared}},
    {"globallycoherent", {coherent}},
    {"nointerpolation", {no_interpolation}},
    {"noperspective", {no_perspective}},
    {"inline", {without_effect}},
    {"volatile", {without_effect}},
    {"unsigned", {is_unsigned}},
    {"shared", {shared}, true},
    {"precise", {precise}, true},
    {"centroid", {centroid}, true},
    {"sample", {sample}, true},
    {"linear", {without_effect}, true},
    {"snorm", {snorm}, true},
    {"unorm", {unorm}, true},
    {"export", {without_effect}, true},
    {"point", {point}, true},
    {"line", {line}, true},
    {"triangle", {triangle}, true},
    {"lineadj", {line_adjacency}, true},
    {"triangleadj", {triangle_adjacency}, true},
});

bool starts_structure(const Token& token, const Token& next) {
    return token.is("struct") ||
           ((token.is("class") || token.is("interface")) && next.kind == TokenKind::name);
}

} // namespace

void Parser::item(std::string_view space, int buffer) {
    const Nesting nesting = nest();
    if (accept(";")) {
        return;
    }
    if (accept("namespace")) {
        const std::string_view inner = short_enough(diagnostics_.keep(fmt::format("{}{}::", space, name())));
        expect("{");
        while (before("}")) {
            recovering([&] { item(inner, buffer); });
        }
    } else if (starts_technique()) {
        technique(space, "");
    } else if (accept("fxgroup")) {
        technique_group(space);
    } else if (const Token& word = peek(peek().is("shared") ? 1 : 0);
               word.is("cbuffer") || word.is("tbuffer")) {
        constant_buffer(space);
    } else {
        Item parsed{.space = space, .buffer = buffer};
        parsed.function = declaration_or_function(parsed.declaration, true);
        unit_.items.push_back(std::move(parsed));
    }
}

void Parser::constant_buffer(std::string_view space) {
    const bool is_shared = accept("shared");
    const bool is_texture_buffer = take().is("tbuffer");
    Variable* const header = new_variable(nullptr);
    header->name = peek().is("{") ? "" : name();
    header->modifiers = is_shared ? Modifiers{shared} : Modifiers{};
    bindings(*header);
    if (unit_.buffers.size() == limits::constant_buffers) {
        diagnostics_.fatal(header->location, "there are too many constant buffers; the limit is {}",
                           limits::constant_buffers);
    }
    const auto buffer = static_cast<int>(unit_.buffers.size());
    unit_.buffers.push_back({.header = header, .is_texture_buffer = is_texture_buffer});
    expect("{");
    while (before("}")) {
        recovering([&] { item(space, buffer); });
    }
}

std::optional<Modifiers> Parser::modifier_at(std::size_t ahead) const {
    const Token& token = peek(ahead);
    if (token.kind != TokenKind::name || peek(ahead + 1).kind != TokenKind::name) {
        return std::nullopt;
    }
    for (const ModifierWord& known : modifier_words) {
        if (known.word[0] == token.text[0] && token.is(known.word) &&
            !(known.is_also_a_name && type_names_.contains(token.text))) {
            return known.modifiers;
        }
    }
    return std::nullopt;
}

Modifiers Parser::modifiers() {
    Modifiers all;
    for (; const std::optional<Modifiers> found = modifier_at(0); take()) {
        all.add(*found);
    }
    return all;
}

bool Parser::is_type_name(std::string_view word) const {
    return find_built_in_type(word) || type_names_.contains(word);
}

bool Parser::starts_declaration() const {
    std::size_t last = 0;
    while (peek(last).kind == TokenKind::name && peek(last + 1).is("::")) {
        last += 2;
    }
    if (peek(last).kind != TokenKind::name) {
        return false;
    }
    if (peek(last + 1).is("<")) {
        const std::optional<BuiltInType> built_in = find_built_in_type(peek(last).text);
        return built_in && built_in->arguments != BuiltInType::Template::none;
    }
    return peek().is("struct") || (peek(last + 1).kind == TokenKind::name && !peek().is("else"));
}

TypeSyntax* Parser::type() {
    const Nesting nesting = nest();
    TypeSyntax& written = unit_.type_syntaxes.emplace_back();
    written.modifiers = modifiers();
    written.location = peek().location;
    written.row_major = peek().row_major;
    if (starts_structure(peek(), peek(1))) {
        if (peek(1).is("{") || peek(2).is("{") || peek(2).is(":")) {
            written.definition = structure();
            return &written;
        }
        take();
    }
    const std::optional<BuiltInType> built_in =
        peek().kind == TokenKind::name ? find_built_in_type(peek().text) : std::nullopt;
    if (!built_in && !peek().is("::") && (peek().kind != TokenKind::name || is_reserved(peek().text))) {
        fail("a type");
    }
    written.name = built_in ? take().text : qualified_name();
    if (built_in && built_in->arguments != BuiltInType::Template::none && accept("<")) {
        written.element = type();
        while (accept(",")) {
            written.counts.push_back(binary(additive_precedence));
        }
        expect_closing_angle();
    }
    if (peek().is("const")) {
        written.modifiers.add(modifiers());
    }
    return &written;
}

StructSyntax* Parser::structure() {
    StructSyntax& parsed = unit_.structures.emplace_back();
    parsed.is_interface = take().is("interface");
    parsed.location = peek().location;
    if (!peek().is("{")) {
        parsed.name = name();
        type_names_.insert(parsed.name);
    }
    if (accept(":")) {
        do {
            parsed.parents.push_back(type());
        } while (accept(","));
    }
    expect("{");
    while (before("}")) {
        recovering([&] {
            if (accept(";")) {
                return;
            }
            Declaration fields;
            if (Function* const method = declaration_or_function(fields, true)) {
                parsed.methods.push_back(method);
            } else {
                parsed.fields.push_back(std::move(fields));
            }
        });
    }
    return &parsed;
}

Variable* Parser::new_variable(TypeSyntax* written_type) {
    return &unit_.variables.emplace_back(Variable{.location = peek().location, .written_type = written_type});
}

Function* Parser::declaration_or_function(Declaration& declaration, bool allow_function) {
    Attributes leading = attributes();
    declaration.is_typedef = accept("typedef");
    declaration.type = type();
    if (declaration.type->definition != nullptr && accept(";")) {
        return nullptr;
    }
    do {
        Variable* const variable = new_variable(declaration.type);
        variable->name = qualified_name();
        if (allow_function && peek().is("(") && declaration.variables.empty() && !declaration.is_typedef) {
            Function* const parsed = function(variable);
            parsed->attributes = std::move(leading);
            return parsed;
        }
        declarator(*variable);
        if (declaration.is_typedef) {
            type_names_.insert(variable->name);
        }
        declaration.variables.push_back(variable);
    } while (accept(","));
    expect(";");
    return nullptr;
}

void Parser::declarator(Variable& variable) {
    dimensions(variable.dimensions);
    bindings(variable);
    if (accept("=")) {
        variable.initialiser = initialiser();
        bindings(variable);
    } else if (peek().is("{")) {
        variable.initialiser = initialiser();
    }
}

void Parser::dimensions(std::vector<Expr*>& list) {
    while (accept("[")) {
        list.push_back(peek().is("]") ? nullptr : expression());
        expect("]");
    }
}

/// Semantics, registers and annotations, in any order.
void Parser::bindings(Variable& variable) {
    while (peek().is(":") || peek().is("<")) {
        if (!accept(":")) {
            variable.annotations = annotations();
        } else if (accept_any_case("register")) {
            variable.registers.push_back(register_binding(false));
        } else if (accept("packoffset")) {
            variable.registers.push_back(register_binding(true));
        } else {
            variable.semantic = name();
        }
    }
}

Register Parser::register_binding(bool is_pack_offset) {
    expect("(");
    Register binding{.location = peek().location, .is_pack_offset = is_pack_offset};
    if (peek(1).is(",") && !peek(2).text.starts_with("space")) {
        binding.profile = name();
        take();
    }
    const std::string word = lower_case(peek().text);
    const char* const end = word.data() + word.size();
    if (peek().kind != TokenKind::name ||
        std::string_view("bcistu").find(word[0]) == std::string_view::npos ||
        (word.size() > 1 && std::from_chars(word.data() + 1, end, binding.number).ptr != end) ||
        word.size() > 6) {
        fail("a register such as 'c0' or 's1'");
    }
    binding.letter = word[0];
    take();
    if (accept("[")) {
        const std::optional<std::uint64_t> extra = integer_value(peek().text);
        if (!extra || *extra > limits::array_length) {
            fail("a register's number");
        }
        binding.number += static_cast<std::uint32_t>(*extra);
        take();
        expect("]");
    }
    if (is_pack_offset && accept(".")) {
        const std::size_t component = std::string_view("xyzwrgba").find(peek().text.substr(0, 1));
        if (peek().kind != TokenKind::name || component == std::string_view::npos) {
            fail("'x', 'y', 'z' or 'w'");
        }
        binding.component = static_cast<std::uint32_t>(component % 4);
        take();
    }
    expect(")");
    return binding;
}

Function* Parser::function(Variable* result) {
    Function& parsed = unit_.function_nodes.emplace_back(
        Function{.location = result->location, .name = result->name, .result = result});
    expect("(");
    if (peek(1).is(")")) {
        accept("void");
    }
    if (!peek().is(")")) {
        do {
            Variable* const parameter = new_variable(type());
            if (!peek().is(",") && !peek().is(")")) {
                parameter->name = name();
            }
            declarator(*parameter);
            parsed.parameters.push_back(parameter);
        } while (accept(","));
    }
    expect(")");
    bindings(*result);
    if (!accept(";")) {
        parsed.body = block();
    }
    return &parsed;
}

Attributes Parser::attributes() {
    Attributes list;
    while (accept("[")) {
        Attribute attribute{.location = peek().location, .name = name()};
        if (peek().is("(")) {
            attribute.arguments = arguments();
        }
        expect("]");
        list.push_back(std::move(attribute));
    }
    return list;
}

} // namespace southpaw::hlsl
