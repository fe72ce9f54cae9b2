#pragma once

#include <southpaw/app/properties.hpp>
#include <southpaw/app/resources_loader.hpp>

namespace southpaw {

namespace app {

class ResourceCache;
struct ResourceEntry;

bool is_finished(const ResourceEntry& entry);
/// Finishes its loading if need be. Throws what that did.
const ResourceSlot& wait_for(ResourceEntry& entry);

} // namespace app

/// A load that may still be under way. It keeps its resource in the cache.
template <class T>
class Pending {
public:
    /// Whether `get` would return, or throw, at once. Resources::update moves loads on.
    bool is_ready() const { return app::is_finished(*entry_); }
    /// Waits if it must. Throws the load's error.
    Shared<T> get() const { return static_cast<const app::TypedSlot<T>&>(app::wait_for(*entry_)).value(); }

private:
    friend Resources;

    explicit Pending(std::shared_ptr<app::ResourceEntry> entry) : entry_(std::move(entry)) {}

    std::shared_ptr<app::ResourceEntry> entry_;
};

/// Counts the background loads since there were last none under way. One that failed is done too.
struct LoadProgress {
    int done = 0;
    int total = 0;

    bool is_complete() const { return done == total; }
    float fraction() const { return total == 0 ? 1 : static_cast<float>(done) / static_cast<float>(total); }
};

/// Why a resource still has the content that it had before its files were last changed.
struct ReloadError {
    std::filesystem::path file; ///< The resource's own, which need not be the one at fault.
    std::string message;

    bool operator==(const ReloadError&) const = default;
};

/// Loads files once, shares them, and reloads them in place when they change. It belongs to its device's
/// thread. What it has given out may outlive it.
class Resources {
public:
    explicit Resources(Device& device);
    ~Resources();
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;

    Device& device();

    /// A Texture, Font, Model, Effect or Properties, or any type that Loader serves. The same file with the
    /// same options gives the same resource, however it is named. Throws FileError, or hlsl::CompileError.
    template <class T>
    Shared<T> load(const std::filesystem::path& file, const LoadOptions<T>& options = {}) {
        return Pending<T>(request(file, std::make_unique<app::TypedSlot<T>>(options), false)).get();
    }

    /// The same, read by a worker thread. Throws FileError at once if there is no such file.
    template <class T>
    [[nodiscard]] Pending<T> load_async(const std::filesystem::path& file,
                                        const LoadOptions<T>& options = {}) {
        return Pending<T>(request(file, std::make_unique<app::TypedSlot<T>>(options), true));
    }
    LoadProgress progress() const;
    /// Waits until `progress` is complete. A load that failed still throws only from `get`.
    void finish_loading();

    /// Names are looked for in the working folder, and then in these in the order of the calls.
    void add_folder(const std::filesystem::path& folder);
    /// The name may use backslashes and any letter case. Throws FileError, which lists the folders.
    std::filesystem::path locate(const std::filesystem::path& file) const;

    /// Call it between frames. It spends a few milliseconds at most on finishing what the workers have read,
    /// unless one resource takes longer; lets go of what has been unused since the call before; and looks for
    /// changed files.
    void update();
    /// The same without letting go of anything, for while the program draws no frames.
    void poll();
    /// Whether `update` looks for changed files, as it does at first.
    void set_watching(bool watching);
    /// Looks at every file now, and waits for the reloads.
    void reload_changed();

    /// How many reloads have succeeded, for a program that derives something from its resources.
    std::uint64_t reloads() const;
    /// Each lasts until its files are mended, and has gone to the device's log.
    std::vector<ReloadError> errors() const;
    /// How many resources are held.
    std::size_t size() const;

private:
    std::shared_ptr<app::ResourceEntry> request(const std::filesystem::path& file,
                                                std::unique_ptr<app::ResourceSlot> slot, bool in_background);

    std::vector<std::filesystem::path> folders_;
    std::unique_ptr<app::ResourceCache> cache_;
};

} // namespace southpaw
