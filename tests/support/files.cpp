#include "support/files.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/file.hpp>

#include <fmt/core.h>

#include <random>

namespace southpaw::test {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
    std::random_device random;
    path_ = fs::temp_directory_path() / fmt::format("southpaw-test-{:08x}{:08x}", random(), random());
    fs::create_directories(path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempFolder::operator/(std::string_view utf8_name) const {
    return path_ / to_path(utf8_name).make_preferred();
}

fs::path TempFolder::write(std::string_view utf8_name, std::string_view content) const {
    fs::path file = *this / utf8_name;
    fs::create_directories(file.parent_path());
    write_file(file, std::as_bytes(std::span(content)));
    return file;
}

std::string content_of(const fs::path& file) {
    const Bytes bytes = read_file(file);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

fs::path source_folder() {
    // Under Wine it needs its drive, since programs are started on another.
    return fs::absolute(to_path(environment_variable("SOUTHPAW_SOURCE_DIR").value_or(SOUTHPAW_SOURCE_DIR)));
}

fs::path samples_folder() {
    return (source_folder() / "../shared/samples").lexically_normal();
}

} // namespace southpaw::test
