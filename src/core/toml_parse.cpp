#include "core/toml.hpp"

#include <southpaw/core/encoding.hpp>

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>

namespace southpaw {

namespace {

constexpr int max_toml_depth = 64;

/// toml++ limits the nesting of brackets, but recurses without limit over the tables of a dotted key. And
/// each value, which takes a few hundred bytes, follows one of these marks.
void check_marks(std::string_view text, const std::filesystem::path& file) {
    constexpr int most_dots = 4096;
    constexpr int most_marks = 1 << 20;
    int line = 1;
    int dots = 0;
    int marks = 0;
    for (const char c : text) {
        if (c == '\n') {
            ++line;
            dots = 0;
        } else if (c == '.' && ++dots > most_dots) {
            throw FileError(file, line, fmt::format("a line may have {} dots at most", most_dots));
        } else if ((c == '.' || c == ',' || c == '=' || c == '[') && ++marks > most_marks) {
            throw FileError(file, line,
                            fmt::format("the limit is {} dots, commas, '=' and '[' in all", most_marks));
        }
    }
}

/// The place of the last character of the string or comment that starts at `at`.
std::size_t end_of_passage(std::string_view text, std::size_t at) {
    const char mark = text[at];
    if (mark == '#') {
        return std::min(text.find('\n', at), text.size()) - 1;
    }
    const std::string quotes(text.substr(at, 3) == std::string(3, mark) ? 3 : 1, mark);
    for (at += quotes.size(); at < text.size() && !text.substr(at).starts_with(quotes);) {
        at += mark == '"' && text[at] == '\\' ? 2 : 1;
    }
    return quotes.size() == 1 ? at : std::min(text.find_first_not_of(mark, at), text.size()) - 1;
}

/// At each dot of a key and each `[[header]]`, toml++ searches a list of all the tables that such have made.
void check_keys(std::string_view text, const std::filesystem::path& file) {
    constexpr std::size_t most_key_dots = 1 << 17;
    constexpr std::size_t most_lists = 4096;
    std::set<std::string_view> lists;
    std::size_t key_dots = 0;
    std::size_t dots = 0; // Of what may be a key or a number.
    std::size_t line_start = 0;
    bool may_be_header = true;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'' || c == '#') {
            at = end_of_passage(text, at);
        } else if (c == '.') {
            ++dots;
        } else if (c == '=' || c == ',' || c == ']' || c == '\n') {
            const bool ends_header = c == ']' && may_be_header;
            key_dots += c == '=' || ends_header ? dots : 0;
            if (ends_header && text.substr(at).starts_with("]]")) {
                lists.insert(text.substr(line_start, at - line_start));
            }
            if (key_dots > most_key_dots || lists.size() > most_lists) {
                throw FileError(
                    file,
                    fmt::format("has more than the limit of {} dots in keys, or {} [[headers]] that differ",
                                most_key_dots, most_lists));
            }
            dots = 0;
            may_be_header = c == '\n';
            line_start = at + 1;
        }
    }
}

} // namespace

struct TomlValue::Converter {
    static void fill(TomlValue& value, const toml::node& node, int depth) {
        value.line_ = std::max(static_cast<int>(node.source().begin.line), 1);
        if (const auto* boolean = node.as_boolean()) {
            value.kind_ = Kind::boolean;
            value.scalar_ = boolean->get();
        } else if (const auto* integer = node.as_integer()) {
            value.kind_ = Kind::integer;
            value.scalar_ = integer->get();
        } else if (const auto* real = node.as_floating_point()) {
            value.kind_ = Kind::real;
            value.scalar_ = real->get();
        } else if (const auto* string = node.as_string()) {
            value.kind_ = Kind::string;
            value.scalar_ = string->get();
        } else if (const auto* array = node.as_array()) {
            fill_array(value, *array, depth);
        } else if (const auto* table = node.as_table()) {
            fill_table(value, *table, depth);
        } else {
            value.kind_ = Kind::date;
        }
    }

    static std::shared_ptr<const Parent> open(TomlValue& value, Kind kind, int depth) {
        if (depth == max_toml_depth) {
            throw FileError(value.file(), value.line_,
                            fmt::format("tables and arrays may be nested {} deep at most", max_toml_depth));
        }
        value.kind_ = kind;
        // Every table and array keeps the name of the way to it.
        constexpr std::size_t longest_name = 200;
        std::string name = value.name();
        return std::make_shared<Parent>(
            Parent{value.parent_->file, name.size() > longest_name ? "..." : std::move(name), kind});
    }

    static void fill_array(TomlValue& value, const toml::array& array, int depth) {
        TomlValue blank;
        blank.parent_ = open(value, Kind::array, depth);
        value.children_.assign(array.size(), blank);
        for (std::size_t i = 0; i < array.size(); ++i) {
            value.children_[i].index_ = i;
            fill(value.children_[i], array[i], depth + 1);
        }
    }

    static void fill_table(TomlValue& value, const toml::table& table, int depth) {
        TomlValue blank;
        blank.parent_ = open(value, Kind::table, depth);
        std::vector<std::pair<const toml::key*, const toml::node*>> by_key;
        for (const auto& [key, node] : table) {
            by_key.emplace_back(&key, &node);
        }
        std::vector<std::uint32_t> as_written(by_key.size());
        std::iota(as_written.begin(), as_written.end(), 0);
        std::ranges::sort(as_written, [&](std::uint32_t a, std::uint32_t b) {
            return by_key[a].first->source().begin < by_key[b].first->source().begin;
        });

        value.children_.assign(by_key.size(), blank);
        value.by_key_.resize(by_key.size());
        for (std::uint32_t i = 0; i < as_written.size(); ++i) {
            const auto [key, node] = by_key[as_written[i]];
            value.by_key_[as_written[i]] = i;
            value.children_[i].key_ = key->str();
            fill(value.children_[i], *node, depth + 1);
        }
    }
};

TomlValue TomlValue::read(const std::filesystem::path& file) {
    return parse(as_text(read_as_utf8(file, max_toml_size), file), file);
}

TomlValue TomlValue::parse(std::string_view text, const std::filesystem::path& file) {
    check_marks(text, file);
    check_keys(text, file);
    TomlValue top;
    top.parent_ = std::make_shared<Parent>(Parent{std::make_shared<std::filesystem::path>(file)});
    try {
        Converter::fill(top, toml::parse(text), 0);
    } catch (const toml::parse_error& error) {
        throw FileError(file, static_cast<int>(error.source().begin.line), error.description());
    }
    return top;
}

std::string toml_string(std::string_view text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

} // namespace southpaw
