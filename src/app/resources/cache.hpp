#pragma once

#include "app/resources/workers.hpp"

#include <southpaw/app/resources.hpp>
#include <southpaw/core/file_watch.hpp>

#include <chrono>

namespace southpaw::app {

/// One loading or reloading of an entry.
struct Reading {
    Task task;
    bool counts_in_progress = false;
    // The task's results.
    Finish<void> finish;
    std::exception_ptr failure;
    FileTrace::Files files;
};

/// A file, as one type with one set of options.
struct ResourceEntry {
    ResourceCache* cache = nullptr; ///< Null once it has gone.
    std::filesystem::path file;
    std::unique_ptr<ResourceSlot> slot;
    std::unique_ptr<Reading> reading;
    bool is_finishing = false;
    bool was_wanted = true;     ///< Since the update before.
    FileWatch watch;            ///< Of the latest reading, whether or not it succeeded.
    std::exception_ptr failure; ///< Of the same.

    bool has_value() const { return slot->use_count() > 0; }
};

/// The entries behind Resources, and their way through the workers.
class ResourceCache {
public:
    ResourceCache(Resources& owner, Device& on) : device(on.borrow()), owner_(owner) {}
    ~ResourceCache();
    ResourceCache(const ResourceCache&) = delete;
    ResourceCache& operator=(const ResourceCache&) = delete;

    /// The entry for that file and slot, with a reading if it needs one.
    std::shared_ptr<ResourceEntry> request(const std::filesystem::path& file,
                                           std::unique_ptr<ResourceSlot> slot, bool in_background);
    /// Brings an entry that the program waits for to an end.
    void complete(ResourceEntry& entry);

    void poll();
    void release_unused();
    void finish_loading();
    void reload_changed();

    std::vector<ReloadError> errors() const;
    std::size_t size() const { return entries_.size(); }

    Device device;
    bool watching = true;
    LoadProgress progress;
    std::uint64_t reloads = 0;

private:
    using Entries = std::multimap<std::filesystem::path, std::shared_ptr<ResourceEntry>>;
    using Time = std::chrono::steady_clock;

    static bool is_reloadable(const ResourceEntry& entry) { return entry.has_value() && !entry.reading; }

    void start_reading(ResourceEntry& entry, bool in_background);
    void finish_reading(ResourceEntry& entry);
    void refuse_within_loader() const;
    void finish_what_is_read();
    void watch_some();

    Resources& owner_;
    Entries entries_;                 ///< By canonical path.
    std::deque<ResourceEntry*> read_; ///< Those that have a reading, the oldest first.
    int finishing_ = 0;               ///< Above 0 while a user's type may be loading others.
    Entries::iterator next_watched_ = entries_.end();
    Time::time_point next_round_;
    Workers workers_; ///< Last, so that they stop before their tasks go.
};

} // namespace southpaw::app
