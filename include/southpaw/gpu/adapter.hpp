#pragma once

#include <southpaw/core/format.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace southpaw {

enum class Backend : std::uint8_t { automatic, vulkan, d3d11 };

/// As backend_from_name takes it.
std::string_view backend_name(Backend backend);
/// Takes "vulkan" and "d3d11"; throws UsageError for anything else.
Backend backend_from_name(std::string_view name);

/// In the order in which adapters are preferred.
enum class AdapterKind : std::uint8_t { discrete, integrated, other, software };

/// What an adapter can do with a format.
struct FormatSupport {
    bool texture = false;
    bool filter = false;
    bool target = false; ///< A colour target, or a depth target for a depth format.
    bool blend = false;
    bool writable = false; ///< As a texture that shaders write.
    bool vertex = false;
    bool typed_buffer = false;
    std::uint8_t sample_counts = 0; ///< For a target: the sum of the counts that it may have.
};

/// The most that an adapter allows. Sides are in texels.
struct Limits {
    int texture_side = 0;
    int volume_side = 0;
    int texture_layers = 0;
    int color_targets = 0;
    int anisotropy = 0;
    int vertex_attributes = 0;
    std::size_t constant_buffer_bytes = 0;
    std::size_t shader_buffer_bytes = 0; ///< The most that one t or u slot can hold.
};

struct AdapterInfo {
    std::string name;
    Backend backend = Backend::vulkan;
    AdapterKind kind = AdapterKind::other;
    std::string driver;
    std::string api_version;
    std::uint64_t memory_bytes = 0; ///< Of the memory that is nearest to it.
    Limits limits;
    std::array<FormatSupport, format_count> formats{};
    std::string refusal; ///< Why Southpaw cannot use it; empty if it can.

    const FormatSupport& support(Format format) const { return formats[static_cast<int>(format)]; }

    /// The greatest sample count up to `wanted` that targets of all these formats may have.
    int fit_samples(int wanted, std::initializer_list<Format> target_formats) const;
};

/// Every adapter, the preferred one first. Throws DeviceError if the back end cannot start.
std::vector<AdapterInfo> list_adapters(Backend backend = Backend::automatic);

} // namespace southpaw
