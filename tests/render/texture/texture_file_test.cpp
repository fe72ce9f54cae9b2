#include "support/files.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/assets/image_edit.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/texture_file.hpp>

namespace southpaw::test {
namespace {

class TextureFile : public GpuTest {
protected:
    /// The first face or slice, as the GPU reads it.
    Image sampled(const Texture& texture) {
        const ImageDesc& desc = texture.desc();
        const auto [type, place] = desc.kind == ImageKind::cube
                                       ? std::pair("TextureCube", "float3(1, 1 - 2 * uv.yx)")
                                   : desc.kind == ImageKind::volume ? std::pair("Texture3D", "float3(uv, 0)")
                                   : desc.layers > 1 ? std::pair("Texture2DArray", "float3(uv, 0)")
                                                     : std::pair("Texture2D", "uv");
        const bool is_grey = format_info(desc.format).channels == 1;
        use_pixel_shader(std::string(type) +
                         " t; SamplerState s; float4 main(float2 uv : TEXCOORD0) : SV_Target {" +
                         "return t.SampleLevel(s, " + place + ", 0)" + (is_grey ? ".rrra; }" : "; }"));
        const RenderTarget copy(device, {.size = desc.size});
        context.set_target(copy);
        context.set_texture(ShaderStage::pixel, 0, texture);
        context.set_sampler(ShaderStage::pixel, 0, SamplerState::of(Filter::point, AddressMode::clamp));
        cover();
        return copy.texture().read();
    }

    Rgba8 drawn_over_blue(const Texture& texture) {
        context.clear(Color{0, 0, 1});
        Canvas(device, target).sprite(texture, {0, 0});
        return picture().at(0, 0);
    }
};

TEST_F(TextureFile, RandomBlocksDecodeAsTheGpuDecodesThem) {
    std::mt19937 random(8);
    for (const Format format : {Format::bc1, Format::bc2, Format::bc3, Format::bc4, Format::bc5, Format::bc6h,
                                Format::bc6h_signed, Format::bc7}) {
        Image image({.size = {382, 381}, .format = format});
        std::ranges::generate(image.bytes(), [&] { return static_cast<std::byte>(random()); });
        for (std::size_t at = 0; format == Format::bc7 && at < image.bytes().size(); at += 16) {
            image.bytes()[at] = (image.bytes()[at] | std::byte{1}) << random() % 8; // Every mode as often.
        }
        // The older formats leave the rounding to the GPU.
        const int tolerance = format == Format::bc7 ? 0 : format >= Format::bc6h ? 1 : 8;
        EXPECT_TRUE(matches(to_rgba8(image), sampled(Texture(device, image)), tolerance))
            << format_info(format).name;
    }
}

TEST_F(TextureFile, EverySampleIsDrawnAsExpected) {
    SKIP_WITHOUT_SAMPLES();
    const std::filesystem::path folder = samples_folder() / "textures";
    int compressed = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            const Texture texture = load_texture(device, entry);
            const std::filesystem::path expected = (folder / "expected" / entry.path().filename()) += ".png";
            const bool has_blocks = format_info(texture.desc().format).compressed();
            compressed += has_blocks ? 1 : 0;
            EXPECT_TRUE(matches(sampled(texture),
                                to_rgba8(load_image(exists(expected) ? expected : entry.path())),
                                has_blocks ? 8 : 1))
                << entry.path();
        }
    }
    EXPECT_GE(compressed, 10);
}

TEST_F(TextureFile, ComesFromMemoryOrAnyFolderWithAKeyAndMips) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("données/日本語/é.png", "");
    save_png(four_colors(), file);
    EXPECT_EQ(drawn_over_blue(load_texture(device, file)), red);
    const Texture keyed = decode_texture(device, read_file(file), {.mips = true, .color_key = red});
    EXPECT_EQ(drawn_over_blue(keyed), blue);
    EXPECT_EQ(image_part(keyed.read(), 1).at(0, 0), Rgba8(85, 170, 170, 191));
    EXPECT_ERROR(FileError, "logo: is empty", decode_texture(device, {}, {}, "logo"));
}

TEST_F(TextureFile, AnSrgbTagChangesNoPixel) {
    const TempFolder folder;
    const Rgba8 grey(128, 128, 128);
    save_png(Image(size, grey), folder / "plain.png");
    constexpr std::size_t after_header = 33;
    folder.write("tagged.png",
                 content_of(folder / "plain.png").insert(after_header, "\0\0\0\1sRGB\0\xAE\xCE\x1C\xE9", 13));
    EXPECT_EQ(drawn_over_blue(load_texture(device, folder / "plain.png")), grey);
    EXPECT_EQ(drawn_over_blue(load_texture(device, folder / "tagged.png")), grey);
}

} // namespace
} // namespace southpaw::test
