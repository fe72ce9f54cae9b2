#pragma once

#include "core/toml.hpp"

#include <southpaw/core/color.hpp>
#include <southpaw/hlsl/compiler.hpp>

#include <functional>
#include <limits>

// The kinds of value that all parts of a scene file use. What is wrong is thrown as a FileError with its
// line.
namespace southpaw::render {

/// "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1.
Color color_of(const TomlValue& value);
/// Three numbers that are not all 0.
Vec3 direction_of(const TomlValue& value);

/// Numbers for each axis, or one for all.
template <class Vector>
Vector scale_of(const TomlValue& value) {
    return value.kind() == TomlValue::Kind::array ? value.as<Vector>() : Vector(value.as<float>());
}

float positive_of(const TomlValue& value);
inline float amount_of(const TomlValue& value) {
    return value.within(0.0F, std::numeric_limits<float>::max());
}
inline float radians_of(const TomlValue& degrees) {
    return radians(degrees.as<float>());
}

/// For an enumeration whose names are given in its order.
template <class Enum>
Enum named_by(const TomlValue& value, std::initializer_list<std::string_view> names) {
    return static_cast<Enum>(value.choice(names));
}

/// Sets `field` if the table has the key.
template <class Field, class Convert>
void read_key(const TomlValue& table, std::string_view key, Field& field, Convert convert) {
    if (const TomlValue* value = table.find(key)) {
        field = std::invoke(convert, *value);
    }
}

template <class Field>
void read_key(const TomlValue& table, std::string_view key, Field& field) {
    field = table.get(key, field);
}

/// Those of `[[key]]`, of which there may be none.
std::span<const TomlValue> tables_in(const TomlValue& parent, std::string_view key);

/// Refuses the first of `keys` that the table has.
void forbid(const TomlValue& table, std::initializer_list<std::string_view> keys, std::string_view complaint);

/// Refuses the table that takes the scene's count of something past its limit.
void check_count(const TomlValue& table, std::size_t count, std::size_t limit, std::string_view things);

/// Does something that `value` asks for, and reports its failure at the value's line.
template <class Action>
auto on_behalf_of(const TomlValue& value, Action action) {
    try {
        return action();
    } catch (const DeviceError&) {
        throw;
    } catch (const hlsl::CompileError&) { // It has a list of places of its own.
        throw;
    } catch (const Error& error) {
        value.fail(std::string("cannot be used: ") + error.what());
    }
}

} // namespace southpaw::render
