#include "files.hpp"

#include "dice.hpp"
#include "scenes.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/render/shapes.hpp>

#include <fmt/core.h>
#include <jpeglib.h> // Needs <cstdio>.

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace southpaw::bench {

namespace fs = std::filesystem;

namespace {

/// Waves of many lengths under a little grain, which compress about as a photograph does.
Image photograph(int pixels) {
    const int height = std::max(static_cast<int>(std::sqrt(pixels / 1.6)), 1);
    Image image({std::max(pixels / height, 1), height}, Color::white());
    Dice dice;
    const auto waves = [&](int length) {
        std::vector<Vec3> levels(length, Vec3(0));
        for (int octave = 0; octave < 9; ++octave) {
            const float period = std::ldexp(dice.between(4, 6), octave);
            const Vec3 strength =
                Vec3(dice.between(0.7F, 1), 1, dice.between(0.5F, 1)) * std::sqrt(period) / 250.0F;
            for (int at = 0; at < length; ++at) {
                levels[at] += strength * std::sin(2 * pi * static_cast<float>(at) / period);
            }
        }
        return levels;
    };
    const std::vector<Vec3> across = waves(image.size().width + height);
    const std::vector<Vec3> down = waves(image.size().width + height);
    Rgba8* pixel = image.pixels().data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < image.size().width; ++x) {
            const Vec3 level = across[x + y / 3] + down[y + x / 2] + dice.between(0.49F, 0.51F);
            *pixel++ = Color{level.x, level.y, level.z};
        }
    }
    return image;
}

} // namespace

fs::path write_png(const fs::path& folder, int pixels) {
    save_png(photograph(pixels), folder / "photograph.png");
    return folder / "photograph.png";
}

fs::path write_jpeg(const fs::path& folder, int pixels) {
    Image image = photograph(pixels);
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    unsigned char* content = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&jpeg, &content, &length);
    jpeg.in_color_space = JCS_EXT_RGBA;
    jpeg.input_components = sizeof(Rgba8);
    jpeg.image_width = image.size().width;
    jpeg.image_height = image.size().height;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 90, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < image.size().height; ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    const std::unique_ptr<unsigned char, void (*)(void*)> owned(content, std::free);
    write_file(folder / "photograph.jpg", std::as_bytes(std::span(content, length)));
    return folder / "photograph.jpg";
}

/// The glyphs share one small page, so that the time is the descriptor's.
fs::path write_font(const fs::path& folder, int glyphs) {
    FontData font = speckled_font(0);
    const std::vector<Glyph> latin = font.glyphs;
    while (std::ssize(font.glyphs) < glyphs) {
        Glyph glyph = latin[1 + font.glyphs.size() % (latin.size() - 1)];
        glyph.code = static_cast<char32_t>(0x20000 + font.glyphs.size());
        font.glyphs.push_back(glyph);
    }
    save_font(font, folder / "font.fnt");
    return folder / "font.fnt";
}

fs::path write_model(const fs::path& folder, int triangles) {
    const MeshData mesh = shapes::sphere(1, std::max(static_cast<int>(std::sqrt(triangles)), 3));
    std::string text;
    for (std::size_t at = 0, last = std::ranges::max(mesh.indices); at <= last; ++at) {
        const Vec3 place = mesh.positions[at];
        text += fmt::format("v {0:.6f} {1:.6f} {2:.6f}\nvn {0:.4f} {1:.4f} {2:.4f}\nvt {3:.5f} {4:.5f}\n",
                            place.x, place.y, place.z, mesh.texcoords[at].x, mesh.texcoords[at].y);
    }
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
        text += fmt::format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", mesh.indices[at] + 1,
                            mesh.indices[at + 1] + 1, mesh.indices[at + 2] + 1);
    }
    write_file(folder / "model.obj", std::as_bytes(std::span(text)));
    return folder / "model.obj";
}

FileScene::FileScene(int count, FileWriter write) {
    do {
        own_folder_ =
            fs::temp_directory_path() / fmt::format("southpaw-bench-{:08x}", std::random_device()());
    } while (!fs::create_directory(own_folder_));
    file_ = write(own_folder_, count);
}

FileScene::~FileScene() {
    if (!own_folder_.empty()) {
        std::error_code ignored;
        fs::remove_all(own_folder_, ignored);
    }
}

FileSort FileScene::sort() const {
    const std::string ending = lower_case(to_utf8(file_.extension()));
    if (ending == ".fnt" || ending == ".fx") {
        return ending == ".fnt" ? FileSort::font : FileSort::effect;
    }
    return is_image(read_file(file_)) ? FileSort::image : FileSort::model;
}

} // namespace southpaw::bench
