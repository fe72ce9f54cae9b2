#include "app/resources/cache.hpp"

#include "core/misuse.hpp"
#include "core/platform.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::app {

namespace fs = std::filesystem;

namespace {

constexpr std::chrono::milliseconds finishing_per_update{4};
constexpr std::chrono::milliseconds between_watch_rounds{100};
/// Asking about thousands of files in one frame would show as a hitch.
constexpr std::size_t files_watched_per_update = 64;

std::string message_of(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "its loader threw something that is no std::exception";
    }
}

/// Adds the files that `step` reads to the reading, and its failure.
template <class Step>
void run_traced(Reading& reading, Step step) {
    const FileTrace trace;
    try {
        step();
    } catch (...) {
        reading.failure = std::current_exception();
    }
    reading.files.insert(trace.files().begin(), trace.files().end());
}

} // namespace

bool is_finished(const ResourceEntry& entry) {
    return entry.has_value() || !entry.reading || entry.cache == nullptr;
}

const ResourceSlot& wait_for(ResourceEntry& entry) {
    if (entry.cache != nullptr) {
        entry.cache->complete(entry);
    }
    FileTrace::note(entry.watch.files()); // Whatever is made from this is out of date when it is.
    if (entry.has_value()) {
        return *entry.slot;
    }
    if (entry.failure) {
        std::rethrow_exception(entry.failure);
    }
    misuse("{} was not loaded, because its Resources were destroyed first", printable(to_utf8(entry.file)));
}

ResourceCache::~ResourceCache() {
    for (const auto& [key, entry] : entries_) {
        entry->cache = nullptr;
    }
}

std::shared_ptr<ResourceEntry>
ResourceCache::request(const fs::path& file, std::unique_ptr<ResourceSlot> slot, bool in_background) {
    const fs::path key = platform::file_identity(file);
    const auto [first, last] = entries_.equal_range(key);
    auto found =
        std::find_if(first, last, [&](const auto& known) { return known.second->slot->is_like(*slot); });
    if (found == last) {
        found = entries_.emplace(key,
                                 std::make_shared<ResourceEntry>(ResourceEntry{this, file, std::move(slot)}));
    }

    ResourceEntry& entry = *found->second;
    entry.was_wanted = true;
    if (!entry.has_value() && !entry.reading) {
        start_reading(entry, in_background);
        if (in_background) {
            progress = progress.is_complete() ? LoadProgress() : progress;
            ++progress.total;
            entry.reading->counts_in_progress = true;
        }
    }
    return found->second;
}

void ResourceCache::complete(ResourceEntry& entry) {
    if (entry.is_finishing) {
        throw FileError(entry.file, "loads itself, directly or through other files");
    }
    // A resource that is being made from this one must not be given the content that is about to go.
    const bool is_nested = finishing_ > 0;
    if (is_nested && watching && is_reloadable(entry) && entry.watch.has_changed()) {
        start_reading(entry, false);
    }
    if (entry.reading && (is_nested || !entry.has_value())) {
        finish_reading(entry);
    }
}

void ResourceCache::start_reading(ResourceEntry& entry, bool in_background) {
    entry.reading = std::make_unique<Reading>();
    entry.reading->task.run = [&reading = *entry.reading, &slot = *entry.slot, &file = entry.file] {
        run_traced(reading, [&] {
            FileTrace::note(file); // A user's type may read it in a way of its own.
            reading.finish = slot.read(file);
        });
    };
    read_.push_back(&entry);
    if (in_background) {
        workers_.add(entry.reading->task);
    }
}

void ResourceCache::finish_reading(ResourceEntry& entry) {
    read_.erase(std::ranges::find(read_, &entry));
    Reading& reading = *entry.reading;
    workers_.complete(reading.task);
    const bool is_reload = entry.has_value();
    if (!reading.failure) {
        entry.is_finishing = true;
        ++finishing_;
        run_traced(reading, [&] { reading.finish(owner_); });
        --finishing_;
        entry.is_finishing = false;
    }

    progress.done += reading.counts_in_progress ? 1 : 0;
    entry.watch = FileWatch(std::move(reading.files));
    entry.failure = reading.failure;
    entry.reading.reset();
    if (is_reload && entry.failure) {
        device.log().error(
            fmt::format("{} stays as it was: {}", printable(to_utf8(entry.file)), message_of(entry.failure)));
    } else if (is_reload) {
        ++reloads;
    }
}

void ResourceCache::refuse_within_loader() const {
    if (finishing_ > 0) {
        misuse("a loader cannot update, or wait for, the Resources that run it");
    }
}

void ResourceCache::poll() {
    refuse_within_loader();
    finish_what_is_read();
    if (watching) {
        watch_some();
    }
}

void ResourceCache::finish_loading() {
    refuse_within_loader();
    while (!progress.is_complete()) {
        finish_reading(*read_.front());
    }
}

void ResourceCache::finish_what_is_read() {
    const Time::time_point end = Time::now() + finishing_per_update;
    do {
        const auto ready = std::ranges::find_if(
            read_, [](const ResourceEntry* entry) { return entry->reading->task.is_done.load(); });
        if (ready == read_.end()) {
            return;
        }
        finish_reading(**ready);
    } while (Time::now() < end);
}

void ResourceCache::release_unused() {
    for (auto place = entries_.begin(); place != entries_.end();) {
        ResourceEntry& entry = *place->second;
        const bool is_used = place->second.use_count() > 1 || entry.slot->use_count() > 1 || entry.reading;
        if (std::exchange(entry.was_wanted, is_used) || is_used) {
            ++place;
        } else {
            next_watched_ = next_watched_ == place ? std::next(place) : next_watched_;
            place = entries_.erase(place);
        }
    }
}

void ResourceCache::watch_some() {
    if (next_watched_ == entries_.end() && Time::now() >= next_round_) {
        next_watched_ = entries_.begin();
        next_round_ = Time::now() + between_watch_rounds;
    }
    for (std::size_t files = 0; files < files_watched_per_update && next_watched_ != entries_.end();) {
        ResourceEntry& entry = *(next_watched_++)->second;
        files += entry.watch.files().size();
        if (is_reloadable(entry) && entry.watch.poll()) {
            start_reading(entry, true);
        }
    }
}

void ResourceCache::reload_changed() {
    // A reload that is under way may have read the files before their last change.
    for (const bool look : {false, true}) {
        for (const auto& [key, entry] : entries_) {
            if (look && is_reloadable(*entry) && entry->watch.has_changed()) {
                start_reading(*entry, true);
            }
        }
        for (const auto& [key, entry] : entries_) {
            if (entry->has_value() && entry->reading && !entry->is_finishing) {
                finish_reading(*entry);
            }
        }
    }
}

std::vector<ReloadError> ResourceCache::errors() const {
    std::vector<ReloadError> found;
    for (const auto& [key, entry] : entries_) {
        if (entry->failure && entry->has_value()) {
            found.push_back({entry->file, message_of(entry->failure)});
        }
    }
    return found;
}

} // namespace southpaw::app
