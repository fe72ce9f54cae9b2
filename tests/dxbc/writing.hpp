#pragma once

#include "core/dxbc/link.hpp"
#include "dxbc/blob.hpp"

#include <southpaw/hlsl/standalone.hpp>

#include <gmock/gmock.h>

namespace southpaw::test::dxbc {

/// The function `main`, as `southpaw fxc` writes it. Any fault or warning fails the test.
inline hlsl::StandaloneShader standalone(std::string_view profile, std::string_view text) {
    hlsl::StandaloneShader shader = hlsl::compile_standalone(
        {std::string(text), "test.hlsl"}, {.profile = std::string(profile)}, {.warnings_as_errors = true});
    EXPECT_EQ(faults(shader.code), "") << shader.listing;
    return shader;
}

/// The same, as a Device takes it.
inline Words for_device(std::string_view profile, std::string_view text) {
    Words code = hlsl::compile_shader({std::string(text), "test.hlsl"}, {.profile = std::string(profile)},
                                      {.forms = ShaderForms::dxbc})
                     .dxbc;
    EXPECT_EQ(faults(code), "") << text;
    return code;
}

/// The writer as the back end joins it to the reader. Any fault fails the test.
inline Words linked(Words writer, Words reader) {
    southpaw::dxbc::join(writer, reader);
    EXPECT_EQ(faults(writer) + faults(reader), "");
    EXPECT_EQ(linkage_faults(writer, reader), "");
    return writer;
}

/// Such as "TEXCOORD1 2.zw".
inline std::vector<std::string> places_of(const std::vector<Parameter>& signature) {
    std::vector<std::string> places;
    for (const Parameter& element : signature) {
        std::string& text = places.emplace_back(element.semantic());
        text += element.number == ~0U ? " " : ' ' + std::to_string(element.number) + '.';
        for (int i = 0; i < 4; ++i) {
            text.append(element.mask >> i & 1, "xyzw"[i]);
        }
    }
    return places;
}

} // namespace southpaw::test::dxbc
