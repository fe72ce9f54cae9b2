#pragma once

#include <southpaw/hlsl/states.hpp>

#include <optional>
#include <span>
#include <string_view>

namespace southpaw::hlsl {

enum class StateValue : std::uint8_t {
    boolean,
    integer,
    enumeration,
    real,
    vector,
    color,
    matrix,
    shader,
    block,
    texture,
    sampler
};

struct StateType {
    StateValue value = StateValue::integer;
    std::string_view names;
    std::array<std::uint64_t, 4> valid{}; ///< A bit for each number of an enumeration.

    bool has_choices() const { return value >= StateValue::shader; }
    int scalars() const {
        return value == StateValue::vector   ? 3
               : value == StateValue::color  ? 4
               : value == StateValue::matrix ? 16
                                             : 1;
    }
    bool accepts(std::uint32_t number) const {
        return value != StateValue::enumeration ||
               (number < 256 && (valid[number / 64] >> number % 64 & 1) != 0);
    }
    /// The number that a word, in any letter case, has in this state.
    std::optional<std::uint32_t> find(std::string_view name) const;
    std::vector<std::string_view> all_names() const;
};

/// A set of the places in which states are written.
using StatePlaces = std::uint8_t;
inline constexpr StatePlaces in_pass = 1;
inline constexpr StatePlaces in_sampler = 2;
inline constexpr StatePlaces in_blend = 4;
inline constexpr StatePlaces in_depth = 8;
inline constexpr StatePlaces in_raster = 16;

struct StateInfo {
    State state;
    std::string_view name;
    StatePlaces places = in_pass;
    StateType type;
    int indices = 1;
    bool is_numbered = false; ///< Its index ends its name, as in `Wrap3`.

    /// With no index, it sets every colour target.
    bool is_per_target() const { return (places & in_blend) != 0 && indices > 1; }
};

/// In the order of State.
std::span<const StateInfo> state_table();

inline const StateInfo& state_info(State state) {
    return state_table()[static_cast<std::size_t>(state)];
}

} // namespace southpaw::hlsl
