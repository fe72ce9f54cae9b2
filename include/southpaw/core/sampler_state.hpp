#pragma once

#include <southpaw/core/render_state.hpp>

#include <optional>

namespace southpaw {

enum class Filter : std::uint8_t { point, linear };

/// The enumerators have Direct3D's numbers.
enum class AddressMode : std::uint8_t { wrap = 1, mirror, clamp, border, mirror_once };

/// How a shader reads a texture. It is a plain value: the device keeps the driver's objects.
struct SamplerState {
    Filter min_filter = Filter::linear;
    Filter mag_filter = Filter::linear;
    Filter mip_filter = Filter::linear;
    AddressMode address_u = AddressMode::clamp;
    AddressMode address_v = AddressMode::clamp;
    AddressMode address_w = AddressMode::clamp;
    std::optional<Compare> compare; ///< Makes it a comparison sampler.
    int max_anisotropy = 1;         ///< Above 1, filtering is anisotropic.
    float mip_bias = 0;
    float min_lod = 0;
    float max_lod = 1000; ///< 0 reads the top level alone.
    Color border_color = Color::transparent();

    static constexpr SamplerState of(Filter filter, AddressMode address) {
        return {filter, filter, filter, address, address, address};
    }

    bool operator==(const SamplerState&) const = default;
};

} // namespace southpaw
