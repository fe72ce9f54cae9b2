#pragma once

#include <cstdint>
#include <filesystem>

namespace southpaw::bench {

enum class FileSort : std::uint8_t { image, font, model, effect };

/// Writes a file of about `count` pixels, glyphs or triangles into the folder, and returns it.
using FileWriter = std::filesystem::path (*)(const std::filesystem::path& folder, int count);

std::filesystem::path write_png(const std::filesystem::path& folder, int pixels);
std::filesystem::path write_jpeg(const std::filesystem::path& folder, int pixels);
std::filesystem::path write_font(const std::filesystem::path& folder, int glyphs);
std::filesystem::path write_model(const std::filesystem::path& folder, int triangles);

/// A file that is loaded once for each "frame": an image into main memory, anything else ready to draw.
class FileScene {
public:
    /// One of the user's, known by its ending.
    explicit FileScene(std::filesystem::path file) : file_(std::move(file)) {}
    /// One that lies in a temporary folder for as long as this exists.
    FileScene(int count, FileWriter write);
    ~FileScene();
    FileScene(const FileScene&) = delete;
    FileScene& operator=(const FileScene&) = delete;

    const std::filesystem::path& file() const { return file_; }
    FileSort sort() const;

private:
    std::filesystem::path own_folder_;
    std::filesystem::path file_;
};

} // namespace southpaw::bench
