#pragma once

#include <string>
#include <vector>

namespace southpaw::render {

/// Unicode's line breaking algorithm. Each platform has its own source. It keeps its memory between texts.
class LineBreaker {
public:
    void analyze(std::u32string_view codes);
    /// Whether a line of the last text may end after the character at that index.
    bool may_break_after(std::size_t index) const { return may_break_[index] != 0; }

private:
    std::vector<char> may_break_;
    std::u16string utf16_; ///< For a system that wants the text in that form.
};

} // namespace southpaw::render
