#include "core/misuse.hpp"
#include "core/toml.hpp"
#include "render/scene_file/values.hpp"

#include <southpaw/app/properties.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/log.hpp>

#include <algorithm>
#include <charconv>
#include <map>

namespace southpaw {

namespace {

/// How far a key leads into a file.
struct Walk {
    const TomlValue* value;        ///< The last that exists.
    std::string_view reached;      ///< The part of the key that names it.
    std::string_view with_missing; ///< That and the step that leads nowhere; empty if there is none.

    const TomlValue* found() const { return with_missing.empty() ? value : nullptr; }
};

/// Takes the step of `key` that starts at `start`, and sets `end` behind it. Null if it leads nowhere.
const TomlValue* take_step(const TomlValue& from, std::string_view key, std::size_t start, std::size_t& end) {
    if (key[start] == '[') {
        std::size_t index = 0;
        const auto [last, error] = std::from_chars(key.data() + start + 1, key.data() + key.size(), index);
        end = last - key.data() + 1;
        if (error != std::errc() || end > key.size() || *last != ']') {
            misuse("'{}' is not a key such as waves[2].count", printable(key));
        }
        return index < from.items().size() ? &from.items()[index] : nullptr;
    }
    start += start > 0 && key[start] == '.' ? 1 : 0;
    const auto next_end = [&](std::size_t after) {
        return std::min(key.find_first_of(".[", after), key.size());
    };
    // A quoted name may hold dots itself.
    for (end = next_end(start + 1);; end = next_end(end + 1)) {
        if (const TomlValue* entry = from.find(key.substr(start, end - start))) {
            return entry;
        }
        if (end == key.size()) {
            end = next_end(start + 1);
            return nullptr;
        }
    }
}

Walk walk(const TomlValue& top, std::string_view key) {
    const TomlValue* value = &top;
    for (std::size_t start = 0, end = 0; start < key.size(); start = end) {
        const TomlValue* next = take_step(*value, key, start, end);
        if (next == nullptr) {
            return {value, key.substr(0, start), key.substr(0, end)};
        }
        value = next;
    }
    return {value, key, {}};
}

[[noreturn]] void refuse_missing(const Walk& way) {
    std::string_view step = way.with_missing.substr(way.reached.size());
    step.remove_prefix(step.starts_with('.') ? 1 : 0);
    if (!step.starts_with('[')) {
        (*way.value)[step]; // Throws, with the names that are near.
    }
    way.value->fail(fmt::format("has {} items, and so no {}", way.value->items().size(), step));
}

template <class T>
T value_as(const TomlValue& value) {
    if constexpr (std::is_same_v<T, Color>) {
        return render::color_of(value);
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        const auto name = value.as<std::string>();
        const std::filesystem::path folder = value.file().parent_path();
        return find_file(folder, name).value_or(folder / to_path(name));
    } else {
        return value.as<T>();
    }
}

} // namespace

/// It remembers what the program asks, so that an edit which would make the program fail can be refused.
struct Properties::Content {
    struct Question {
        void (*check)(const TomlValue& value) = nullptr; ///< Throws for the wrong type.
        bool required = false;
        bool asks_for_presence = false;
        bool asks_for_members = false;
    };

    Question& question(std::string_view key) {
        const auto known = asked.find(key);
        return known != asked.end() ? known->second : asked[std::string(key)];
    }

    /// Whether the program looks before it takes the step of `key` that is missing, or any later one.
    bool expects_gap(std::string_view key, const Walk& way) const {
        const auto holder = asked.find(way.reached);
        bool looks = holder != asked.end() && holder->second.asks_for_members;
        for (std::size_t end = way.with_missing.size(); end <= key.size(); ++end) {
            const bool ends_step = end == key.size() || key[end] == '.' || key[end] == '[';
            const auto gap = ends_step ? asked.find(key.substr(0, end)) : asked.end();
            looks |= gap != asked.end() && (gap->second.asks_for_presence || gap->second.asks_for_members);
        }
        return looks;
    }

    /// Null if it is left out.
    const TomlValue* container(std::string_view key, void (*check)(const TomlValue& value)) {
        const TomlValue* value = walk(top, key).found();
        if (value != nullptr) {
            check(*value);
        }
        question(key).check = check;
        question(key).asks_for_members = true;
        return value;
    }

    TomlValue top;
    std::map<std::string, Question, std::less<>> asked;
};

Properties Properties::load(const std::filesystem::path& file) {
    return Properties(std::make_shared<Content>(Content{TomlValue::read(file)}));
}

template <class T>
std::optional<T> Properties::look_up(std::string_view key, bool required) const {
    const Walk way = walk(content_->top, key);
    if (way.found() == nullptr && required) {
        refuse_missing(way);
    }
    std::optional<T> result = way.found() != nullptr ? std::optional(value_as<T>(*way.value)) : std::nullopt;
    Content::Question& question = content_->question(key);
    question.check = [](const TomlValue& value) { value_as<T>(value); };
    question.required |= required;
    return result;
}

template std::optional<bool> Properties::look_up(std::string_view, bool) const;
template std::optional<int> Properties::look_up(std::string_view, bool) const;
template std::optional<std::int64_t> Properties::look_up(std::string_view, bool) const;
template std::optional<float> Properties::look_up(std::string_view, bool) const;
template std::optional<double> Properties::look_up(std::string_view, bool) const;
template std::optional<std::string> Properties::look_up(std::string_view, bool) const;
template std::optional<Vec2> Properties::look_up(std::string_view, bool) const;
template std::optional<Vec3> Properties::look_up(std::string_view, bool) const;
template std::optional<Vec4> Properties::look_up(std::string_view, bool) const;
template std::optional<Color> Properties::look_up(std::string_view, bool) const;
template std::optional<std::filesystem::path> Properties::look_up(std::string_view, bool) const;

bool Properties::has(std::string_view key) const {
    const bool is_there = walk(content_->top, key).found() != nullptr;
    content_->question(key).asks_for_presence = true;
    return is_there;
}

std::size_t Properties::count(std::string_view key) const {
    const TomlValue* array = content_->container(key, [](const TomlValue& value) { value.items(); });
    return array != nullptr ? array->items().size() : 0;
}

std::vector<std::string> Properties::keys(std::string_view key) const {
    std::vector<std::string> names;
    if (const TomlValue* table = content_->container(key, [](const TomlValue& value) { value.entries(); })) {
        std::ranges::transform(table->entries(), std::back_inserter(names), &TomlValue::key);
    }
    return names;
}

void Properties::replace(const Properties& fresh) const {
    for (const auto& [key, question] : content_->asked) {
        const Walk way = walk(fresh.content_->top, key);
        if (way.found() != nullptr && question.check != nullptr) {
            question.check(*way.value);
        } else if (way.found() == nullptr && question.required && !content_->expects_gap(key, way)) {
            refuse_missing(way);
        }
    }
    content_->top = fresh.content_->top;
}

} // namespace southpaw
