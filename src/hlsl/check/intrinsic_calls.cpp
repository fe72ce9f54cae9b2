#include "hlsl/check/checker.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

/// One word of a signature, which lower/intrinsics.hpp explains.
struct Slot {
    char base = '-';
    char shape = '-';
    bool is_output = false;
    bool is_changed = false;
    bool is_optional = false;
    bool wants_literal = false;

    explicit Slot(std::string_view word) {
        const auto take = [&](char mark) {
            const bool found = word.starts_with(mark);
            word.remove_prefix(found ? 1 : 0);
            return found;
        };
        is_optional = take('?');
        is_output = take('>');
        is_changed = take('&');
        wants_literal = word.ends_with('!');
        base = word[0];
        shape = word.size() > 1 ? word[1] : '-';
    }
};

/// Fits one signature to a call's arguments.
class Match {
public:
    Match(Types& types, const Intrinsic& intrinsic, const Expr& call)
        : types_(types), object_(intrinsic.applies_to != nullptr ? call.operands[0]->type : nullptr),
          arguments_(std::span(call.operands).subspan(object_ != nullptr ? 1 : 0)) {
        slots_.reserve(4);
        for (std::string_view rest = intrinsic.signature; !rest.empty();) {
            const std::string_view word = rest.substr(0, rest.find(' '));
            slots_.emplace_back(word);
            rest.remove_prefix(std::min(rest.size(), word.size() + 1));
        }
    }

    const Slot& slot(std::size_t argument) const { return slots_[argument + 1]; }
    const Type* result() {
        return slots_[0].base == '-' ? types_.nothing()
                                     : type_of(slots_[0], arguments_.empty() ? nullptr : arguments_[0]->type);
    }
    const Type* parameter(std::size_t argument) {
        return type_of(slot(argument), arguments_[argument]->type);
    }

    bool fits() {
        const std::size_t count = arguments_.size();
        if (count + 1 > slots_.size() || (count + 1 < slots_.size() && !slot(count).is_optional)) {
            return false;
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (!gather(slot(i), arguments_[i]->type)) {
                return false;
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Type* const wanted = parameter(i);
            const Type* const given = arguments_[i]->type;
            if (wanted == nullptr ||
                !(slot(i).is_output ? conversion_cost(*wanted, *given) : conversion_cost(*given, *wanted))) {
                return false;
            }
        }
        return result() != nullptr;
    }

private:
    /// Takes an argument into the common base and shape.
    bool gather(const Slot& slot, const Type* type) {
        if (slot.base == 'X' || slot.base == 'Y' || slot.shape == 'e') {
            return true;
        }
        if (!type->is_numeric() || (slot.is_changed && (is_real(type->base) || type->size > 1))) {
            return false;
        }
        if (slot.is_output) {
            return true;
        }
        if (slot.base == 'N' || (slot.base == 'I' && !is_real(type->base))) {
            base_ = is_base_fixed_ ? base_ : arithmetic_base(base_, type->base);
            is_base_fixed_ = is_base_fixed_ || slot.is_changed;
        }
        if (slot.shape == '*' || slot.shape == 'v' || slot.shape == 'm') {
            shape_ = shape_ == nullptr ? type : common_shape(shape_, type);
            return shape_ != nullptr;
        }
        return true;
    }

    const Type* sampler_type(const Slot& slot, const Type* given) const {
        const int dimensions = slot.shape == 'c' ? 3 : slot.shape - '0';
        if (!given->is(Family::sampler)) {
            return nullptr;
        }
        const ObjectKind& kind = *given->object;
        const bool fits =
            slot.shape == '-'
                ? kind.name == "sampler" || (kind.name == "SamplerComparisonState") == (slot.base == 'Y')
                : kind.dimensions == 0 ||
                      (kind.dimensions == dimensions && kind.is_cube() == (slot.shape == 'c')) ||
                      kind.dimensions + dimensions == 3; // One and two dimensions are stored alike.
        return fits ? given : nullptr;
    }

    Base base_of(const Slot& slot, const Type* given) const {
        switch (slot.base) {
        case 'F':
            return shape_ != nullptr && is_real(shape_->base) ? std::max(shape_->base, Base::floating)
                                                              : Base::floating;
        case 'S': return Base::signed_integer;
        case 'U': return Base::unsigned_integer;
        case 'B': return Base::boolean;
        case 'K': return given->base;
        case 'T': return object_->element->base;
        default: return base_;
        }
    }

    const Type* product_type() {
        const Type* const left = arguments_[0]->type;
        const Type* const right = arguments_[1]->type;
        if (left->form == Form::scalar || right->form == Form::scalar) {
            return types_.with_base(left->form == Form::scalar ? right : left, base_);
        }
        if (left->form == Form::matrix && right->form == Form::matrix) {
            return types_.numeric(Form::matrix, base_, left->rows, right->columns);
        }
        return types_.vector(base_, left->form == Form::matrix    ? left->rows
                                    : right->form == Form::matrix ? right->columns
                                                                  : 1);
    }

    const Type* type_of(const Slot& slot, const Type* given) {
        if (slot.base == 'X' || slot.base == 'Y') {
            return sampler_type(slot, given);
        }
        if (slot.shape == 'e') {
            return object_->element;
        }
        const Base base = base_of(slot, given);
        switch (slot.shape) {
        case '*': return types_.with_base(shape_, base);
        case 'v':
            return shape_->rows == 1 || shape_->columns == 1 ? types_.vector(base, shape_->size) : nullptr;
        case 'm': return shape_->rows == shape_->columns ? types_.with_base(shape_, base) : nullptr;
        case 'k': return types_.with_base(given, base);
        case 't':
            return given->form == Form::scalar
                       ? given
                       : types_.numeric(Form::matrix, base, given->columns, given->rows);
        case 'p': return product_type();
        case 'c': return types_.vector(base, object_->object->coordinates());
        case 'l': return types_.vector(base, object_->object->coordinates() + 1);
        case 'd':
            return slot.base == 'S' && object_->object->is_cube()
                       ? nullptr
                       : types_.vector(base, object_->object->dimensions);
        default: return types_.vector(base, slot.shape - '0');
        }
    }

    Types& types_;
    const Type* object_;
    std::span<Expr* const> arguments_;
    std::vector<Slot> slots_; ///< The result is first.
    const Type* shape_ = nullptr;
    Base base_ = Base::signed_integer;
    bool is_base_fixed_ = false;
};

} // namespace

