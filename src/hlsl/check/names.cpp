#include "hlsl/check/checker.hpp"
#include "hlsl/limits.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::hlsl {

Checker::Scope::~Scope() {
    for (; checker_.declared_.size() > checker_.scope_starts_.back(); checker_.declared_.pop_back()) {
        checker_.meanings_.find(checker_.declared_.back())->second.pop_back();
    }
    checker_.scope_starts_.pop_back();
}

std::string_view Checker::qualified(std::string_view name) {
    return space_.empty() || !scope_starts_.empty() ? name
                                                    : diagnostics_.keep(std::string(space_).append(name));
}

void Checker::define(std::string_view name, Location location, Meaning meaning) {
    if (name.empty()) {
        return;
    }
    meaning.depth = scope_starts_.size();
    std::vector<Meaning>& stack = meanings_[name];
    if (!stack.empty() && stack.back().depth == meaning.depth &&
        (stack.back().variable == nullptr) == (meaning.variable == nullptr)) {
        // The counter of a `for` outlives its loop, yet may be declared again.
        Meaning& old = stack.back();
        const bool may_repeat = meaning.variable == nullptr
                                    ? meaning.type == old.type
                                    : meaning.variable->is_loop_counter || old.variable->is_loop_counter;
        if (!may_repeat) {
            diagnostics_.error(location, "'{}' is already declared", name);
        }
        old = meaning;
        return;
    }
    stack.push_back(meaning);
    declared_.push_back(name);
}

/// Looks in the present namespace, and then in each around it.
template <class Find>
auto Checker::search_spaces(std::string_view name, Find&& find) const -> decltype(find(name)) {
    if (name.starts_with("::")) {
        return find(name.substr(2));
    }
    for (std::string_view space = space_; !space.empty();) {
        if (const auto found = find(std::string(space).append(name))) {
            return found;
        }
        space.remove_suffix(2);
        space = space.substr(0, space.rfind(':') + 1);
    }
    return find(name);
}

const Checker::Meaning* Checker::find_meaning(std::string_view name, bool is_type) const {
    const auto find = [&](std::string_view full_name) -> const Meaning* {
        const auto stack = meanings_.find(full_name);
        if (stack == meanings_.end()) {
            return nullptr;
        }
        const auto found =
            std::find_if(stack->second.rbegin(), stack->second.rend(),
                         [&](const Meaning& meaning) { return (meaning.variable == nullptr) == is_type; });
        return found == stack->second.rend() ? nullptr : &*found;
    };
    const Meaning* const plain = find(name);
    return plain != nullptr && (plain->depth > 0 || space_.empty()) ? plain : search_spaces(name, find);
}

const Checker::Overloads* Checker::find_functions(std::string_view name) const {
    return search_spaces(name, [&](std::string_view full_name) -> const Overloads* {
        const auto found = unit_.functions.find(full_name);
        return found == unit_.functions.end() ? nullptr : &found->second;
    });
}

Expr* Checker::unknown(Expr* expr, std::string_view what, const std::function<Names()>& list_known) {
    constexpr std::size_t most_compared = 500;
    if (unit_.has_syntax_errors) { // Its declaration may have been skipped.
        return failed(expr);
    }
    Names known = list_known();
    context_.spend(known.size(), expr->location);
    known.resize(std::min(known.size(), most_compared));
    return wrong(expr, "unknown {} '{}'{}", what, expr->text, suggest_names(expr->text, known));
}

Checker::Names Checker::function_names() const {
    Names known;
    for (const auto& [name, overloads] : unit_.functions) {
        known.push_back(name);
    }
    for (const auto& [name, intrinsic] : intrinsics_) {
        if (intrinsic->applies_to == nullptr) {
            known.push_back(name);
        }
    }
    return known;
}

const Type* Checker::resolve(TypeSyntax& written) {
    if (written.resolved == nullptr) {
        const Type* type =
            written.definition != nullptr ? define_structure(*written.definition) : named_type(written);
        if (written.modifiers.has(Modifier::is_unsigned) && type->base == Base::signed_integer) {
            type = types_.with_base(type, Base::unsigned_integer);
        }
        written.resolved = with_dimensions(type, written.dimensions, written.location);
    }
    return written.resolved;
}

const Type* Checker::named_type(TypeSyntax& written) {
    if (const Meaning* const meaning = find_meaning(written.name, true)) {
        written.modifiers.add(meaning->modifiers);
        return meaning->type;
    }
    if (const std::optional<BuiltInType> built_in = find_built_in_type(written.name)) {
        return built_in_type(*built_in, written);
    }
    if (!unit_.has_syntax_errors) {
        diagnostics_.error(written.location, "unknown type '{}'", written.name);
    }
    return types_.error();
}

