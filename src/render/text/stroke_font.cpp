#include "render/text/stroke_font.hpp"

#include "core/misuse.hpp"
#include "render/text/stroke_font_paths.hpp"

#include <southpaw/core/vector.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace southpaw::render {

namespace {

// In the units of the paths.
constexpr float line_units = 24;
constexpr float baseline_units = 18;
constexpr float pen_radius = 0.85F;
constexpr float side_bearing = 1.7F;
constexpr float space_units = 5.5F;
constexpr float digit_units = 8; ///< All digits are as wide, so that a changing number holds still.

constexpr int cells_per_row = 12;

struct Segment {
    Vec2 from;
    Vec2 to;

    float distance_to(Vec2 point) const {
        const Vec2 along = to - from;
        const float part =
            std::clamp(dot(point - from, along) / std::max(dot(along, along), 1e-9F), 0.0F, 1.0F);
        return length(from + along * part - point);
    }
};

std::vector<Segment> trace(std::string_view path) {
    std::vector<Segment> segments;
    std::optional<Vec2> pen;
    const auto move_to = [&](Vec2 point) {
        segments.push_back({pen.value_or(point), point});
        pen = point;
    };
    std::vector<float> n;
    const char* const end = path.data() + path.size();
    for (const char* next = path.data(); next != end;) {
        next = std::from_chars(next, end, n.emplace_back()).ptr;
        const char separator = next != end ? *next++ : ';';
        if (separator == ',') {
            continue;
        }
        if (n.size() == 2) {
            move_to({n[0], n[1]});
        } else {
            const int steps = static_cast<int>(std::abs(n[5] - n[4])) / 8 + 1;
            for (int step = 0; step <= steps; ++step) {
                const float angle =
                    radians(std::lerp(n[4], n[5], static_cast<float>(step) / static_cast<float>(steps)));
                move_to({n[0] + n[2] * std::cos(angle), n[1] + n[3] * std::sin(angle)});
            }
        }
        n.clear();
        pen = separator == ';' ? std::nullopt : pen;
    }
    return segments;
}

/// Draws one character at the top left of a cell of the page.
Glyph draw_glyph(char32_t code, float scale, Image& page, int cell_x, int cell_y) {
    std::vector<Segment> segments = trace(stroke_font_paths.at(code - '!'));
    float width = code >= '0' && code <= '9' ? digit_units : 0;
    for (const Segment& segment : segments) {
        width = std::max(width, segment.to.x);
    }
    const float advance = std::round((width + 2 * side_bearing) * scale);
    const float radius = std::max(pen_radius * scale, 0.55F);
    const float reach = radius + 0.5F;

    // To pixels from the pen and the top of the line, with the ink's lower edge on a whole pixel.
    const Vec2 origin((advance - width * scale) / 2, std::round(baseline_units * scale) - radius);
    Vec2 low(INFINITY);
    Vec2 high(-INFINITY);
    for (Segment& segment : segments) {
        segment = {origin + segment.from * Vec2(scale, -scale), origin + segment.to * Vec2(scale, -scale)};
        low = glm::min(low, glm::floor(segment.to - reach));
        high = glm::max(high, glm::ceil(segment.to + reach));
    }

    const glm::ivec2 corner(low);
    for (const Segment& segment : segments) {
        const glm::ivec2 first(glm::floor(glm::min(segment.from, segment.to) - reach));
        const glm::ivec2 last(glm::ceil(glm::max(segment.from, segment.to) + reach));
        for (int y = first.y; y < last.y; ++y) {
            for (int x = first.x; x < last.x; ++x) {
                const Rgba8 ink = Color::white().with_alpha(reach - segment.distance_to(Vec2(x, y) + 0.5F));
                Rgba8& texel = page.at(cell_x + x - corner.x, cell_y + y - corner.y);
                texel.a = std::max(texel.a, ink.a);
            }
        }
    }
    const glm::ivec2 size(high - low);
    return {.code = code,
            .source = {cell_x, cell_y, size.x, size.y},
            .x_offset = corner.x,
            .y_offset = corner.y,
            .advance = static_cast<int>(advance)};
}

/// Pairs whose shapes leave a hole between them.
std::vector<KerningPair> kerning_pairs(float scale) {
    struct Group {
        std::string_view firsts;
        std::string_view seconds;
        float units;
    };
    constexpr std::array groups{Group{"A", "TVWYvwy", 2},     Group{"FPTVWY", ",.A", 2},
                                Group{"L", "TVWY", 2.5F},     Group{"TY", "acdegoqs", 2.5F},
                                Group{"VW", "acdegoq", 1.2F}, Group{"rvwy", ",.", 1.5F}};
    std::vector<KerningPair> pairs;
    for (const Group& group : groups) {
        for (const char first : group.firsts) {
            for (const char second : group.seconds) {
                pairs.push_back({static_cast<char32_t>(first), static_cast<char32_t>(second),
                                 -static_cast<int>(std::lround(group.units * scale))});
            }
        }
    }
    std::ranges::sort(pairs, {}, [](const KerningPair& pair) { return std::pair(pair.first, pair.second); });
    return pairs;
}

} // namespace

FontData draw_stroke_font(int line_height) {
    if (line_height < 8 || line_height > 256) {
        misuse("the built-in font has sizes from 8 to 256, not {}", line_height);
    }
    const float scale = static_cast<float>(line_height) / line_units;
    const int cell = line_height + 4;
    const int rows = static_cast<int>(stroke_font_paths.size() - 1) / cells_per_row + 1;
    Image page({cells_per_row * cell, rows * cell}, Color::white().with_alpha(0));

    FontData font{.face = "Southpaw Stroke",
                  .size = line_height,
                  .line_height = line_height,
                  .base = static_cast<int>(std::lround(baseline_units * scale)),
                  .glyphs = {{.code = ' ', .advance = static_cast<int>(std::lround(space_units * scale))}},
                  .kerning = kerning_pairs(scale)};
    for (int i = 0; i < std::ssize(stroke_font_paths); ++i) {
        font.glyphs.push_back(
            draw_glyph('!' + i, scale, page, i % cells_per_row * cell, i / cells_per_row * cell));
    }
    font.pages.push_back(std::move(page));
    return font;
}

} // namespace southpaw::render