std::vector<const Intrinsic*> Checker::find_intrinsics(std::string_view name, const ObjectKind* object) {
    if (intrinsics_.empty()) {
        intrinsics_.reserve(math_intrinsics().size() + sampling_intrinsics().size() +
                            resource_intrinsics().size());
        for (const std::span<const Intrinsic> table :
             {math_intrinsics(), sampling_intrinsics(), resource_intrinsics()}) {
            for (const Intrinsic& intrinsic : table) {
                intrinsics_.emplace(intrinsic.name, &intrinsic);
            }
        }
    }
    std::vector<const Intrinsic*> found;
    for (auto [next, end] = intrinsics_.equal_range(name); next != end; ++next) {
        const Intrinsic& intrinsic = *next->second;
        if (object == nullptr ? intrinsic.applies_to == nullptr
                              : intrinsic.applies_to != nullptr && intrinsic.applies_to(*object)) {
            found.push_back(&intrinsic);
        }
    }
    return found;
}

/// Null if none fits. No two forms of an intrinsic take the same number of arguments.
Expr* Checker::bind_intrinsic(Expr* expr, std::span<const Intrinsic* const> candidates) {
    for (const Intrinsic* intrinsic : candidates) {
        Match match(types_, *intrinsic, *expr);
        if (!match.fits()) {
            continue;
        }
        const Type* const result = match.result();
        const std::size_t first = intrinsic->applies_to != nullptr ? 1 : 0;
        std::vector<Expr*> operands = expr->operands;
        for (std::size_t i = first; i < operands.size(); ++i) {
            const Slot& slot = match.slot(i - first);
            if (slot.is_output || slot.is_changed) {
                expr->bits |= 1U << i;
                if (!assign_to(operands[i])) {
                    return failed(expr);
                }
            } else {
                operands[i] = convert(operands[i], match.parameter(i - first));
            }
            if (slot.wants_literal && !is_literal(*operands[i])) {
                note([](Effects& effects) { effects.needs_literals = true; });
            }
        }
        expr->kind = ExprKind::intrinsic;
        expr->operands = std::move(operands);
        expr->intrinsic = intrinsic;
        expr->type = result;
        return expr;
    }
    return nullptr;
}

} // namespace southpaw::hlsl
