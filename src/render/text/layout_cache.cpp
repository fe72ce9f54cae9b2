#include "render/text/layout_cache.hpp"

#include "core/hash.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace southpaw::render {

namespace {

constexpr std::size_t layout_budget = std::size_t{32} << 20;
/// For texts that are still being drawn. To drop one of those is to set it again in every frame.
constexpr std::size_t busy_layout_budget = std::size_t{256} << 20;
constexpr std::uint64_t busy_layout_frames = 8; ///< Each wait for the GPU counts as a frame too.
constexpr std::uint64_t idle_layout_frames = 120;
constexpr std::size_t entry_overhead = 256; ///< Of its nodes, runs and blocks of the heap.

} // namespace

std::size_t LayoutCache::Hash::operator()(const Key& key) const {
    return hash_of(key.text, std::bit_cast<std::uint32_t>(key.options.width + 0.0F)); // -0 becomes 0.
}

SetText* LayoutCache::find(std::string_view text, const TextLayout& options, std::uint64_t frame) {
    if (std::exchange(frame_, frame) != frame) {
        trim(frame);
    }
    const auto found = index_.find({text, options});
    if (found == index_.end()) {
        return nullptr;
    }
    const auto entry = found->second;
    if (entry->last_frame != frame) {
        entry->last_frame = frame;
        entries_.splice(entries_.begin(), entries_, entry);
    }
    return &entry->set;
}

LayoutCache::Index::node_type LayoutCache::unlist_oldest() {
    const Entry& oldest = entries_.back();
    byte_count_ -= oldest.byte_count;
    return index_.extract({oldest.text, oldest.options});
}

std::size_t LayoutCache::budget(std::uint64_t frame) const {
    return frame - entries_.back().last_frame <= busy_layout_frames ? busy_layout_budget : layout_budget;
}

void LayoutCache::trim(std::uint64_t frame) {
    while (!entries_.empty() && byte_count_ - entries_.back().byte_count > budget(frame)) {
        unlist_oldest();
        entries_.pop_back();
    }
}

SetText& LayoutCache::add(std::string_view text, const TextLayout& options, std::uint64_t frame,
                          Layout& layout) {
    trim(frame);
    Index::node_type node;
    if (!entries_.empty() &&
        (byte_count_ > budget(frame) || frame - entries_.back().last_frame > idle_layout_frames)) {
        node = unlist_oldest();
        entries_.splice(entries_.begin(), entries_, std::prev(entries_.end()));
    } else {
        entries_.emplace_front();
    }

    Entry& entry = entries_.front();
    entry.text = text;
    entry.options = options;
    entry.last_frame = frame;
    std::swap(entry.set.layout, layout);
    DrawList& list = entry.set.list;
    list.zoom = DrawList().zoom;
    const std::vector<PlacedGlyph>& glyphs = entry.set.layout.glyphs;
    entry.byte_count = sizeof(Entry) + entry_overhead + entry.text.capacity() +
                       glyphs.capacity() * sizeof(PlacedGlyph) +
                       std::max(glyphs.size(), list.quads.capacity()) * sizeof(GlyphQuad);
    byte_count_ += entry.byte_count;

    const Key key{entry.text, options};
    if (node) {
        node.key() = key;
        index_.insert(std::move(node));
    } else {
        index_.emplace(key, entries_.begin());
    }
    return entry.set;
}

} // namespace southpaw::render
