#include "hlsl/limits.hpp"

#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <algorithm>

namespace southpaw::hlsl {

EffectData load_effect(const std::filesystem::path& file, const Options& options) {
    const Bytes content = read_file(file, std::max(limits::source_bytes, limits::precompiled_bytes));
    if (!is_precompiled(content)) {
        return compile_effect({std::string(as_text(content, file)), file}, options);
    }
    if (!options.defines.empty()) {
        throw FileError(file, "is precompiled, so macros cannot change it; define them when it is compiled");
    }
    return load(content, file);
}

} // namespace southpaw::hlsl
