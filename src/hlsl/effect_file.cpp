#include "hlsl/limits.hpp"
#include "hlsl/recompile.hpp"
#include "hlsl/shader_code.hpp"

#include <southpaw/core/encoding.hpp>
#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <algorithm>

namespace southpaw::hlsl {

EffectData load_effect(const std::filesystem::path& file, const Options& options) {
    const Bytes content = read_as_utf8(file, std::max(limits::source_bytes, limits::precompiled_bytes));
    if (!is_precompiled(content)) {
        return compile_effect({std::string(as_text(content, file)), file}, options);
    }
    if (!options.defines.empty()) {
        throw FileError(file, "is precompiled, so macros cannot change it; define them when it is compiled");
    }
    EffectData effect = decode_effect(content, file);
    const ShaderForms held = effect.shaders.empty() ? ShaderForms::both : forms_of(effect.shaders[0].code);
    if (held == ShaderForms::both || held == options.forms) {
        return effect;
    }
    EffectData made = recompile(effect, "", options.forms);
    // The stored refusals have the lines of the original file.
    for (std::size_t i = 0; i < std::min(made.techniques.size(), effect.techniques.size()); ++i) {
        if (!made.techniques[i].refusal.empty() && !effect.techniques[i].refusal.empty()) {
            made.techniques[i].refusal = effect.techniques[i].refusal;
        }
    }
    return made;
}

} // namespace southpaw::hlsl
