#include "render/effect_state.hpp"
#include "render/named.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace southpaw {

using hlsl::ScalarKind;
using hlsl::TypeClass;
using render::EffectValues;

namespace {

using Word = std::uint32_t;

bool fits(double number, ScalarKind kind) {
    const auto is_whole_within = [number](double low, double high) {
        return number >= low && number <= high && number == std::floor(number);
    };
    switch (kind) {
    case ScalarKind::signed_integer: return is_whole_within(INT32_MIN, INT32_MAX);
    case ScalarKind::unsigned_integer: return is_whole_within(0, UINT32_MAX);
    case ScalarKind::boolean: return number == 0 || number == 1;
    default: return true;
    }
}

Word encode(double number, ScalarKind kind) {
    return kind == ScalarKind::floating ? std::bit_cast<Word>(static_cast<float>(number))
                                        : static_cast<Word>(static_cast<std::int64_t>(number));
}

std::size_t count_numbers(const hlsl::ParameterType& type, int elements) {
    std::size_t count = type.type_class <= TypeClass::matrix ? type.rows * type.columns : 0;
    for (const hlsl::Member& member : type.members) {
        count += count_numbers(member.type, member.type.elements);
    }
    return count * std::max(elements, 1);
}

bool holds_buffers(ResourceShape shape) {
    return shape >= ResourceShape::typed_buffer;
}

} // namespace

EffectParameter::EffectParameter(std::shared_ptr<render::EffectState> effect, int index)
    : effect_(std::move(effect)), original_(effect_->hold_parameter(index)), type_(&original_->type),
      index_(index), revision_(effect_->revision()), is_array_(type_->elements > 0) {}

int EffectParameter::index() const {
    if (revision_ != effect_->revision()) [[unlikely]] {
        index_ = effect_->program().successor_of(*original_);
        revision_ = effect_->revision();
    }
    return index_;
}

const hlsl::Parameter& EffectParameter::declaration() const {
    return effect_->data().parameters[index()];
}

std::string EffectParameter::label() const {
    const bool is_whole = type_ == &original_->type && is_array_ == (type_->elements > 0);
    return fmt::format("{}: {}'{}'", effect_->data().name, is_whole ? "" : "this part of ",
                       declaration().name);
}

void EffectParameter::refuse(std::string_view given) const {
    misuse("{} is a {}{}, which cannot take {}", label(), type_->name,
           is_array_ ? fmt::format("[{}]", type_->elements) : "", given);
}

void EffectParameter::check_elements(std::size_t count) const {
    if (!is_array_ || count > static_cast<std::size_t>(type_->elements)) {
        refuse(fmt::format("an array of {}", count));
    }
}

EffectParameter EffectParameter::operator[](int element) const {
    if (element < 0 || element >= elements()) {
        misuse("{} has {} elements, and none at index {}", label(), elements(), element);
    }
    EffectParameter part = *this;
    part.is_array_ = false;
    part.element_ = element;
    part.offset_ += type_->stride * element;
    return part;
}

EffectParameter EffectParameter::operator[](std::string_view member) const {
    if (is_array_) {
        misuse("{} is an array; choose an element before the member '{}'", label(), printable(member));
    }
    const auto found = std::ranges::find(type_->members, member, &hlsl::Member::name);
    if (found == type_->members.end()) {
        render::refuse_name(label(), "member", member, type_->members, &hlsl::Member::name);
    }
    EffectParameter part = *this;
    part.type_ = &found->type;
    part.is_array_ = found->type.elements > 0;
    part.offset_ += found->offset;
    return part;
}

/// Calls `next(kind)` for the word of each number in turn.
template <class Next>
void EffectParameter::write_numbers(Next next) const {
    effect_->change(index(), [&](EffectValues& values) {
        std::byte* buffer = values.buffers[*declaration().buffer].data();
        for_each_number(*type_, elements(), offset(), [&](ScalarKind kind, std::uint32_t place) {
            const Word word = next(kind);
            std::memcpy(buffer + place, &word, sizeof word);
        });
    });
}

void EffectParameter::set_numbers(std::span<const double> numbers) const {
    const std::size_t count = declaration().buffer ? count_numbers(*type_, elements()) : 0;
    if (numbers.size() != count || count == 0) {
        refuse(fmt::format("{} number{}", numbers.size(), numbers.size() == 1 ? "" : "s"));
    }
    const double* number = numbers.data();
    for_each_number(*type_, elements(), offset(), [&](ScalarKind kind, std::uint32_t /*offset*/) {
        if (!fits(*number++, kind)) {
            refuse(fmt::format("{}", number[-1]));
        }
    });
    number = numbers.data();
    write_numbers([&](ScalarKind kind) { return encode(*number++, kind); });
}

