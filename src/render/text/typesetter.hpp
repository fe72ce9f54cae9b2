#pragma once

#include "render/text/layout.hpp"
#include "render/text/paragraph.hpp"

namespace southpaw::render {

/// Sets text in lines, in any sort of font. It keeps its working memory from one text to the next.
class Typesetter {
public:
    explicit Typesetter(FaceList& faces);

    const LineMetrics& metrics() const { return metrics_; }

    /// Fills `layout`, and `carets` unless that is null. Throws UsageError for options that make no sense.
    void set(std::string_view text, const TextLayout& options, Layout& layout, CaretMap* carets);

private:
    /// Characters of the paragraph that go on one line.
    struct Span {
        std::size_t begin;
        std::size_t end;
        bool is_hyphenated = false;
    };

    /// Characters of one face, script and level, or one tab.
    struct Run {
        std::size_t begin;
        std::size_t end;
        std::size_t first_glyph;
        std::size_t end_glyph;
    };

    struct Line {
        std::size_t end_glyph;
        float width;
        bool right_to_left;
    };

    void wrap_paragraph();
    std::size_t next_line_start(std::size_t begin);
    /// What shows of the characters when a line wraps after them.
    Span wrapped(std::size_t begin, std::size_t end) const;
    bool fits(Span span);

    /// Fills `runs_` and `shaped_`, and returns the width.
    float shape(Span span);
    float tab_advance(float pen) const;
    void order_runs();
    void add_line(Span span, float width);
    void add_caret_cells(const Run& run, std::size_t line_begin, float pen);
    void align_lines();

    FaceList& faces_;
    LineMetrics metrics_;
    float space_ = 0;

    TextLayout options_;
    Layout* layout_ = nullptr;
    CaretMap* carets_ = nullptr;

    Paragraph paragraph_;
    std::vector<float> advances_; ///< Of each character, when the paragraph is shaped as one line.
    std::u32string line_codes_;
    std::vector<Run> runs_;
    std::vector<ShapedGlyph> shaped_; ///< Their clusters count from the start of the line.
    std::vector<Line> lines_;
};

} // namespace southpaw::render
