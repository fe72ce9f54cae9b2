#include "render/post/target_texture.hpp"

#include <southpaw/core/names.hpp>
#include <southpaw/render/effect.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace southpaw::render {

namespace {

struct NamedFormat {
    std::string_view name;
    Format format;
    bool lacks_alpha = false;
};

// A format that GPUs no longer draw into becomes the nearest that holds as much.
// clang-format off
constexpr auto target_formats = std::to_array<NamedFormat>({
    {"A8R8G8B8", Format::rgba8}, {"A8B8G8R8", Format::rgba8}, {"A1R5G5B5", Format::rgba8}, {"A4R4G4B4", Format::rgba8},
    {"A8", Format::rgba8}, {"A8L8", Format::rgba8}, {"L8", Format::rgba8, true}, {"L16", Format::rgba16, true},
    {"X8R8G8B8", Format::rgba8, true}, {"X8B8G8R8", Format::rgba8, true}, {"R8G8B8", Format::rgba8, true},
    {"R5G6B5", Format::rgba8, true}, {"X1R5G5B5", Format::rgba8, true},
    {"A2B10G10R10", Format::rgb10a2}, {"A2R10G10B10", Format::rgb10a2},
    {"G16R16", Format::rg16}, {"A16B16G16R16", Format::rgba16},
    {"R16F", Format::r16_float}, {"G16R16F", Format::rg16_float}, {"A16B16G16R16F", Format::rgba16_float},
    {"R32F", Format::r32_float}, {"G32R32F", Format::rg32_float}, {"A32B32G32R32F", Format::rgba32_float},
    {"R8_UNORM", Format::r8}, {"R8G8_UNORM", Format::rg8}, {"R8G8B8A8_UNORM", Format::rgba8},
    {"B8G8R8A8_UNORM", Format::rgba8}, {"R10G10B10A2_UNORM", Format::rgb10a2}, {"R11G11B10_FLOAT", Format::rg11b10_float},
    {"R16G16B16A16_UNORM", Format::rgba16}, {"R16_FLOAT", Format::r16_float}, {"R16G16_FLOAT", Format::rg16_float},
    {"R16G16B16A16_FLOAT", Format::rgba16_float}, {"R32_FLOAT", Format::r32_float}, {"R32G32_FLOAT", Format::rg32_float},
    {"R32G32B32A32_FLOAT", Format::rgba32_float},
    {"D24S8", Format::depth24_stencil8}, {"D24X8", Format::depth24_stencil8}, {"D24FS8", Format::depth24_stencil8},
    {"D24X4S4", Format::depth24_stencil8}, {"D15S1", Format::depth24_stencil8}, {"D24_UNORM_S8_UINT", Format::depth24_stencil8},
    {"D24S8_SHADOWMAP", Format::depth24_stencil8}, {"D24X8_SHADOWMAP", Format::depth24_stencil8},
    {"D16", Format::depth16}, {"D16_UNORM", Format::depth16}, {"D32", Format::depth32}, {"D32_FLOAT", Format::depth32}});
// clang-format on

class TargetReader {
public:
    TargetReader(const hlsl::EffectData& effect, const hlsl::Parameter& parameter)
        : effect_(effect), parameter_(parameter) {}

    [[noreturn]] void fail(std::string_view cause) const {
        throw FileError(to_path(effect_.name), fmt::format("the target '{}': {}", parameter_.name, cause));
    }

    NamedFormat format(bool is_depth) const {
        const hlsl::Annotation* stated = find_annotation(parameter_.annotations, "Format");
        if (stated == nullptr) {
            return {"", is_depth ? Format::depth24_stencil8 : Format::rgba8};
        }
        std::string name = upper_case(stated->text);
        for (const std::string_view prefix : {"D3DFMT_", "FMT_", "DXGI_FORMAT_"}) {
            name.erase(0, name.starts_with(prefix) ? prefix.size() : 0);
        }
        std::vector<std::string_view> known;
        for (const NamedFormat& named : target_formats) {
            if (format_info(named.format).depth == is_depth) {
                if (named.name == name) {
                    return named;
                }
                known.push_back(named.name);
            }
        }
        fail(fmt::format("'{}' is not a supported {} format{}", stated->text, is_depth ? "depth" : "colour",
                         suggest_names(name, known)));
    }

    Size size(Size viewport) const {
        const auto side = [&](int axis, std::string_view own_name, int whole) {
            const double scaled =
                std::max(std::floor(whole * number("ViewportRatio", axis).value_or(1) + 0.001), 1.0);
            return whole_number(number("Dimensions", axis).value_or(number(own_name).value_or(scaled)));
        };
        return {side(0, "Width", viewport.width), side(1, "Height", viewport.height)};
    }

    /// Nothing for a flat texture.
    std::optional<int> depth() const {
        const hlsl::Annotation* stated = find_annotation(parameter_.annotations, "ResourceType");
        stated = stated != nullptr ? stated : find_annotation(parameter_.annotations, "TextureType");
        const std::string type = lower_case(stated != nullptr ? stated->text : parameter_.type.name);
        if (type.ends_with("cube")) {
            fail("a function cannot fill a cube");
        }
        if (type != "volume" && !type.ends_with("3d")) {
            return std::nullopt;
        }
        return whole_number(number("Dimensions", 2).value_or(number("Depth").value_or(1)));
    }

    /// 0 asks for all.
    int mips() const { return whole_number(number("MipLevels").value_or(number("Levels").value_or(1))); }

private:
    static int whole_number(double value) { return value > 0 ? static_cast<int>(std::min(value, 1e9)) : 0; }

    /// One number serves both axes.
    std::optional<double> number(std::string_view name, std::size_t axis = 0) const {
        const hlsl::Annotation* stated = find_annotation(parameter_.annotations, name);
        if (stated == nullptr) {
            return std::nullopt;
        }
        if (stated->numbers.empty()) {
            fail(fmt::format("its {} is not a number", name));
        }
        return stated->numbers[std::min(axis, stated->numbers.size() - 1)];
    }

    const hlsl::EffectData& effect_;
    const hlsl::Parameter& parameter_;
};

} // namespace

TargetTexture describe_target(const hlsl::EffectData& effect, const hlsl::Parameter& parameter, bool is_depth,
                              Size viewport) {
    const TargetReader reader(effect, parameter);
    const NamedFormat named = reader.format(is_depth);
    ImageDesc desc{.size = reader.size(viewport), .format = named.format, .alpha = AlphaMode::premultiplied};
    if (const std::string fault = desc.fault(); !fault.empty()) {
        reader.fail(fault);
    }
    const int mips = is_depth ? 1 : reader.mips();
    desc.mips = mips == 0 ? desc.full_mip_count() : std::min(mips, desc.full_mip_count());
    return {desc, named.lacks_alpha};
}

ImageDesc describe_procedural(const hlsl::EffectData& effect, const hlsl::Parameter& parameter,
                              Size usual_size) {
    const TargetReader reader(effect, parameter);
    const std::optional<int> depth = reader.depth();
    const ImageDesc desc{reader.size(usual_size), reader.format(false).format,
                         depth ? ImageKind::volume : ImageKind::flat, depth.value_or(1)};
    if (const std::string fault = desc.fault(); !fault.empty()) {
        reader.fail(fault);
    }
    return desc;
}

} // namespace southpaw::render
