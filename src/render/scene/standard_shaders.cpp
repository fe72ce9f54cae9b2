#include "render/scene/standard_shaders.hpp"

#include "shaders/standard.hpp"

#include <southpaw/hlsl/compiler.hpp>

namespace southpaw::render {

namespace {

/// In the order of the flags.
constexpr std::array feature_macros{
    "TEXTURE",         "VERTEX_COLORS", "SKINNED",       "LIT",           "SPECULAR",
    "EMISSIVE",        "REFLECTION",    "NORMAL_MAP",    "SPECULAR_MAP",  "EMISSIVE_MAP",
    "ENVIRONMENT_MAP", "TWO_SIDED",     "TEXTURE_ALPHA", "PREMULTIPLIED", "ADDITIVE",
    "CUT_OUT",         "BLENDED",       "LAMPS",         "SPOTS",         "SHADOWS",
    "LINEAR_LIGHT",    "FILMIC",        "LINEAR_FOG",    "EXP_FOG",       "EXP2_FOG"};
static_assert(feature::exp2_fog == 1U << (feature_macros.size() - 1));

struct StandardEntry {
    const char* name;
    const char* profile;
    Features used;
};

/// In the order of StandardShaders::Entry.
constexpr std::array standard_entries{
    StandardEntry{"Place", "vs_5_0",
                  feature::vertex_colors | feature::skinned | feature::normal_map | feature::linear_light},
    StandardEntry{"Shade", "ps_5_0", ~feature::skinned},
    StandardEntry{"PlaceCaster", "vs_5_0", feature::skinned | feature::cut_out},
    StandardEntry{"CutCaster", "ps_5_0", feature::of_casters & ~feature::skinned},
    StandardEntry{"PlaceSky", "vs_5_0", 0},
    StandardEntry{"ShadeSky", "ps_5_0", feature::environment_map},
};

} // namespace

const Shader& StandardShaders::get(Entry entry, Features features) {
    const StandardEntry& wanted = standard_entries[static_cast<int>(entry)];
    features &= wanted.used;
    Shader& shader = shaders_[static_cast<std::uint64_t>(entry) << 32 | features];
    if (!shader) {
        hlsl::Options options{.row_major = true, .warnings_as_errors = true};
        for (std::size_t i = 0; i < feature_macros.size(); ++i) {
            options.defines.push_back(
                {std::string("HAS_") + feature_macros[i], (features >> i & 1) != 0 ? "1" : "0"});
        }
        shader = Shader(device_, hlsl::compile_shader({shaders::standard_fx, "standard.fx"},
                                                      {wanted.name, wanted.profile}, options));
    }
    return shader;
}

} // namespace southpaw::render
