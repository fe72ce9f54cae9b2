#include "hlsl/check/conversions.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

int base_cost(Base from, Base to) {
    // Rows are `from` and columns `to`: bool, int, uint, half, float, double.
    constexpr std::array<std::array<int, 6>, 6> costs{{{0, 2, 3, 6, 5, 7},
                                                       {9, 0, 2, 6, 5, 7},
                                                       {9, 2, 0, 6, 5, 7},
                                                       {12, 10, 11, 0, 1, 2},
                                                       {12, 10, 11, 3, 0, 1},
                                                       {12, 10, 11, 4, 3, 0}}};
    return costs[static_cast<int>(from)][static_cast<int>(to)];
}

bool is_line(const Type& type) {
    return type.rows == 1 || type.columns == 1;
}

bool shape_fits(const Type& from, const Type& to) {
    if (from.size == 1 || to.size == 1) {
        return true;
    }
    if (from.form == Form::matrix && to.form == Form::matrix) {
        return from.rows >= to.rows && from.columns >= to.columns;
    }
    return from.size == to.size || (is_line(from) && is_line(to) && from.size > to.size);
}

/// Direct3D 9's plain `sampler` and `texture` stand for any of their kind.
std::optional<int> object_cost(const Type& from, const Type& to) {
    if (&from == &to) {
        return 0;
    }
    if (from.form != Form::object || to.form != Form::object) {
        return std::nullopt;
    }
    const ObjectKind& source = *from.object;
    const ObjectKind& target = *to.object;
    const auto stands_for = [](const ObjectKind& generic, const ObjectKind& other) {
        return generic.shape == ResourceShape::none &&
               (other.shape == ResourceShape::none || (other.is_texture() && !other.writable));
    };
    const bool is_generic = stands_for(source, target) || stands_for(target, source);
    const bool fits =
        source.family == Family::null ||
        (source.family == target.family &&
         (source.family == Family::sampler || source.family == Family::resource) &&
         (is_generic || (&source == &target && source.has_mips() && from.element->size >= to.element->size &&
                         number_kind(from.element->base) == number_kind(to.element->base))));
    return fits ? std::optional(1) : std::nullopt;
}

template <class Match>
bool leaves_match(const Type& from, const Type& to, Match&& match) {
    if (from.form == Form::array && to.form == Form::array && from.length == to.length &&
        from.element->size == to.element->size) {
        return leaves_match(*from.element, *to.element, match);
    }
    for (int i = 0; i < to.size; ++i) {
        const Type& source = from.leaf(i);
        const Type& target = to.leaf(i);
        if (source.is_numeric() && target.is_numeric() ? !match(source.base, target.base)
                                                       : !object_cost(source, target)) {
            return false;
        }
    }
    return true;
}

bool derives_from(const Type& type, const Type& ancestor) {
    return type.form == Form::structure && type.structure->parent != nullptr &&
           (type.structure->parent == &ancestor || derives_from(*type.structure->parent, ancestor));
}

} // namespace

std::optional<int> conversion_cost(const Type& from, const Type& to) {
    if (&from == &to || from.form == Form::error || to.form == Form::error) {
        return 0;
    }
    if (from.is_numeric() && to.is_numeric()) {
        if (!shape_fits(from, to)) {
            return std::nullopt;
        }
        const int shape = to.size < from.size    ? truncation_cost + (from.size - to.size) * reshaping_cost
                          : to.size > from.size  ? 2 * reshaping_cost
                          : from.form == to.form ? 0
                                                 : reshaping_cost;
        return shape + base_cost(from.base, to.base);
    }
    if (to.is(Family::interface_instance) && from.form == Form::structure) {
        return reshaping_cost;
    }
    if (from.form == Form::object || to.form == Form::object) {
        return object_cost(from, to);
    }
    if (from.form == Form::nothing || to.form == Form::nothing) {
        return std::nullopt;
    }
    const bool both_arrays = from.form == Form::array && to.form == Form::array;
    const auto is_alike = [&](Base a, Base b) { return both_arrays || a == b || (is_real(a) && is_real(b)); };
    const bool fits = derives_from(from, to) || (from.size == to.size && leaves_match(from, to, is_alike));
    return fits ? std::optional(4 * reshaping_cost) : std::nullopt;
}

bool can_cast(const Type& from, const Type& to) {
    if (to.form == Form::nothing || conversion_cost(from, to)) {
        return true;
    }
    if (from.form == Form::nothing || from.form == Form::object || to.form == Form::object ||
        (from.form == Form::matrix && to.form == Form::matrix)) {
        return false;
    }
    return (from.size == 1 && !from.has_objects) ||
           (from.size >= to.size && leaves_match(from, to, [](Base, Base) { return true; }));
}

const Type* common_shape(const Type* a, const Type* b) {
    if (a->size == 1 || b->size == 1) {
        return a->size == 1 && (b->size > 1 || a->form == Form::scalar) ? b : a;
    }
    return shape_fits(*b, *a) ? a : shape_fits(*a, *b) ? b : nullptr;
}

Base arithmetic_base(Base a, Base b) {
    return std::max({a, b, Base::signed_integer});
}

} // namespace southpaw::hlsl
