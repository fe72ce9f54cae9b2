#include "core/file_finder.hpp"
#include "core/platform.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/file_watch.hpp>
#include <southpaw/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>
#include <thread>

namespace southpaw {

namespace fs = std::filesystem;

namespace {

std::error_code last_system_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_in_place(const fs::path& file, std::span<const std::byte> content) {
    errno = 0;
    std::ofstream stream(file, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(content.data()), static_cast<std::streamsize>(content.size()));
    stream.close();
    return stream ? std::error_code() : last_system_error();
}

/// Tries again for half a second if the step is refused only because another program has the file open.
template <class Step>
std::error_code patiently(Step step) {
    std::error_code error = step();
    for (int pause = 1; platform::locks_open_files && error == std::errc::permission_denied && pause < 512;
         pause *= 2) {
        std::this_thread::sleep_for(std::chrono::milliseconds(pause));
        error = step();
    }
    return error;
}

std::error_code write_and_rename(const fs::path& file, std::span<const std::byte> content) {
    std::error_code error;
    const fs::path target = platform::real_path(file, error); // A link stays a link.
    if (error) {
        return error;
    }
    const fs::path draft = target.parent_path() / fmt::format(".southpaw-{:08x}.tmp", std::random_device()());
    std::error_code ignored;
    error = write_in_place(draft, content);
    if (!error) {
        if (const fs::file_status older = fs::status(target, ignored); fs::is_regular_file(older)) {
            fs::permissions(draft, older.permissions(), ignored);
        }
        error = patiently([&] {
            fs::rename(draft, target, error);
            return error;
        });
    }
    if (error) {
        fs::remove(draft, ignored);
    }
    return error;
}

} // namespace

Bytes read_file(const fs::path& file, std::size_t limit) {
    FileTrace::note(file);
    Bytes content;
    const std::error_code failure = patiently([&] {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(file, error);
        if (error) {
            return error;
        }
        if (size > limit) {
            throw FileError(file, fmt::format("is {} bytes long; the limit is {}", size, limit));
        }
        content.resize(size);
        errno = 0;
        std::ifstream stream(file, std::ios::binary);
        stream.read(reinterpret_cast<char*>(content.data()), static_cast<std::streamsize>(size));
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

void write_file(const fs::path& file, std::span<const std::byte> content) {
    // A rename would replace a device or a pipe with a file.
    const std::error_code error =
        platform::is_stream(file) ? write_in_place(file, content) : write_and_rename(file, content);
    if (error) {
        throw FileError(file, "cannot be written: " + error.message());
    }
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
            fs::path& kept = listing.try_emplace(lower_case(to_utf8(candidate)), candidate).first->second;
            kept = std::min(kept, candidate);
        }
    }
    const auto found = listing.find(lower_case(to_utf8(name)));
    return found != listing.end() ? std::optional(folder / found->second) : std::nullopt;
}

std::optional<fs::path> FileFinder::find(const fs::path& folder, std::string_view name) {
    std::string portable(name);
    std::ranges::replace(portable, '\\', '/');
    const fs::path wanted = to_path(portable).lexically_normal();
#ifdef SOUTHPAW_FUZZING // Made-up names must not lead out of the fuzzer's folder.
    if (wanted.has_root_path() || std::ranges::count(wanted, "..") > 0) {
        return std::nullopt;
    }
#endif
    std::optional<fs::path> found = folder / wanted.root_path();
    for (const fs::path& part : wanted.relative_path()) {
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
