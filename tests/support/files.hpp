#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace southpaw::test {

/// A fresh folder that is removed with everything in it.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view utf8_name) const;

    /// Makes the file, and the folders on the way to it, and returns its path.
    std::filesystem::path write(std::string_view utf8_name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

/// All of a file, byte for byte.
std::string content_of(const std::filesystem::path& file);

/// The root of the source tree: `SOUTHPAW_SOURCE_DIR` if that is set, for tests run on another machine.
std::filesystem::path source_folder();

/// Other people's textures, fonts and models, kept beside the source tree. It may not exist.
std::filesystem::path samples_folder();

} // namespace southpaw::test

#define SKIP_WITHOUT_SAMPLES()                                                                               \
    if (!std::filesystem::exists(southpaw::test::samples_folder()))                                          \
    GTEST_SKIP() << "there is no " << southpaw::test::samples_folder()
