#include "render/text/font_state.hpp"

#include "core/misuse.hpp"

#include <algorithm>

namespace southpaw::render {

namespace {

constexpr std::size_t max_text_size = std::size_t{16} << 20;

void check_length(std::string_view text) {
    if (text.size() > max_text_size) {
        misuse("the text is {} bytes long; the limit is {}", text.size(), max_text_size);
    }
}

} // namespace

FontState::FontState(Device& device, FaceList faces)
    : device_(device.borrow()), faces_(std::move(faces)),
      bitmap_(dynamic_cast<const BitmapGlyphs*>(faces_[0].source.get())) {}

SetText& FontState::set(std::string_view text, const TextLayout& options) {
    check_length(text);
    if (bitmap_ != nullptr && options == TextLayout() &&
        bitmap_->set_plainly(text, faces_[0].size, metrics(), plain_)) {
        return plain_;
    }
    const std::uint64_t frame = device_.frame_number();
    if (SetText* known = cache_.find(text, options, frame)) {
        return *known;
    }
    typesetter_.set(text, options, fresh_, nullptr);
    return cache_.add(text, options, frame, fresh_);
}

void FontState::set(std::string_view text, const TextLayout& options, Layout& layout, CaretMap& carets) {
    check_length(text);
    typesetter_.set(text, options, layout, &carets);
}

void FontState::prepare(SetText& set, float zoom) {
    DrawList& list = set.list;
    const auto holds = [](const QuadRun& run) { return run.evictions == run.page->evictions; };
    if (list.zoom != zoom || !std::ranges::all_of(list.runs, holds)) {
        make_list(set.layout, zoom, list);
    }
    for (const QuadRun& run : list.runs) {
        run.page->last_frame = device_.frame_number();
    }
}

void FontState::make_list(const Layout& layout, float zoom, DrawList& list) {
    list.zoom = DrawList().zoom;
    list.runs.clear();
    list.quads.clear();
    list.is_on_texels = true;
    list.quads.reserve(layout.glyphs.size());
    const SizedFace* face = nullptr;
    float picture_size = 0;
    float scale = 0;
    for (const PlacedGlyph& glyph : layout.glyphs) {
        if (face != &faces_[glyph.face]) {
            face = &faces_[glyph.face];
            picture_size = face->source->picture_size(face->size, zoom);
            scale = face->size / picture_size;
        }
        const auto [page, quad] = face->source->picture(glyph.id, picture_size, glyph.pen / scale);
        if (page == nullptr) {
            continue;
        }
        if (list.runs.empty() || list.runs.back().page != page || list.runs.back().scale != scale) {
            list.runs.push_back({page, page->evictions, scale, 0});
        }
        ++list.runs.back().count;
        list.quads.push_back(quad);
        list.is_on_texels &= glm::trunc(quad.offset) == quad.offset;
    }
    list.zoom = zoom;
}

} // namespace southpaw::render
