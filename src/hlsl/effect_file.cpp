#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/hlsl/precompiled.hpp>

namespace southpaw::hlsl {

EffectData load_effect(const std::filesystem::path& file, const Options& options) {
    const Bytes content = read_file(file);
    if (!is_precompiled(content)) {
        return compile_effect(Source::load(file), options);
    }
    if (!options.defines.empty()) {
        throw FileError(file, "is precompiled, so macros cannot change it; define them when it is compiled");
    }
    return load(content, file);
}

} // namespace southpaw::hlsl
