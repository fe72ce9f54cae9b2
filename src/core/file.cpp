#include "core/file_access.hpp"
#include "core/file_finder.hpp"
#include "core/windows_1252.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/file_watch.hpp>

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <fstream>
#include <tuple>
#include <utility>

namespace southpaw {

namespace fs = std::filesystem;

namespace {

/// Tools for Windows write names in its code page, and accented letters in that are hardly ever valid UTF-8.
std::string name_as_utf8(std::string_view name) {
    if (utf8::is_valid(name.begin(), name.end())) {
        return std::string(name);
    }
    std::string converted;
    for (const unsigned char code : name) {
        utf8::unchecked::append(from_windows_1252(code), std::back_inserter(converted));
    }
    return converted;
}

std::string caseless_key(const fs::path& name) {
    return platform::without_case(name_as_utf8(to_utf8(name)));
}

} // namespace

Bytes read_file(const fs::path& file, std::size_t limit) {
    FileTrace::note(file);
    Bytes content;
    const std::error_code failure = patiently([&] {
        std::error_code error;
        std::ignore = fs::file_size(file, error); // It refuses folders, pipes and devices.
        if (error) {
            return error;
        }
        // The size is that of the open file, because another may take its name at any time.
        errno = 0;
        std::ifstream stream(file, std::ios::binary | std::ios::ate);
        const std::streamoff size = stream.tellg();
        if (size < 0) {
            return last_system_error();
        }
        if (std::cmp_greater(size, limit)) {
            throw FileError(file, fmt::format("is {} bytes long; the limit is {}", size, limit));
        }
        content.resize(static_cast<std::size_t>(size));
        stream.seekg(0).read(reinterpret_cast<char*>(content.data()), size);
        return stream ? std::error_code() : last_system_error();
    });
    if (failure) {
        throw FileError(file, "cannot be read: " + failure.message());
    }
    return content;
}

std::string_view as_text(std::span<const std::byte> content, const fs::path& file) {
    const std::string_view text(reinterpret_cast<const char*>(content.data()), content.size());
    if (text.find('\0') != std::string_view::npos) {
        throw FileError(file, "holds zero bytes, as UTF-16 and binary files do; save it as UTF-8");
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

std::optional<fs::path> find_file(const fs::path& folder, std::string_view name) {
    return FileFinder().find(folder, name);
}

std::optional<fs::path> FileFinder::find_entry(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }
    const auto [known, is_new] = listings_.try_emplace(folder);
    Listing& listing = known->second;
    if (is_new) {
        for (const fs::directory_entry& entry :
             fs::directory_iterator(folder.empty() ? "." : folder, error)) {
            const fs::path candidate = entry.path().filename();
            // Of names that differ only in case, the same one wins in any order of listing.
            fs::path& kept = listing.try_emplace(caseless_key(candidate), candidate).first->second;
            kept = std::min(kept, candidate);
        }
    }
    const auto found = listing.find(caseless_key(name));
    return found != listing.end() ? std::optional(folder / found->second) : std::nullopt;
}

std::optional<fs::path> FileFinder::find(const fs::path& folder, std::string_view name) {
    std::string portable = name_as_utf8(name);
    std::ranges::replace(portable, '\\', '/');
    // On Windows, each part that joins a path costs as much as the whole.
    constexpr std::ptrdiff_t most_folders = 128;
    if (std::ranges::count(portable, '/') > most_folders) {
        return std::nullopt;
    }
    const fs::path wanted = to_path(portable).lexically_normal();
#ifdef SOUTHPAW_FUZZING // Made-up names must not lead out of the fuzzer's folder.
    if (wanted.has_root_path() || std::ranges::count(wanted, "..") > 0) {
        return std::nullopt;
    }
#endif
    std::optional<fs::path> found = folder / wanted.root_path();
    for (const fs::path& part : wanted.relative_path()) {
        if (part == "..") {
            *found /= part;
            continue;
        }
        found = find_entry(*found, part);
        if (!found) {
            FileTrace::note(folder / wanted);
            return std::nullopt;
        }
    }
    std::error_code error;
    return fs::is_regular_file(*found, error) ? found : std::nullopt;
}

} // namespace southpaw