void EffectParameter::set_packed(std::span<const std::byte> bytes) const {
    const std::size_t count = declaration().buffer ? count_numbers(*type_, elements()) : 0;
    if (bytes.size() != count * sizeof(Word) || count == 0) {
        refuse(fmt::format("{} bytes: it holds {} numbers of 4 bytes", bytes.size(), count));
    }
    write_numbers([&](ScalarKind /*kind*/) {
        Word word = 0;
        std::memcpy(&word, bytes.data(), sizeof word);
        bytes = bytes.subspan(sizeof word);
        return word;
    });
}

void EffectParameter::set(double value) const {
    if (is_array_ || type_->type_class > TypeClass::matrix) {
        refuse("a number");
    }
    set_numbers({&value, 1});
}

/// Calls `write` with the place of the numbers.
template <class Write>
void EffectParameter::write_bytes(Write write) const {
    const int parameter = revision_ == effect_->revision() ? index_ : index();
    const hlsl::Parameter& declared = effect_->data().parameters[parameter];
    effect_->change(parameter, [&](EffectValues& values) {
        write(&values.buffers[*declared.buffer][declared.offset + offset_]);
    });
}

template <std::size_t Count>
void EffectParameter::set_vector(std::span<const float, Count> components, std::string_view given) const {
    if (!is_one(TypeClass::vector) || type_->columns != static_cast<int>(Count)) {
        refuse(given);
    }
    if (type_->scalar == ScalarKind::floating) [[likely]] {
        write_bytes(
            [&](std::byte* place) { std::memcpy(place, components.data(), components.size_bytes()); });
    } else {
        std::array<double, Count> numbers{};
        std::ranges::copy(components, numbers.begin());
        set_numbers(numbers);
    }
}

void EffectParameter::set(const Vec2& value) const {
    set_vector<2>(std::array{value.x, value.y}, "a Vec2");
}

void EffectParameter::set(const Vec3& value) const {
    set_vector<3>(std::array{value.x, value.y, value.z}, "a Vec3");
}

void EffectParameter::set(const Vec4& value) const {
    set_vector<4>(std::bit_cast<std::array<float, 4>>(value), "a Vec4");
}

void EffectParameter::set(const Color& value) const {
    if (type_->columns == 3) {
        set_vector<3>(std::array{value.r, value.g, value.b}, "a Color");
    } else {
        set_vector<4>(std::bit_cast<std::array<float, 4>>(value), "a Color");
    }
}

void EffectParameter::set(const Matrix& value) const {
    if (!is_one(TypeClass::matrix) || type_->scalar != ScalarKind::floating) {
        refuse("a Matrix");
    }
    // Each register takes a row of `stored`.
    const Matrix stored = type_->row_major ? value : value.transposed();
    const int registers = type_->row_major ? type_->rows : type_->columns;
    const int length = type_->row_major ? type_->columns : type_->rows;
    write_bytes([&](std::byte* start) {
        if (length == 4 && registers == 4) {
            std::memcpy(start, &stored, sizeof stored);
            return;
        }
        for (int i = 0; i < registers; ++i) {
            std::memcpy(start + i * sizeof(Vec4), &stored[i], length * sizeof(float));
        }
    });
}

void EffectParameter::set(const Texture& texture) const {
    if (!takes_textures()) {
        refuse("a texture");
    }
    effect_->change(index(),
                    [&](EffectValues& values) { values.objects[index()][element_].texture = texture; });
}

void EffectParameter::set(const BufferSlice& buffer) const {
    if (!is_one(TypeClass::resource) || !holds_buffers(type_->shape) || declaration().buffer) {
        refuse("a buffer");
    }
    effect_->change(index(),
                    [&](EffectValues& values) { values.objects[index()][element_].buffer = buffer; });
}

void EffectParameter::set(const SamplerState& sampler) const {
    if (!is_one(TypeClass::sampler) || declaration().buffer) {
        refuse("a SamplerState");
    }
    effect_->change(index(),
                    [&](EffectValues& values) { values.objects[index()][element_].sampler = sampler; });
}

bool EffectParameter::takes_textures() const {
    return !declaration().buffer &&
           (is_one(TypeClass::sampler) || (is_one(TypeClass::resource) && !holds_buffers(type_->shape)));
}

std::vector<double> EffectParameter::numbers() const {
    if (!declaration().buffer) {
        misuse("{} is a {}, which holds no numbers", label(), type_->name);
    }
    return hlsl::read_numbers(effect_->values().buffers[*declaration().buffer], *type_, elements(), offset());
}

Texture EffectParameter::texture() const {
    if (!takes_textures()) {
        misuse("{} is a {}, which holds no texture", label(), type_->name);
    }
    return effect_->values().objects[index()][element_].texture.value_or(Texture());
}

} // namespace southpaw
