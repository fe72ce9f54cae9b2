#pragma once

#include <southpaw/render/effect.hpp>
#include <southpaw/render/font.hpp>
#include <southpaw/render/model.hpp>
#include <southpaw/render/texture_file.hpp>

#include <functional>

// How Resources reads each type.
namespace southpaw {

class Resources;

/// A handle whose copies share their content, and can all be given new content at once.
template <class T>
concept Replaceable = requires(const T& handle, T fresh) {
    handle.replace(std::move(fresh));
    { handle.use_count() } -> std::convertible_to<long>;
};

/// What loading a T gives: the engine's types as they are, and any other behind a pointer, whose target a
/// reload assigns to.
template <class T>
using Shared = std::conditional_t<Replaceable<T>, T, std::shared_ptr<T>>;

/// The second step of a load, which runs once, on the device's thread.
template <class T>
using Finish = std::function<T(Resources&)>;

namespace app {

struct NoOptions {
    bool operator==(const NoOptions&) const = default;
};

template <class T>
struct OptionsOf {
    using Type = NoOptions;
};
template <class T>
    requires requires { typename T::Options; }
struct OptionsOf<T> {
    using Type = typename T::Options;
};

template <class T, class... Leading>
concept LoadsWith = requires(Leading&... leading, const std::filesystem::path& file) {
    T::load(leading..., file);
} || requires(Leading&... leading, const std::filesystem::path& file, const T::Options& options) {
    T::load(leading..., file, options);
};

template <class T, class Options, class... Args>
T call_load(const Options& options, Args&... args) {
    if constexpr (std::is_same_v<Options, NoOptions>) {
        return T::load(args...);
    } else {
        return T::load(args..., options);
    }
}

} // namespace app

/// Serves a type that has one of these:
///
///     static T load(const path&);               // May run on a worker thread.
///     static T load(Device&, const path&);
///     static T load(Resources&, const path&);   // For one that loads others.
///
/// If it has a type `Options`, with `==`, `load` takes those last. Specialise this for a type that you cannot
/// change, or to split its work between the threads.
template <class T>
struct Loader {
    using Options = typename app::OptionsOf<T>::Type;

    /// The first step of a load, on any thread.
    static Finish<T> read(const std::filesystem::path& file, const Options& options) {
        if constexpr (app::LoadsWith<T, Resources>) {
            return [=](Resources& resources) { return app::call_load<T>(options, resources, file); };
        } else if constexpr (app::LoadsWith<T, Device>) {
            return [=](auto& resources) { return app::call_load<T>(options, resources.device(), file); };
        } else {
            return [value = std::make_shared<T>(app::call_load<T>(options, file))](Resources& /*resources*/) {
                return std::move(*value);
            };
        }
    }
};

template <>
struct Loader<Texture> {
    using Options = TextureFileOptions;
    static Finish<Texture> read(const std::filesystem::path& file, const Options& options);
};

template <>
struct Loader<Font> {
    using Options = FontOptions;
    static Finish<Font> read(const std::filesystem::path& file, const Options& options);
};

template <>
struct Loader<Model> {
    using Options = ModelOptions;
    static Finish<Model> read(const std::filesystem::path& file, const Options& options);
};

template <>
struct Loader<Effect> {
    using Options = hlsl::Options;
    static Finish<Effect> read(const std::filesystem::path& file, const Options& options);
    /// Stands in for `==`.
    static bool same(const Options& a, const Options& b);
};

template <class T>
using LoadOptions = typename Loader<T>::Options;

namespace app {

/// The part of a cache's entry that depends on the type.
class ResourceSlot {
public:
    ResourceSlot() = default;
    virtual ~ResourceSlot() = default;
    ResourceSlot(const ResourceSlot&) = delete;
    ResourceSlot& operator=(const ResourceSlot&) = delete;

    /// For any thread. What it returns makes or replaces the value.
    virtual Finish<void> read(const std::filesystem::path& file) = 0;
    /// Whether it is for the same type and options.
    virtual bool is_like(const ResourceSlot& other) const = 0;
    /// 0 while it has no value, and 1 if the program has no copy.
    virtual long use_count() const = 0;
};

template <class T>
class TypedSlot final : public ResourceSlot {
public:
    explicit TypedSlot(LoadOptions<T> options) : options_(std::move(options)) {}

    const Shared<T>& value() const { return *value_; }

    Finish<void> read(const std::filesystem::path& file) override {
        return [this, finish = Loader<T>::read(file, options_)](Resources& resources) {
            take(finish(resources));
        };
    }

    bool is_like(const ResourceSlot& other) const override {
        const auto* typed = dynamic_cast<const TypedSlot*>(&other);
        if constexpr (requires { Loader<T>::same(options_, options_); }) {
            return typed != nullptr && Loader<T>::same(options_, typed->options_);
        } else {
            return typed != nullptr && options_ == typed->options_;
        }
    }

    long use_count() const override { return value_ ? value_->use_count() : 0; }

private:
    void take(T fresh) {
        if constexpr (Replaceable<T>) {
            value_ ? value_->replace(std::move(fresh)) : void(value_.emplace(std::move(fresh)));
        } else if (value_) {
            **value_ = std::move(fresh);
        } else {
            value_ = std::make_shared<T>(std::move(fresh));
        }
    }

    const LoadOptions<T> options_;
    std::optional<Shared<T>> value_;
};

} // namespace app

} // namespace southpaw
