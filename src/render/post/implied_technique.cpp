#include "render/post/implied_technique.hpp"

#include "hlsl/recompile.hpp"

#include <southpaw/core/names.hpp>

namespace southpaw::render {

namespace {

bool mentions_main(std::string_view source) {
    constexpr std::string_view blanks = " \t\n";
    constexpr std::string_view name = "main";
    for (std::size_t at = source.find(name, 1); at != std::string_view::npos;
         at = source.find(name, at + 1)) {
        const std::size_t next = source.find_first_not_of(blanks, at + name.size());
        if (blanks.find(source[at - 1]) != std::string_view::npos && next < source.size() &&
            source[next] == '(') {
            return true;
        }
    }
    return false;
}

} // namespace

hlsl::EffectData with_implied_technique(hlsl::EffectData effect) {
    if (!effect.techniques.empty() || !mentions_main(effect.source)) {
        return effect;
    }
    const bool is_modern = lower_case(effect.source).find("sv_target") != std::string::npos;
    return hlsl::recompile(
        effect, is_modern ? "technique11 Main { pass { SetPixelShader(CompileShader(ps_5_0, main())); } }"
                          : "technique Main { pass { PixelShader = compile ps_3_0 main(); } }");
}

} // namespace southpaw::render
