#include "render/text/typesetter.hpp"

#include "assets/font/characters.hpp"
#include "core/misuse.hpp"

#include <algorithm>

namespace southpaw::render {

namespace {

constexpr char32_t soft_hyphen = 0xAD;
constexpr std::uint32_t no_glyph = 0xFFFFFFFF;
constexpr float max_layout_factor = 1000;
constexpr float width_tolerance = 0.01F; ///< Text always fits the width that was measured for it.

/// Such a character counts for nothing at a wrap.
bool hangs(char32_t code) {
    const bool holds_together = code == 0xA0 || code == 0x2007 || code == 0x202F;
    return code == '\t' || (assets::is_space(code) && !holds_together);
}

void check_layout(const TextLayout& options) {
    if (!(options.width >= 0) || std::isinf(options.width)) {
        misuse("the width of a text is 0 or more, not {}", options.width);
    }
    if (!(options.line_spacing > 0 && options.line_spacing <= max_layout_factor)) {
        misuse("line spacing is above 0 and at most {}, not {}", max_layout_factor, options.line_spacing);
    }
    if (options.tab_size < 0) {
        misuse("the size of a tab is 0 or more, not {}", options.tab_size);
    }
}

/// How much of the spare room goes to the left of a line.
float left_share(TextAlign align, bool right_to_left) {
    switch (align) {
    case TextAlign::start: return right_to_left ? 1 : 0;
    case TextAlign::end: return right_to_left ? 0 : 1;
    case TextAlign::center: return 0.5F;
    case TextAlign::right: return 1;
    default: return 0;
    }
}

} // namespace

Typesetter::Typesetter(FaceList& faces) : faces_(faces), metrics_(faces[0].source->metrics(faces[0].size)) {
    faces[0].source->shape({.line = U" ", .end = 1}, faces[0].size, shaped_);
    space_ = shaped_.empty() ? 0 : shaped_.front().advance;
}

void Typesetter::set(std::string_view text, const TextLayout& options, Layout& layout, CaretMap* carets) {
    check_layout(options);
    options_ = options;
    layout_ = &layout;
    carets_ = carets;
    layout.glyphs.clear();
    lines_.clear();
    for (std::optional<std::size_t> start = 0; start;) {
        start = paragraph_.read(text, *start, faces_, options.direction);
        const Span whole{0, paragraph_.size()};
        const float width = shape(whole);
        if (options.width == 0 || width <= options.width + width_tolerance) {
            add_line(whole, width);
        } else {
            wrap_paragraph();
        }
    }
    align_lines();
}

/// Each line is shaped by itself, so that a wrap and a newline at the same place give the same glyphs. The
/// paragraph's own shape only tells where to look.
void Typesetter::wrap_paragraph() {
    advances_.assign(paragraph_.size(), 0);
    for (const ShapedGlyph& glyph : shaped_) {
        advances_[glyph.cluster] += glyph.advance;
    }
    paragraph_.find_breaks();
    for (std::size_t begin = 0, end = 0; begin < paragraph_.size(); begin = end) {
        end = next_line_start(begin);
        const Span span = wrapped(begin, end);
        add_line(span, shape(span));
    }
}

std::size_t Typesetter::next_line_start(std::size_t begin) {
    const auto& characters = paragraph_.characters;
    const float reach = options_.width + static_cast<float>(metrics_.height);
    std::size_t limit = begin;
    for (float pen = 0; limit < paragraph_.size(); ++limit) {
        const char32_t code = paragraph_.codes[limit];
        pen += code == '\t' ? tab_advance(pen) : advances_[limit];
        if (pen > reach && !hangs(code)) {
            break;
        }
    }
    // A word that is wider than the box breaks between its letters.
    for (const bool inside_words : {false, true}) {
        bool is_narrower = true; // Than the last that did not fit.
        for (std::size_t end = limit; end > begin; --end) {
            if (is_narrower && (inside_words ? !characters[end].is_joined : characters[end].may_start_line)) {
                if (fits(wrapped(begin, end))) {
                    return end;
                }
                is_narrower = false;
            }
            const char32_t passed = paragraph_.codes[end - 1];
            is_narrower =
                is_narrower || (!hangs(passed) && (advances_[end - 1] != 0 || passed == soft_hyphen));
        }
    }
    std::size_t end = begin + 1;
    while (end < paragraph_.size() && (characters[end].is_joined || hangs(paragraph_.codes[end]))) {
        ++end;
    }
    return end;
}

Typesetter::Span Typesetter::wrapped(std::size_t begin, std::size_t end) const {
    const bool is_hyphenated = end < paragraph_.size() && paragraph_.codes[end - 1] == soft_hyphen;
    while (end > begin && hangs(paragraph_.codes[end - 1])) {
        --end;
    }
    return {begin, end, is_hyphenated};
}

bool Typesetter::fits(Span span) {
    return shape(span) <= options_.width + width_tolerance;
}

float Typesetter::tab_advance(float pen) const {
    const float stop = space_ * static_cast<float>(options_.tab_size);
    return stop > 0 ? (std::floor((pen + width_tolerance) / stop) + 1) * stop - pen : 0;
}

float Typesetter::shape(Span span) {
    line_codes_.assign(paragraph_.codes, span.begin, span.end - span.begin);
    if (span.is_hyphenated) {
        line_codes_.back() = '-';
    }
    runs_.clear();
    shaped_.clear();
    const std::span characters = std::span(paragraph_.characters).subspan(span.begin);
    float pen = 0;
    for (std::size_t begin = 0, end = 0; begin < line_codes_.size(); begin = end) {
        const Paragraph::Character& first = characters[begin];
        const auto continues = [&](std::size_t at) {
            const Paragraph::Character& next = characters[at];
            return at < line_codes_.size() && line_codes_[at] != '\t' && next.face == first.face &&
                   next.script == first.script && next.level == first.level;
        };
        const std::size_t first_glyph = shaped_.size();
        ++end;
        if (line_codes_[begin] == '\t') {
            shaped_.push_back({no_glyph, static_cast<std::uint32_t>(begin), tab_advance(pen)});
        } else {
            while (continues(end)) {
                ++end;
            }
            const SizedFace& face = faces_[first.face];
            face.source->shape({line_codes_, begin, end, first.script, first.level % 2 != 0}, face.size,
                               shaped_);
        }
        runs_.push_back({span.begin + begin, span.begin + end, first_glyph, shaped_.size()});
        for (const ShapedGlyph& glyph : std::span(shaped_).subspan(first_glyph)) {
            pen += glyph.advance;
        }
    }
    return pen;
}

/// Rule L2 of the bidirectional algorithm: from the deepest level up, reverse whatever is at least that deep.
void Typesetter::order_runs() {
    const auto level_of = [&](const Run& run) { return paragraph_.characters[run.begin].level; };
    for (int level = runs_.empty() ? 0 : level_of(std::ranges::max(runs_, {}, level_of)); level > 0;
         --level) {
        const auto is_deep = [&](const Run& run) { return level_of(run) >= level; };
        for (auto first = runs_.begin(); first != runs_.end();) {
            first = std::find_if(first, runs_.end(), is_deep);
            const auto last = std::find_if_not(first, runs_.end(), is_deep);
            std::reverse(first, last);
            first = last;
        }
    }
}

/// At the origin, until all lines are known and can be aligned.
void Typesetter::add_line(Span span, float width) {
    if (carets_ != nullptr) {
        carets_->lines.push_back({.begin = paragraph_.characters[span.begin].byte,
                                  .end = paragraph_.characters[span.end].byte,
                                  .width = width});
        carets_->first_cells.push_back(carets_->cells.size());
    }
    order_runs();
    Vec2 pen(0, metrics_.base);
    for (const Run& run : runs_) {
        if (carets_ != nullptr) {
            add_caret_cells(run, span.begin, pen.x);
        }
        for (std::size_t at = run.first_glyph; at < run.end_glyph; ++at) {
            const ShapedGlyph& glyph = shaped_[at];
            if (glyph.id != no_glyph) {
                layout_->glyphs.push_back(
                    {pen + glyph.offset, glyph.id, paragraph_.characters[run.begin].face});
            }
            pen.x += glyph.advance;
        }
    }
    lines_.push_back({layout_->glyphs.size(), width, paragraph_.right_to_left});
}

void Typesetter::add_caret_cells(const Run& run, std::size_t line_begin, float pen) {
    const auto& characters = paragraph_.characters;
    const bool is_reversed = characters[run.begin].level % 2 != 0;
    std::vector<CaretCell>& cells = carets_->cells;
    for (std::size_t first = run.first_glyph, last = first; first < run.end_glyph; first = last) {
        float width = 0;
        for (; last < run.end_glyph && shaped_[last].cluster == shaped_[first].cluster; ++last) {
            width += shaped_[last].advance;
        }
        const bool is_final = is_reversed ? first == run.first_glyph : last == run.end_glyph;
        const std::size_t begin = line_begin + shaped_[first].cluster;
        const std::size_t end =
            is_final ? run.end : line_begin + shaped_[is_reversed ? first - 1 : last].cluster;

        // The letters of a ligature share its width.
        const std::size_t first_cell = cells.size();
        for (std::size_t at = begin; at < end; ++at) {
            if (at == begin || !characters[at].is_joined) {
                cells.push_back({.begin = characters[at].byte});
            }
            cells.back().end = characters[at + 1].byte;
        }
        const std::span added = std::span(cells).subspan(first_cell);
        if (is_reversed) {
            std::ranges::reverse(added);
        }
        for (CaretCell& cell : added) {
            (is_reversed ? cell.trailing : cell.leading) = pen;
            pen += width / static_cast<float>(added.size());
            (is_reversed ? cell.leading : cell.trailing) = pen;
        }
    }
}

void Typesetter::align_lines() {
    const auto height = static_cast<float>(metrics_.height);
    const float step = std::max(std::round(height * options_.line_spacing), 1.0F);
    const float widest = std::max(std::ranges::max(lines_, {}, &Line::width).width, 0.0F);
    layout_->size = {widest, step * static_cast<float>(lines_.size() - 1) + height};
    layout_->box_width = options_.width > 0 ? options_.width : widest;

    std::size_t glyph = 0;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        const Line& line = lines_[index];
        const float spare = layout_->box_width - line.width;
        const Vec2 position(
            std::floor(spare * left_share(options_.align, line.right_to_left) + width_tolerance),
            step * static_cast<float>(index));
        for (; glyph < line.end_glyph; ++glyph) {
            layout_->glyphs[glyph].pen += position;
        }
        if (carets_ != nullptr) {
            carets_->lines[index].position = position;
        }
    }
    if (carets_ != nullptr) {
        carets_->first_cells.push_back(carets_->cells.size());
    }
}

} // namespace southpaw::render
