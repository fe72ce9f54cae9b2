#pragma once

#include "render/text/layout.hpp"

#include <list>
#include <unordered_map>

namespace southpaw::render {

/// The texts that a font has set lately, within a budget. A new text takes over the memory of one that has
/// long been idle, so that a label which changes in every frame soon stops allocating.
class LayoutCache {
public:
    /// Null if it is not there. The first call of a frame may drop other texts.
    SetText* find(std::string_view text, const TextLayout& options, std::uint64_t frame);
    /// Takes `layout`, and leaves spare memory in it. May drop any other text.
    SetText& add(std::string_view text, const TextLayout& options, std::uint64_t frame, Layout& layout);

private:
    struct Key {
        std::string_view text;
        TextLayout options;

        bool operator==(const Key&) const = default;
    };

    struct Hash {
        std::size_t operator()(const Key& key) const;
    };

    struct Entry {
        std::string text;
        TextLayout options;
        std::uint64_t last_frame = 0;
        std::size_t byte_count = 0;
        SetText set;
    };

    using Index = std::unordered_map<Key, std::list<Entry>::iterator, Hash>;

    /// It depends on whether the oldest text, which there must be, is still in use.
    std::size_t budget(std::uint64_t frame) const;
    /// Leaves at most one text too many, whose memory the next can take.
    void trim(std::uint64_t frame);
    Index::node_type unlist_oldest();

    std::list<Entry> entries_; ///< The latest first.
    Index index_;
    std::uint64_t frame_ = 0;
    std::size_t byte_count_ = 0;
};

} // namespace southpaw::render
