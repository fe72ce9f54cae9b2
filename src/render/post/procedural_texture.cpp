#include "render/post/procedural_texture.hpp"

#include "hlsl/recompile.hpp"
#include "render/post/screen_painter.hpp"
#include "render/post/target_texture.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace southpaw::render {

namespace {

/// The function takes a position from 0 to 1, and may take the size of a texel. Slices stand one under
/// another.
hlsl::EffectData compile_filler(const hlsl::EffectData& effect, std::string_view function,
                                const ImageDesc& desc) {
    const auto compile = [&](std::string_view more_arguments) {
        const std::string filler =
            fmt::format(R"(
            float4 SouthpawFill(float2 pixel : VPOS) : COLOR {{
                const float3 size = float3({0}, {1}, {2});
                float slice = floor((pixel.y + 0.5) / size.y);
                return {3}((float3(pixel.x, pixel.y - slice * size.y, slice) + 0.5) / size{4});
            }}
            technique SouthpawFiller {{ pass {{ PixelShader = compile ps_3_0 SouthpawFill(); }} }})",
                        desc.size.width, desc.size.height, desc.depth, function, more_arguments);
        return hlsl::recompile(effect, filler);
    };
    try {
        return compile(", 1 / size");
    } catch (const hlsl::CompileError&) {
        return compile("");
    }
}

Image fill_image(Device& device, const hlsl::EffectData& effect, const hlsl::Parameter& parameter,
                 const std::string& function) {
    constexpr Size usual_size{256, 256};
    const bool is_name =
        std::ranges::all_of(function, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
    ImageDesc desc = describe_procedural(effect, parameter, usual_size);
    if (!is_name) {
        throw Error("that is not the name of a function");
    }
    const Effect filler(device, compile_filler(effect, function, desc));
    filler.set_technique("SouthpawFiller");
    const RenderTarget slices(
        device, {{desc.size.width, desc.size.height * desc.depth}, 1, desc.format, Format::unknown});
    ScreenPainter(device).draw(slices, filler, 0);
    const Image drawn = slices.texture().read();
    return with_mips(Image(desc, {drawn.bytes().begin(), drawn.bytes().end()}));
}

} // namespace

Texture make_procedural_texture(Device& device, const hlsl::EffectData& effect,
                                const hlsl::Parameter& parameter) {
    const hlsl::Annotation* function = find_annotation(parameter.annotations, "Function");
    if (function == nullptr || function->text.empty()) {
        return {};
    }
    try {
        return {device, fill_image(device, effect, parameter, function->text), {.name = parameter.name}};
    } catch (const Error& error) {
        device.log().warning(printable(fmt::format("{}: the function '{}' cannot fill '{}': {}", effect.name,
                                                   function->text, parameter.name, error.what())));
        return {};
    }
}

} // namespace southpaw::render
