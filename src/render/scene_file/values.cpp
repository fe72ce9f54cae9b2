#include "render/scene_file/values.hpp"

#include <fmt/core.h>

#include <charconv>

namespace southpaw::render {

Color color_of(const TomlValue& value) {
    if (value.kind() == TomlValue::Kind::string) {
        const auto text = value.as<std::string>();
        const char* end = text.data() + text.size();
        std::uint32_t bits = 0;
        if ((text.size() == 7 || text.size() == 9) && text[0] == '#' &&
            std::from_chars(text.data() + 1, end, bits, 16).ptr == end) {
            const std::uint32_t rgba = text.size() == 7 ? bits << 8 | 255 : bits;
            return Color::hex(static_cast<int>(rgba >> 8)).with_alpha(static_cast<float>(rgba & 255) / 255);
        }
    } else if (value.kind() == TomlValue::Kind::array) {
        if (const auto items = value.items(); items.size() == 3 || items.size() == 4) {
            const auto channel = [&](std::size_t i) {
                return i < items.size() ? items[i].within(0.0F, 1.0F) : 1;
            };
            return {channel(0), channel(1), channel(2), channel(3)};
        }
    }
    value.fail(R"(must be a colour, such as "#ff8000" or [1, 0.5, 0])");
}

Vec3 direction_of(const TomlValue& value) {
    const auto direction = value.as<Vec3>();
    if (direction == Vec3(0)) {
        value.fail("points nowhere: its numbers are all 0");
    }
    return direction;
}

float positive_of(const TomlValue& value) {
    const auto number = value.as<float>();
    if (number <= 0) {
        value.fail(fmt::format("is {}; it must be above 0", number));
    }
    return number;
}

std::span<const TomlValue> tables_in(const TomlValue& parent, std::string_view key) {
    const TomlValue* list = parent.find(key);
    if (list != nullptr && list->kind() == TomlValue::Kind::table) {
        list->fail(fmt::format("may come many times, so each is headed [[{}]]", key));
    }
    return list != nullptr ? list->items() : std::span<const TomlValue>();
}

void forbid(const TomlValue& table, std::initializer_list<std::string_view> keys,
            std::string_view complaint) {
    for (const std::string_view key : keys) {
        if (const TomlValue* value = table.find(key)) {
            value->fail(complaint);
        }
    }
}

void check_count(const TomlValue& table, std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit) {
        table.fail(fmt::format("takes the scene past the limit of {} {}", limit, things));
    }
}

} // namespace southpaw::render
