#pragma once

#include <southpaw/render/effect.hpp>

namespace southpaw::render {

/// Compiles one of the files of shaders/, which the build has embedded.
inline Effect built_in_effect(Device& device, const char* text, const char* name) {
    return {device, hlsl::compile_effect({text, name}, {.warnings_as_errors = true})};
}

} // namespace southpaw::render
