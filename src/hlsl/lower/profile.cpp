#include "hlsl/lower/entry.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::hlsl {

std::optional<ir::Profile> find_profile(std::string_view name, Location location) {
    static constexpr auto versions = std::to_array<std::string_view>(
        {"1_0", "1_1", "1_2", "1_3", "1_4", "2_0", "2_a", "2_b", "2_x", "2_sw", "3_0", "3_sw", "4_0",
         "4_0_level_9_0", "4_0_level_9_1", "4_0_level_9_3", "4_1", "5_0"});
    static constexpr std::array<std::string_view, 7> stages{"vs_", "gs_", "ps_", "cs_", "hs_", "ds_", "tx_"};
    static constexpr std::array<std::string_view, 3> refused{"hull shaders", "domain shaders",
                                                             "texture shaders"};

    const std::string lower = lower_case(name);
    const std::string_view text = lower;
    const std::ptrdiff_t stage = std::ranges::find(stages, text.substr(0, 3)) - stages.begin();
    if (stage == std::ssize(stages) || std::ranges::find(versions, text.substr(3)) == versions.end()) {
        return std::nullopt;
    }
    if (stage >= shader_stage_count) {
        throw Unsupported{location, std::string(refused[stage - shader_stage_count])};
    }
    const ir::Profile profile{static_cast<ShaderStage>(stage), text[3] - '0',
                              text[5] <= '9' ? text[5] - '0' : 0};
    const bool is_old_stage = profile.stage == ShaderStage::vertex || profile.stage == ShaderStage::pixel;
    return is_old_stage || (!profile.direct3d9() && text.size() == 6) ? std::optional(profile) : std::nullopt;
}

} // namespace southpaw::hlsl
