#include "app/resources/cache.hpp"

#include <fmt/core.h>

namespace southpaw {

namespace fs = std::filesystem;

Resources::Resources(Device& device) : cache_(std::make_unique<app::ResourceCache>(*this, device)) {}

Resources::~Resources() = default;

Device& Resources::device() {
    return cache_->device;
}

LoadProgress Resources::progress() const {
    return cache_->progress;
}

void Resources::add_folder(const fs::path& folder) {
    folders_.push_back(folder.empty() ? fs::current_path() : fs::absolute(folder));
}

fs::path Resources::locate(const fs::path& file) const {
    const std::string name = to_utf8(file);
    if (const std::optional<fs::path> found = find_file({}, name)) {
        return fs::absolute(*found); // It is read again later, when the working folder may be another.
    }
    if (file.is_absolute()) {
        throw FileError(file, "cannot be read: there is no such file");
    }
    std::string tried = fmt::format("'{}'", to_utf8(fs::current_path()));
    for (const fs::path& folder : folders_) {
        if (const std::optional<fs::path> found = find_file(folder, name)) {
            return *found;
        }
        tried += fmt::format(" or '{}'", to_utf8(folder));
    }
    throw FileError(file, "cannot be read: there is no such file in " + tried);
}

std::shared_ptr<app::ResourceEntry>
Resources::request(const fs::path& file, std::unique_ptr<app::ResourceSlot> slot, bool in_background) {
    return cache_->request(locate(file), std::move(slot), in_background);
}

void Resources::update() {
    cache_->poll();
    cache_->release_unused();
}

void Resources::poll() {
    cache_->poll();
}

void Resources::finish_loading() {
    cache_->finish_loading();
}

void Resources::set_watching(bool watching) {
    cache_->watching = watching;
}

void Resources::reload_changed() {
    cache_->reload_changed();
}

std::uint64_t Resources::reloads() const {
    return cache_->reloads;
}

std::vector<ReloadError> Resources::errors() const {
    return cache_->errors();
}

std::size_t Resources::size() const {
    return cache_->size();
}

} // namespace southpaw
