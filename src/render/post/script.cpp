#include "render/post/script.hpp"

#include "assets/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace southpaw::render {

namespace {

using Action = ScriptStep::Action;
using assets::trimmed;

/// Each `Pass` brings in a whole script, so a short text could otherwise make a huge list.
constexpr std::size_t max_script_steps = 65536;

struct Statement {
    std::string_view command;
    std::string_view value;
};

std::vector<std::string_view> split_script(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty()) {
            parts.push_back(part);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::vector<Statement> statements_in(std::span<const hlsl::Annotation> annotations) {
    std::vector<Statement> statements;
    if (const hlsl::Annotation* script = find_annotation(annotations, "Script")) {
        for (const std::string_view text : split_script(script->text, ";")) {
            const std::size_t equals = std::min(text.find('='), text.size());
            statements.push_back(
                {trimmed(text.substr(0, equals)), trimmed(text.substr(std::min(equals + 1, text.size())))});
        }
    }
    return statements;
}

std::vector<Statement> global_statements(const hlsl::EffectData& effect) {
    const auto global = std::ranges::find_if(effect.parameters, [](const hlsl::Parameter& parameter) {
        return equal_ignoring_case(parameter.semantic, "StandardsGlobal");
    });
    return global == effect.parameters.end() ? std::vector<Statement>() : statements_in(global->annotations);
}

/// An exact match comes before one in another letter case.
template <class Item>
std::optional<int> index_named(const std::vector<Item>& items, std::string_view name) {
    auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) {
        found = std::ranges::find_if(items,
                                     [&](const Item& item) { return equal_ignoring_case(item.name, name); });
    }
    return found == items.end() ? std::nullopt : std::optional(static_cast<int>(found - items.begin()));
}

template <class Item>
std::string suggest_among(const std::vector<Item>& items, std::string_view name) {
    std::vector<std::string_view> names(items.size());
    std::ranges::transform(items, names.begin(),
                           [](const Item& item) -> std::string_view { return item.name; });
    return suggest_names(name, names);
}

/// The slot in a word such as "Color2", `absent` if it has none, and nothing for another word.
std::optional<int> slot_in(std::string_view word, std::string_view stem, int absent) {
    if (!equal_ignoring_case(word.substr(0, stem.size()), stem)) {
        return std::nullopt;
    }
    const auto slot = assets::to_number<unsigned>(word.substr(stem.size()));
    if (slot && *slot < max_color_targets) {
        return static_cast<int>(*slot);
    }
    return word.size() == stem.size() ? std::optional(absent) : std::nullopt;
}

class ScriptReader {
public:
    ScriptReader(const hlsl::EffectData& effect, const hlsl::Technique& technique, const Log& log)
        : effect_(effect), technique_(technique), log_(log) {}

    Script read() {
        const std::vector<Statement> statements = global_statements(effect_);
        read_all(statements, {Level::effect, "the effect"});
        if (!has_read_technique_) {
            read_technique();
        }
        return std::move(script_);
    }

private:
    enum class Level : std::uint8_t { effect, technique, pass };

    struct Scope {
        Level level;
        std::string name;
        int pass = 0;
        std::size_t outer_loops = 0;
    };

    void read_technique() {
        has_read_technique_ = true;
        const std::vector<Statement> statements = statements_in(technique_.annotations);
        read_all(statements, {Level::technique, fmt::format("technique '{}'", technique_.name)});
        for (int pass = 0; statements.empty() && pass < std::ssize(technique_.passes); ++pass) {
            read_pass(pass);
        }
    }

    void read_pass(int pass) {
        std::vector<Statement> statements = statements_in(technique_.passes[pass].annotations);
        if (statements.empty()) {
            statements.push_back({"Draw", "Geometry"});
        }
        read_all(statements, {Level::pass, fmt::format("pass '{}'", technique_.passes[pass].name), pass});
    }

