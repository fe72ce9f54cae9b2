#include "core/file_access.hpp"
#include "core/held_interrupts.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/core/file_set.hpp>

#include <fmt/core.h>

#include <fstream>
#include <list>
#include <random>

namespace southpaw {

namespace fs = std::filesystem;

namespace {

void check_written(const fs::path& file, std::error_code error) {
    if (error) {
        throw FileError(file, "cannot be written: " + error.message());
    }
}

std::error_code write_in_place(const fs::path& file, std::span<const std::byte> content) {
    errno = 0;
    std::ofstream stream(file, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(content.data()), static_cast<std::streamsize>(content.size()));
    stream.close();
    return stream ? std::error_code() : last_system_error();
}

/// A file under a passing name, beside the one that it is to become. Unless it does, it is removed.
class Draft {
public:
    explicit Draft(const OutputFile& file) : file_(file) {
        std::error_code error;
        target_ = platform::real_path(file.name, error); // A link stays a link.
        check_written(file.name, error);
        if (fs::is_directory(target_, error)) {
            check_written(file.name, std::make_error_code(std::errc::is_a_directory));
        }
        path_ = target_.parent_path() / fmt::format(".southpaw-{:08x}.tmp", std::random_device()());
    }

    ~Draft() {
        if (std::error_code ignored; !path_.empty()) {
            // Windows does not remove a file that is read-only.
            fs::permissions(path_, fs::perms::owner_write, fs::perm_options::add, ignored);
            fs::remove(path_, ignored);
        }
    }

    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    void write() const {
        stop_if_interrupted();
        check_written(file_.name, write_in_place(path_, file_.content));
        std::error_code ignored;
        if (const fs::file_status older = fs::status(target_, ignored); fs::is_regular_file(older)) {
            fs::permissions(path_, older.permissions(), ignored);
        }
        stop_if_interrupted();
    }

    void publish() {
        check_written(file_.name, patiently([&] {
                          std::error_code error;
                          fs::rename(path_, target_, error);
                          return error;
                      }));
        path_.clear();
    }

private:
    void stop_if_interrupted() const {
        if (HeldInterrupts::is_waiting()) {
            throw FileError(file_.name, "is not written, because the program was interrupted");
        }
    }

    const OutputFile& file_;
    fs::path target_;
    fs::path path_;
};

} // namespace

void write_files(std::span<const OutputFile> files) {
    std::vector<const OutputFile*> plain;
    for (const OutputFile& file : files) {
        if (platform::is_stream(file.name)) { // A rename would replace a device or a pipe with a file.
            check_written(file.name, write_in_place(file.name, file.content));
        } else {
            plain.push_back(&file);
        }
    }
    const HeldInterrupts until_no_draft_is_left;
    std::list<Draft> drafts;
    for (const OutputFile* file : plain) {
        drafts.emplace_back(*file).write();
    }
    for (Draft& draft : drafts) {
        draft.publish();
    }
}

void write_file(const fs::path& file, std::span<const std::byte> content) {
    const OutputFile only{file, content};
    write_files({&only, 1});
}

} // namespace southpaw