const Type* Checker::built_in_type(const BuiltInType& built_in, TypeSyntax& written) {
    using Template = BuiltInType::Template;
    const auto refuse = [&](std::string_view needed) {
        diagnostics_.error(written.location, "'{}' needs {}", written.name, needed);
        return types_.error();
    };
    const Type* element = written.element != nullptr ? resolve(*written.element) : nullptr;
    std::vector<int> counts;
    for (Expr*& count : written.counts) {
        const std::optional<int> number = constant_integer(count, "a template's number");
        element = number ? element : types_.error();
        counts.push_back(number.value_or(0));
    }
    if (element == types_.error()) {
        return element;
    }
    if (built_in.form == Form::nothing) {
        return types_.nothing();
    }
    if (built_in.arguments == Template::patch) {
        return element != nullptr && counts.size() == 1 ? array_of(element, counts[0], written.location)
                                                        : refuse("a type and a count");
    }
    if (built_in.arguments == Template::element) {
        const bool takes_any = built_in.object->family == Family::stream ||
                               built_in.object->shape == ResourceShape::structured_buffer;
        if (takes_any) {
            const bool fits = element != nullptr && !element->has_objects && element->size > 0;
            return fits ? types_.object(built_in.object, element) : refuse("an element type of numbers");
        }
        if (built_in.object->is_multisampled() && !counts.empty()) {
            if (counts[0] < 0 || counts[0] > 32) {
                return refuse("a count of at most 32 samples");
            }
            written.samples = counts[0];
        }
        element = element != nullptr ? element : types_.vector(Base::floating, 4);
        return element->is_numeric() && element->size <= 4 ? types_.object(built_in.object, element)
                                                           : refuse("an element type of one to four numbers");
    }
    if (built_in.object != nullptr) {
        return types_.object(built_in.object);
    }
    if (element == nullptr) {
        return types_.numeric(built_in.form, built_in.base, built_in.rows, built_in.columns);
    }
    const bool is_matrix = built_in.form == Form::matrix;
    if (element->form != Form::scalar || counts.size() != (is_matrix ? 2U : 1U) ||
        !std::ranges::all_of(counts, [](int count) { return count >= 1 && count <= 4; })) {
        return refuse("a scalar type, and sizes from 1 to 4");
    }
    return types_.numeric(built_in.form, element->base, is_matrix ? counts[0] : 1, counts.back());
}

const Type* Checker::with_dimensions(const Type* element, std::span<Expr*> dimensions, Location location) {
    for (std::size_t i = dimensions.size(); i-- > 0;) {
        if (dimensions[i] == nullptr) {
            diagnostics_.error(location, "this array needs a length");
            return types_.error();
        }
        const std::optional<int> length = constant_integer(dimensions[i], "an array's length");
        element = length ? array_of(element, *length, dimensions[i]->location) : types_.error();
    }
    return element;
}

const Type* Checker::array_of(const Type* element, int length, Location location) {
    if (element->form == Form::error) {
        return element;
    }
    if (length < 1 || length > limits::array_length) {
        diagnostics_.error(location, "an array's length must be from 1 to {}, not {}", limits::array_length,
                           length);
    } else if (element->size == 0) {
        diagnostics_.error(location, "there can be no array of {}", element->name());
    } else if (element->parts > limits::type_scalars / length || element->depth >= limits::type_depth) {
        diagnostics_.error(location, "this array is too large; the limits are {} scalars and {} levels",
                           limits::type_scalars, limits::type_depth);
    } else {
        return types_.array(element, length);
    }
    return types_.error();
}

const Type* Checker::define_structure(StructSyntax& written) {
    const std::string_view name = written.name.empty() ? "" : qualified(written.name);
    Type& type = *types_.structure(name.empty() ? "<unnamed>" : name);
    Structure& structure = *type.structure;
    bool is_sound = true;
    const auto add = [&](const Variable& field) {
        const Type& part = *field.type;
        if (structure.field_indices.contains(field.name)) {
            diagnostics_.error(field.location, "'{}' is already a member", field.name);
        } else if (type.parts + part.parts > limits::type_scalars || part.depth >= limits::type_depth) {
            diagnostics_.fatal(field.location,
                               "this structure is too large; the limits are {} scalars and {} levels",
                               limits::type_scalars, limits::type_depth);
        } else {
            add_field(type, field);
        }
    };
    for (TypeSyntax* const parent_syntax : written.parents) {
        const Type* const parent = resolve(*parent_syntax);
        if (parent->form == Form::structure && structure.parent == nullptr &&
            parent->depth < limits::type_depth) {
            structure.parent = parent;
            type.depth = parent->depth + 1;
            context_.spend(parent->structure->fields.size() * 16, written.location);
            std::ranges::for_each(parent->structure->fields,
                                  [&](const Field& field) { add(*field.variable); });
        } else if (!parent->is(Family::interface_instance) && parent->form != Form::error) {
            diagnostics_.error(parent_syntax->location, "'{}' cannot derive from {}", name, parent->name());
        }
    }
    for (Declaration& fields : written.fields) {
        resolve(*fields.type);
        for (Variable* const field : fields.variables) {
            if (fields.is_typedef || fields.type->modifiers.has(Modifier::is_static) ||
                field->initialiser != nullptr) {
                diagnostics_.error(field->location,
                                   "a member cannot be static, be a type, or have an initialiser");
                field->initialiser = nullptr;
            }
            give_type(*field, Storage::field);
            is_sound = is_sound && field->type->form != Form::error;
            add(*field);
        }
    }
    const Type* const named = !is_sound ? types_.error()
                              : written.is_interface
                                  ? types_.object(find_built_in_type("interface")->object, &type)
                                  : &type;
    define(name, written.location, {.type = named});
    for (Function* const method : written.methods) {
        add_overload(*method, structure.methods[method->name], &type);
    }
    for (Function* const method : written.methods) {
        define_function(*method, structure.methods[method->name]);
    }
    return named;
}

} // namespace southpaw::hlsl
