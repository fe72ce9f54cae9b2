#include <southpaw/core/file_watch.hpp>

#include <algorithm>
#include <utility>

namespace southpaw {

namespace fs = std::filesystem;

namespace {

/// The top of a chain of the thread's own stack variables. Nothing outlasts their scopes.
thread_local FileTrace* innermost_trace = nullptr;

} // namespace

FileTrace::FileTrace() : outer_(std::exchange(innermost_trace, this)) {}

FileTrace::~FileTrace() {
    innermost_trace = outer_;
}

void FileTrace::note(const fs::path& file) {
    if (innermost_trace != nullptr) {
        note(Files{{file, FileStamp::of(file)}});
    }
}

void FileTrace::note(const Files& files) {
    for (FileTrace* trace = innermost_trace; trace != nullptr; trace = trace->outer_) {
        trace->files_.insert(files.begin(), files.end());
    }
}

FileWatch::FileWatch(FileTrace::Files files) : files_(std::move(files)) {
    for (const auto& [file, stamp] : files_) {
        last_seen_.push_back(stamp);
    }
}

bool FileWatch::has_changed() const {
    return std::ranges::any_of(files_,
                               [](const auto& file) { return FileStamp::of(file.first) != file.second; });
}

bool FileWatch::poll() {
    bool changed = false;
    bool settled = true;
    auto seen = last_seen_.begin();
    for (const auto& [file, when_read] : files_) {
        const FileStamp now = FileStamp::of(file);
        changed |= now != when_read;
        settled &= now == std::exchange(*seen++, now);
    }
    return changed && settled;
}

} // namespace southpaw