    void read_all(const std::vector<Statement>& statements, Scope scope) {
        scope.outer_loops = loops_.size();
        const Scope outer = std::exchange(scope_, std::move(scope));
        for (const Statement& statement : statements) {
            statement_ = statement;
            read_statement(statement.command, statement.value);
        }
        if (loops_.size() > scope_.outer_loops) {
            throw FileError(to_path(effect_.name),
                            fmt::format("the script of {} has a loop with no LoopEnd", scope_.name));
        }
        scope_ = outer;
    }

    void read_statement(std::string_view command, std::string_view value) {
        const auto is = [&](std::string_view name) { return equal_ignoring_case(command, name); };
        if (const auto slot = slot_in(command, "RenderColorTarget", 0)) {
            add({Action::color_target, target_named(value), *slot});
        } else if (is("RenderDepthStencilTarget")) {
            add({Action::depth_target, depth_named(value)});
        } else if (is("ClearSetColor")) {
            add(with_number(Action::set_clear_color, value));
        } else if (is("ClearSetDepth")) {
            add(with_number(Action::set_clear_depth, value));
        } else if (is("ClearSetStencil")) {
            add(with_number(Action::set_clear_stencil, value));
        } else if (is("Clear")) {
            read_clear(value);
        } else if (is("ScriptExternal")) {
            add({Action::external});
        } else if (is("Draw")) {
            read_draw(value);
        } else if (is("Pass")) {
            read_pass(pass_called(value));
        } else if (is("Technique")) {
            require(scope_.level == Level::effect && !has_read_technique_,
                    "only the effect's own script may name a technique, and only once");
            read_technique();
        } else if (is("LoopByCount")) {
            loops_.push_back(static_cast<int>(script_.steps.size()));
            add(with_number(Action::loop, value));
        } else if (is("LoopGetIndex")) {
            require(!loops_.empty(), "it is outside any loop");
            add({Action::loop_index, numbers_named(value)});
        } else if (is("LoopEnd")) {
            end_loop();
        } else if (!is("ScriptSignature") && !is("RenderPort") && !is("Hint")) { // These only inform a tool.
            constexpr std::array<std::string_view, 12> commands{"RenderColorTarget",
                                                                "RenderDepthStencilTarget",
                                                                "ClearSetColor",
                                                                "ClearSetDepth",
                                                                "ClearSetStencil",
                                                                "Clear",
                                                                "ScriptExternal",
                                                                "Draw",
                                                                "Pass",
                                                                "LoopByCount",
                                                                "LoopGetIndex",
                                                                "LoopEnd"};
            fail("that command is not supported" + suggest_names(command, commands));
        }
    }

    void read_clear(std::string_view what) {
        if (const auto slot = slot_in(what, "Color", ScriptStep::none)) {
            add({.action = Action::clear_color, .number = *slot});
        } else if (slot_in(what, "Depth", 0)) {
            add({Action::clear_depth});
        } else {
            require(equal_ignoring_case(what, "Stencil"), "it clears Color, Depth or Stencil");
            add({Action::clear_stencil});
        }
    }

    void read_draw(std::string_view what) {
        require(scope_.level == Level::pass, "only a pass may draw");
        const bool is_buffer = equal_ignoring_case(what, "Buffer");
        require(is_buffer || equal_ignoring_case(what, "Geometry") || equal_ignoring_case(what, "Scene"),
                "it draws Geometry or Buffer");
        add({.action = is_buffer ? Action::draw_buffer : Action::draw_geometry, .number = scope_.pass});
    }

    void end_loop() {
        require(loops_.size() > scope_.outer_loops, "it is outside any loop");
        script_.steps[loops_.back()].number = static_cast<int>(script_.steps.size());
        add({.action = Action::loop_end, .number = loops_.back()});
        loops_.pop_back();
    }

