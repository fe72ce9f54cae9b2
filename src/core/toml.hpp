#pragma once

#include <southpaw/core/error.hpp>
#include <southpaw/core/vector.hpp>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace southpaw {

inline constexpr std::size_t max_toml_size = std::size_t{16} << 20;

/// A value of a TOML file, which knows where it stands. Whatever is wrong with it is thrown as a FileError
/// that reads "file:line: 'light[0].color' must be ...".
class TomlValue {
public:
    enum class Kind : std::uint8_t { boolean, integer, real, string, date, array, table };

    /// The file's top table.
    static TomlValue read(const std::filesystem::path& file);
    /// `file` names the text in errors.
    static TomlValue parse(std::string_view text, const std::filesystem::path& file);

    Kind kind() const { return kind_; }
    /// Its name in its table; empty in an array.
    const std::string& key() const { return key_; }
    int line() const { return line_; }
    const std::filesystem::path& file() const { return *parent_->file; }

    /// As bool, int, std::int64_t, float, double, std::string, Vec2, Vec3 or Vec4. A whole number serves as a
    /// real one, but not the reverse. Infinities and NaN are refused.
    template <class T>
    T as() const;
    /// As int, float or double, from `least` to `most`.
    template <class T>
    T within(T least, T most) const;
    /// The place in `names` of a string, in any letter case.
    std::size_t choice(std::span<const std::string_view> names) const;
    std::size_t choice(std::initializer_list<std::string_view> names) const {
        return choice(std::span(names));
    }

    /// Of an array.
    std::span<const TomlValue> items() const;
    /// Of a table, in the file's order.
    std::span<const TomlValue> entries() const;

    /// The entry of a table, or null. A dot in `key` is a letter like any other.
    const TomlValue* find(std::string_view key) const;
    /// An entry that must be there.
    const TomlValue& operator[](std::string_view key) const;
    /// An entry that may be left out.
    template <class T>
    T get(std::string_view key, T fallback) const {
        const TomlValue* value = find(key);
        return value != nullptr ? value->as<T>() : std::move(fallback);
    }
    /// Refuses a table's first entry that is not `known`, and names the nearest that is.
    void allow_only(std::span<const std::string_view> known) const;
    void allow_only(std::initializer_list<std::string_view> known) const { allow_only(std::span(known)); }

    /// Throws "file:line: 'name' `complaint`".
    [[noreturn]] void fail(std::string_view complaint) const;

private:
    /// What the values of one table or array share.
    struct Parent {
        std::shared_ptr<const std::filesystem::path> file;
        std::string name; ///< As errors give it.
        Kind kind = Kind::table;
    };
    struct Converter;

    TomlValue() = default;
    std::string name() const;
    void expect(Kind kind) const;

    Kind kind_ = Kind::table;
    int line_ = 1;
    std::size_t index_ = 0; ///< In its array.
    std::string key_;
    std::shared_ptr<const Parent> parent_;
    std::variant<bool, std::int64_t, double, std::string> scalar_;
    std::vector<TomlValue> children_;
    std::vector<std::uint32_t> by_key_; ///< A table's children, sorted for look-up.
};

/// The text as a TOML string, with its quotes.
std::string toml_string(std::string_view text);

} // namespace southpaw
