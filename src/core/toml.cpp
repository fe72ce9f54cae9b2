#include "core/toml.hpp"

#include <southpaw/core/names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace southpaw {

namespace {

std::string_view kind_in_words(TomlValue::Kind kind) {
    constexpr std::array<std::string_view, 7> words{"true or false", "a whole number", "a real number",
                                                    "a string",      "a date or time", "an array",
                                                    "a table"};
    return words[static_cast<std::size_t>(kind)];
}

/// Keys may be of any length, and every name holds those of the tables around it.
std::string shortened(std::string_view text) {
    std::size_t length = 64;
    if (text.size() <= length) {
        return std::string(text);
    }
    while ((text[length] & 0xC0) == 0x80) { // Within a letter.
        --length;
    }
    return std::string(text.substr(0, length)) + "...";
}

std::string nearest_or_all(std::string_view unknown, std::span<const std::string_view> known) {
    const std::string nearest = suggest_names(unknown, known);
    return nearest.empty() ? fmt::format("; the choices are '{}'", fmt::join(known, "', '")) : nearest;
}

} // namespace

std::string TomlValue::name() const {
    if (parent_->kind == Kind::array) {
        return fmt::format("{}[{}]", parent_->name, index_);
    }
    return parent_->name + (parent_->name.empty() ? "" : ".") + shortened(key_);
}

void TomlValue::fail(std::string_view complaint) const {
    const std::string subject = name();
    if (subject.empty()) {
        throw FileError(file(), complaint);
    }
    throw FileError(file(), line_, fmt::format("'{}' {}", subject, complaint));
}

void TomlValue::expect(Kind kind) const {
    if (kind_ != kind) {
        fail(fmt::format("must be {}, not {}", kind == Kind::real ? "a number" : kind_in_words(kind),
                         kind_in_words(kind_)));
    }
}

template <class T>
T TomlValue::within(T least, T most) const {
    const auto checked = [&](auto number) {
        if (!(number >= least && number <= most)) {
            fail(fmt::format("is {}; it must be from {} to {}", number, least, most));
        }
        return static_cast<T>(number);
    };
    if constexpr (std::is_integral_v<T>) {
        expect(Kind::integer);
        return checked(std::get<std::int64_t>(scalar_));
    } else {
        if (kind_ == Kind::integer) {
            return checked(static_cast<T>(std::get<std::int64_t>(scalar_)));
        }
        expect(Kind::real);
        // Rounded first where it can be, so that 0.1 is within a range that starts at 0.1F.
        const double real = std::get<double>(scalar_);
        return std::abs(real) <= std::numeric_limits<T>::max() ? checked(static_cast<T>(real))
                                                               : checked(real);
    }
}

template <class T>
T TomlValue::as() const {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        expect(std::is_same_v<T, bool> ? Kind::boolean : Kind::string);
        return std::get<T>(scalar_);
    } else if constexpr (std::is_arithmetic_v<T>) {
        return within(std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
    } else {
        if (kind_ != Kind::array || std::ssize(children_) != T::length()) {
            fail(fmt::format("must be an array of {} numbers", T::length()));
        }
        T vector{};
        for (int i = 0; i < T::length(); ++i) {
            vector[i] = children_[i].template as<float>();
        }
        return vector;
    }
}

template int TomlValue::within(int, int) const;
template float TomlValue::within(float, float) const;
template double TomlValue::within(double, double) const;

template bool TomlValue::as() const;
template int TomlValue::as() const;
template std::int64_t TomlValue::as() const;
template float TomlValue::as() const;
template double TomlValue::as() const;
template std::string TomlValue::as() const;
template Vec2 TomlValue::as() const;
template Vec3 TomlValue::as() const;
template Vec4 TomlValue::as() const;

std::size_t TomlValue::choice(std::span<const std::string_view> names) const {
    const auto text = as<std::string>();
    const auto found =
        std::ranges::find_if(names, [&](std::string_view known) { return equal_ignoring_case(known, text); });
    if (found == names.end()) {
        fail(fmt::format("cannot be '{}'{}", shortened(text), nearest_or_all(text, names)));
    }
    return found - names.begin();
}

std::span<const TomlValue> TomlValue::items() const {
    expect(Kind::array);
    return children_;
}

std::span<const TomlValue> TomlValue::entries() const {
    expect(Kind::table);
    return children_;
}

const TomlValue* TomlValue::find(std::string_view key) const {
    expect(Kind::table);
    const auto key_at = [&](std::uint32_t index) { return std::string_view(children_[index].key_); };
    const auto found = std::ranges::lower_bound(by_key_, key, {}, key_at);
    return found != by_key_.end() && key_at(*found) == key ? &children_[*found] : nullptr;
}

const TomlValue& TomlValue::operator[](std::string_view key) const {
    const TomlValue* value = find(key);
    if (value == nullptr) {
        std::vector<std::string_view> keys;
        keys.reserve(children_.size());
        for (const TomlValue& entry : children_) {
            keys.emplace_back(entry.key_);
        }
        fail(fmt::format("has no '{}'{}", key, suggest_names(key, keys)));
    }
    return *value;
}

void TomlValue::allow_only(std::span<const std::string_view> known) const {
    for (const TomlValue& entry : entries()) {
        if (std::ranges::find(known, entry.key_) == known.end()) {
            entry.fail("is not a known key" + nearest_or_all(entry.key_, known));
        }
    }
}

} // namespace southpaw
