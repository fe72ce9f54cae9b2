#pragma once

#include <filesystem>
#include <map>
#include <vector>

namespace southpaw {

/// Enough of a file to tell that it has been saved again. A missing file has one too.
struct FileStamp {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    static FileStamp of(const std::filesystem::path& file);

    bool operator==(const FileStamp&) const = default;
};

/// While it lives, notes each file that its thread gives to read_file, or fails to find with find_file. That
/// is how the files behind a resource are known for any reader, and for a reading that fails. Traces nest: an
/// outer one sees what the inner ones do.
class FileTrace {
public:
    /// Each as it was before it was first read, so that a change during the reading is not missed.
    using Files = std::map<std::filesystem::path, FileStamp>;

    FileTrace();
    ~FileTrace();
    FileTrace(const FileTrace&) = delete;
    FileTrace& operator=(const FileTrace&) = delete;

    const Files& files() const { return files_; }

    /// These do nothing if the thread has no trace.
    static void note(const std::filesystem::path& file);
    static void note(const Files& files);

private:
    FileTrace* outer_;
    Files files_;
};

/// Tells when the files of a trace are no longer as they were read. Each call asks the file system.
class FileWatch {
public:
    /// No files.
    FileWatch() = default;
    explicit FileWatch(FileTrace::Files files);

    const FileTrace::Files& files() const { return files_; }

    bool has_changed() const;
    /// Whether any has changed, and none since the call before: a file that is still being written is not yet
    /// worth reading. Call it a few times a second.
    bool poll();

private:
    FileTrace::Files files_;
    std::vector<FileStamp> last_seen_;
};

} // namespace southpaw
