#include "hlsl/syntax/parser.hpp"

#include <southpaw/core/names.hpp>

namespace southpaw::hlsl {

bool Parser::starts_technique() const {
    const std::string_view word = peek().text;
    return equal_ignoring_case(word, "technique") || equal_ignoring_case(word, "technique10") ||
           equal_ignoring_case(word, "technique11");
}

void Parser::technique_group(std::string_view space) {
    const std::string_view group = name();
    annotations();
    expect("{");
    while (before("}")) {
        if (starts_technique()) {
            technique(space, group);
        } else if (!accept(";")) {
            fail("a technique");
        }
    }
}

void Parser::technique(std::string_view space, std::string_view group) {
    TechniqueSyntax& parsed = unit_.techniques.emplace_back();
    parsed.location = take().location;
    if (peek().kind == TokenKind::name) {
        parsed.name =
            group.empty() ? take().text : diagnostics_.keep(fmt::format("{}|{}", group, take().text));
    }
    parsed.annotations = annotations();
    expect("{");
    while (before("}")) {
        if (accept(";")) {
            continue;
        }
        PassSyntax& pass = parsed.passes.emplace_back(PassSyntax{.location = peek().location});
        if (!accept_any_case("pass")) {
            fail("'pass'");
        }
        pass.name = peek().kind == TokenKind::name ? take().text : "";
        pass.annotations = annotations();
        states(pass.states);
    }
    unit_.items.push_back({.space = space, .technique = &parsed});
}

std::vector<Variable*> Parser::annotations() {
    std::vector<Variable*> list;
    if (!accept("<")) {
        return list;
    }
    const Nesting nesting = nest();
    while (!peek().text.starts_with('>')) {
        if (!accept(";")) {
            Declaration declaration;
            declaration_or_function(declaration, false);
            list.insert(list.end(), declaration.variables.begin(), declaration.variables.end());
        }
    }
    expect_closing_angle();
    return list;
}

void Parser::states(std::vector<StateSyntax>& list) {
    const Nesting nesting = nest();
    expect("{");
    while (before("}")) {
        if (!accept(";")) {
            recovering([&] { state(list); });
        }
    }
}

void Parser::state(std::vector<StateSyntax>& list) {
    StateSyntax parsed{.location = peek().location, .name = name()};
    if (peek().is("(")) {
        state_call(parsed, list);
        expect(";");
        return;
    }
    if (accept("[")) {
        parsed.index = expression();
        expect("]");
    }
    expect("=");
    if (accept("<")) {
        parsed.value = binary(additive_precedence);
        parsed.value->bracketed = true;
        expect_closing_angle();
    } else if (peek().kind == TokenKind::number && equal_ignoring_case(peek().text.substr(1), "Weights")) {
        parsed.value = node(ExprKind::name, peek().location);
        parsed.value->text = take().text;
    } else {
        parsed.value = initialiser();
    }
    if (!accept(",")) {
        expect(";");
    }
    list.push_back(parsed);
}

/// Each argument of one of Direct3D 10's calls sets one state.
void Parser::state_call(const StateSyntax& call, std::vector<StateSyntax>& list) {
    struct Call {
        std::string_view name;
        std::vector<std::string_view> states;
    };
    const std::array calls{
        Call{"SetVertexShader", {"VertexShader"}},
        Call{"SetPixelShader", {"PixelShader"}},
        Call{"SetGeometryShader", {"GeometryShader"}},
        Call{"SetComputeShader", {"ComputeShader"}},
        Call{"SetHullShader", {"HullShader"}},
        Call{"SetDomainShader", {"DomainShader"}},
        Call{"SetRasterizerState", {"RasterizerState"}},
        Call{"SetDepthStencilState", {"DepthStencilState", "StencilRef"}},
        Call{"SetBlendState", {"BlendState", "BlendFactor", "MultiSampleMask"}},
    };
    const std::vector<Expr*> values = arguments();
    if (equal_ignoring_case(call.name, "SetRenderTargets") ||
        equal_ignoring_case(call.name, "OMSetRenderTargets")) {
        list.push_back(
            {call.location, "RenderTargetView", nullptr, literal(call.location, Base::signed_integer, 0)});
        return;
    }
    std::vector<std::string_view> names;
    for (const Call& known : calls) {
        names.push_back(known.name);
        if (!equal_ignoring_case(known.name, call.name)) {
            continue;
        }
        if (values.size() != known.states.size()) {
            diagnostics_.error(call.location, "{} takes {} arguments, not {}", known.name,
                               known.states.size(), values.size());
            return;
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            list.push_back({call.location, known.states[i], nullptr, values[i]});
        }
        return;
    }
    diagnostics_.error(call.location, "a pass cannot call '{}'{}", call.name,
                       suggest_names(call.name, names));
}

Expr* Parser::state_block() {
    Expr* const made = node(ExprKind::state_block, peek().location);
    made->states = &unit_.state_blocks.emplace_back();
    states(*made->states);
    return made;
}

/// The expressions that only effects have, or null if none starts here.
Expr* Parser::effect_expression() {
    const Token& word = peek();
    const auto unsupported = [&](std::string_view what) {
        Expr* const made = node(ExprKind::unsupported, word.location);
        made->text = what;
        return made;
    };
    if (peek(1).is("{")) {
        if (accept_any_case("sampler_state") || accept_any_case("stateblock_state")) {
            return state_block();
        }
        if (accept_any_case("asm") || accept_any_case("decl")) {
            do {
                skip_braces();
            } while (accept_any_case("asm"));
            return unsupported("'asm' blocks");
        }
    }
    if (peek(1).is("(") && (accept("ConstructGSWithSO") || accept("BindInterfaces"))) {
        arguments();
        return unsupported(word.is("BindInterfaces") ? "interfaces" : "shaders with stream output");
    }
    if (peek(1).kind == TokenKind::name && accept("compile_fragment")) {
        name();
        qualified_name();
        arguments();
        return unsupported("shader fragments");
    }
    const bool is_call = word.is("CompileShader") && peek(1).is("(");
    if (!is_call && !(peek(1).kind == TokenKind::name && equal_ignoring_case(word.text, "compile"))) {
        return nullptr;
    }
    next_ += is_call ? 2 : 1;
    const Location location = peek().location;
    const std::string_view profile = name();
    if (is_call) {
        expect(",");
    }
    const Location function_location = peek().location;
    const std::string_view function_name = qualified_name();
    Expr* const call = node(ExprKind::call, function_location, arguments());
    call->text = function_name;
    if (is_call) {
        expect(")");
    }
    Expr* const made = node(ExprKind::compile, location, {call});
    made->text = profile;
    return made;
}

} // namespace southpaw::hlsl
