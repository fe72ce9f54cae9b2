#include "render/text/font_state.hpp"

#include <algorithm>

namespace southpaw {

using render::CaretCell;

namespace {

/// The last line that starts at or before a place, or else the first.
template <class Place, class Start>
std::size_t line_holding(std::span<const TextLine> lines, Place place, Start start) {
    return std::max<std::ptrdiff_t>(std::ranges::upper_bound(lines, place, {}, start) - lines.begin() - 1, 0);
}

std::span<const CaretCell> cells_of(const render::CaretMap& carets, std::size_t line) {
    const std::size_t first = carets.first_cells[line];
    return std::span(carets.cells).subspan(first, carets.first_cells[line + 1] - first);
}

} // namespace

Text::Text(const Font& font, std::string text, const TextLayout& layout)
    : kept_(std::make_shared<render::KeptText>(render::KeptText{*font.state_, std::move(text)})) {
    kept_->font->set(kept_->string, layout, kept_->set.layout, kept_->carets);
}

const std::string& Text::string() const {
    return kept_->string;
}

Vec2 Text::size() const {
    return kept_->set.layout.size;
}

std::span<const TextLine> Text::lines() const {
    return kept_->carets.lines;
}

std::size_t Text::offset_at(Vec2 point) const {
    const std::size_t index = line_holding(lines(), point.y, [](const TextLine& l) { return l.position.y; });
    const std::span<const CaretCell> cells = cells_of(kept_->carets, index);
    if (cells.empty()) {
        return lines()[index].begin;
    }
    const float x = point.x - lines()[index].position.x;
    const CaretCell& cell = *std::find_if(cells.begin(), cells.end() - 1, [x](const CaretCell& candidate) {
        return x < std::max(candidate.leading, candidate.trailing);
    });
    const bool is_left = x < (cell.leading + cell.trailing) / 2;
    return is_left == (cell.leading <= cell.trailing) ? cell.begin : cell.end;
}

Vec2 Text::caret(std::size_t offset) const {
    const std::size_t index = line_holding(lines(), offset, &TextLine::begin);
    const TextLine& line = lines()[index];
    for (const CaretCell& cell : cells_of(kept_->carets, index)) {
        if (offset >= line.end ? cell.end == line.end : offset >= cell.begin && offset < cell.end) {
            return line.position + Vec2(offset >= line.end ? cell.trailing : cell.leading, 0);
        }
    }
    return line.position;
}

} // namespace southpaw
