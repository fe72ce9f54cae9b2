#include "render/text/line_breaker.hpp"

#include <linebreak.h>

namespace southpaw::render {

void LineBreaker::analyze(std::u32string_view codes) {
    [[maybe_unused]] static const bool has_index = (init_linebreak(), true);
    may_break_.resize(codes.size());
    set_linebreaks_utf32(reinterpret_cast<const utf32_t*>(codes.data()), codes.size(), nullptr,
                         may_break_.data());
    for (char& verdict : may_break_) {
        verdict = static_cast<char>(verdict <= LINEBREAK_ALLOWBREAK);
    }
}

} // namespace southpaw::render
