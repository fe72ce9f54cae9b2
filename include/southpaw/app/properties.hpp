#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/vector.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace southpaw {

/// The values of a TOML file. Copies share them, and belong to one thread at a time.
///
/// A key is a path such as "player.speed" or "waves[2].count". A value that is missing, or not of the type
/// that is asked for, throws a FileError with its line.
class Properties {
public:
    /// Throws FileError.
    static Properties load(const std::filesystem::path& file);

    /// As bool, int, std::int64_t, float, double, std::string, Vec2, Vec3, Vec4, Color or path. A Color is
    /// "#rrggbb", "#rrggbbaa", or 3 or 4 numbers from 0 to 1. A path counts from the file's folder.
    template <class T>
    T get(std::string_view key) const {
        return *look_up<T>(key, true);
    }
    /// For a value that may be left out. One of another type is still an error.
    template <class T>
    T get(std::string_view key, T fallback) const {
        return look_up<T>(key, false).value_or(std::move(fallback));
    }
    std::string get(std::string_view key, const char* fallback) const {
        return get<std::string>(key, fallback);
    }
    /// The items of an array; none if it is left out.
    template <class T>
    std::vector<T> list(std::string_view key) const {
        std::vector<T> items;
        for (std::size_t i = 0, end = count(key); i < end; ++i) {
            items.push_back(get<T>(std::string(key) + '[' + std::to_string(i) + ']'));
        }
        return items;
    }

    bool has(std::string_view key) const;
    /// The length of an array; 0 if it is left out.
    std::size_t count(std::string_view key) const;
    /// The names in a table, in the file's order; none if it is left out. "" is the whole file.
    std::vector<std::string> keys(std::string_view key = {}) const;

    /// For reloading: this and all its copies take the values of `fresh`. If a look-up that has worked would
    /// then fail, its error is thrown now, and nothing changes.
    void replace(const Properties& fresh) const;
    /// How many copies there are.
    long use_count() const { return content_.use_count(); }

private:
    struct Content;

    explicit Properties(std::shared_ptr<Content> content) : content_(std::move(content)) {}

    template <class T>
    std::optional<T> look_up(std::string_view key, bool required) const;

    std::shared_ptr<Content> content_;
};

} // namespace southpaw