    void add(const ScriptStep& step) {
        if (script_.steps.size() == max_script_steps) {
            fail(fmt::format("the scripts have more than {} commands", max_script_steps));
        }
        script_.steps.push_back(step);
        ScriptNeeds& needs = script_.needs;
        switch (step.action) {
        case Action::external:
            needs.picture = true;
            needs.backdrop = needs.screen;
            break;
        case Action::draw_geometry: needs.geometry = true; break;
        case Action::draw_buffer: needs.screen = true; break;
        case Action::color_target:
        case Action::depth_target: needs.targets = needs.targets || step.parameter != ScriptStep::none; break;
        default: needs.targets = true;
        }
    }

    int pass_called(std::string_view name) const {
        require(scope_.level == Level::technique, "only a technique's script may name a pass");
        const auto pass = index_named(technique_.passes, name);
        if (!pass) {
            fail("there is no such pass" + suggest_among(technique_.passes, name));
        }
        return *pass;
    }

    int parameter_named(std::string_view name) const {
        const auto index = index_named(effect_.parameters, name);
        if (!index) {
            fail("there is no such parameter" + suggest_among(effect_.parameters, name));
        }
        return *index;
    }

    int target_named(std::string_view name) const {
        if (name.empty()) {
            return ScriptStep::none;
        }
        const int index = parameter_named(name);
        const hlsl::ParameterType& type = effect_.parameters[index].type;
        require(type.type_class == hlsl::TypeClass::resource && type.elements == 0, "that is not a texture");
        return index;
    }

    /// Effects that FX Composer ran name depth targets that they never declare.
    int depth_named(std::string_view name) {
        if (name.empty() || index_named(effect_.parameters, name)) {
            return target_named(name);
        }
        if (!std::exchange(has_warned_, true)) {
            log_.warning(fmt::format("{}: {}", effect_.name,
                                     described("there is no such parameter, so the default depth is used")));
        }
        return ScriptStep::none;
    }

    int numbers_named(std::string_view name) const {
        const int index = parameter_named(name);
        const hlsl::ParameterType& type = effect_.parameters[index].type;
        require(type.type_class <= hlsl::TypeClass::vector && type.elements == 0,
                "that is not a number or a vector");
        return index;
    }

    ScriptStep with_number(Action action, std::string_view value) const {
        const auto literal = assets::to_number<double>(value);
        return literal ? ScriptStep{.action = action, .literal = *literal}
                       : ScriptStep{action, numbers_named(value)};
    }

    std::string described(std::string_view cause) const {
        return printable(fmt::format("'{}={}' in the script of {}: {}", statement_.command, statement_.value,
                                     scope_.name, cause));
    }
    [[noreturn]] void fail(std::string_view cause) const {
        throw FileError(to_path(effect_.name), described(cause));
    }
    void require(bool holds, std::string_view otherwise) const {
        if (!holds) {
            fail(otherwise);
        }
    }

    const hlsl::EffectData& effect_;
    const hlsl::Technique& technique_;
    const Log& log_;
    Script script_;
    Scope scope_{};
    Statement statement_;
    std::vector<int> loops_;
    bool has_read_technique_ = false;
    bool has_warned_ = false;
};

} // namespace

Script read_script(const hlsl::EffectData& effect, const hlsl::Technique& technique, const Log& log) {
    return ScriptReader(effect, technique, log).read();
}

std::optional<int> first_technique(const hlsl::EffectData& effect) {
    for (const auto& [command, value] : global_statements(effect)) {
        if (!equal_ignoring_case(command, "Technique")) {
            continue;
        }
        // A choice reads "Label?First:Second".
        for (const std::string_view name : split_script(value.substr(value.find('?') + 1), ":")) {
            const auto index = index_named(effect.techniques, name);
            if (index && effect.techniques[*index].refusal.empty()) {
                return index;
            }
        }
    }
    const auto usable = std::ranges::find(effect.techniques, "", &hlsl::Technique::refusal);
    return usable == effect.techniques.end()
               ? std::nullopt
               : std::optional(static_cast<int>(usable - effect.techniques.begin()));
}

} // namespace southpaw::render
