#pragma once

#include "render/text/bitmap_glyphs.hpp"
#include "render/text/layout_cache.hpp"
#include "render/text/typesetter.hpp"

namespace southpaw::render {

/// What the copies of a Font share. It turns strings into layouts, and layouts into quads.
class FontState {
public:
    FontState(Device& device, FaceList faces);
    FontState(const FontState&) = delete;
    FontState& operator=(const FontState&) = delete;

    Device& device() { return device_; }
    const FaceList& faces() const { return faces_; }
    const LineMetrics& metrics() const { return typesetter_.metrics(); }

    /// The result is good until the next call.
    SetText& set(std::string_view text, const TextLayout& options);
    void set(std::string_view text, const TextLayout& options, Layout& layout, CaretMap& carets);

    /// Whether its draw list holds at any zoom, and needs no `prepare`.
    bool is_ready(const SetText& set) const { return &set == &plain_; }
    /// Brings the draw list up to date with the zoom and the atlases, and keeps its pages for this frame.
    void prepare(SetText& set, float zoom);

private:
    void make_list(const Layout& layout, float zoom, DrawList& list);

    Device device_;
    FaceList faces_;
    const BitmapGlyphs* bitmap_; ///< The first face, if it is one.
    Typesetter typesetter_{faces_};
    LayoutCache cache_;
    Layout fresh_;
    SetText plain_; ///< Too quickly made to be worth a place in the cache.
};

struct KeptText {
    std::shared_ptr<FontState> font;
    std::string string;
    SetText set;
    CaretMap carets;
};

} // namespace southpaw::render
