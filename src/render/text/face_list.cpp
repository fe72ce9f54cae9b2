#include "render/text/face_list.hpp"

#include "assets/font/characters.hpp"
#include "core/misuse.hpp"
#include "render/text/outline_glyphs.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::render {

namespace {

constexpr float max_font_size = 16384;

float checked_font_size(float size) {
    if (!(size > 0 && size <= max_font_size)) {
        misuse("a font's size is above 0 and at most {}, not {}", max_font_size, size);
    }
    return size;
}

bool is_generic_family(std::string_view family) {
    constexpr std::array names{"", "sans-serif", "sans", "serif", "monospace", "mono", "system-ui"};
    return std::ranges::any_of(names,
                               [&](std::string_view name) { return equal_ignoring_case(name, family); });
}

} // namespace

InstalledFaces::InstalledFaces(Device& device, std::string_view family, int weight, bool italic)
    : device_(device.borrow()), listing_(family, weight, italic) {
    if (!listing_.has_family() && !is_generic_family(family)) {
        device.log().warning(fmt::format("no font of the family '{}' is installed; '{}' stands in",
                                         printable(family), printable(best()->family())));
    }
}

std::shared_ptr<GlyphSource> InstalledFaces::open(int rank) {
    const auto [entry, is_new] = opened_.try_emplace(rank);
    if (is_new) {
        const assets::SystemFace face = listing_.face(rank);
        entry->second =
            std::make_shared<OutlineGlyphs>(device_, read_file(face.file), face.file, face.choice);
    }
    return entry->second;
}

std::shared_ptr<GlyphSource> InstalledFaces::first_with(char32_t code) {
    const auto [rank, is_new] = ranks_.try_emplace(code);
    if (is_new) {
        rank->second = listing_.first_with(code);
    }
    try {
        return rank->second ? open(*rank->second) : nullptr;
    } catch (const FileError& error) { // The program did not ask for this file, so it must not stop for it.
        device_.log().warning(error.what());
        return nullptr;
    }
}

FaceList::FaceList(SizedFace face, std::shared_ptr<InstalledFaces> installed)
    : faces_{std::move(face)}, installed_(std::move(installed)),
      installed_size_(checked_font_size(faces_.front().size)) {}

FaceList FaceList::resized(float size) const {
    FaceList list = *this;
    const float factor = checked_font_size(size) / faces_.front().size;
    for (SizedFace& face : list.faces_) {
        face.size *= factor;
    }
    list.faces_.front().size = size;
    list.installed_size_ *= factor;
    return list;
}

FaceList FaceList::followed_by(const FaceList& fallbacks) const {
    FaceList list = installed_ ? *this : fallbacks;
    list.faces_.clear();
    for (const FaceList* part : {this, &fallbacks}) {
        std::copy_n(part->faces_.begin(), part->chosen_count_, std::back_inserter(list.faces_));
    }
    list.chosen_count_ = list.faces_.size();
    return list;
}

std::uint32_t FaceList::face_for(std::u32string_view character) {
    if (chosen_count_ == 1 && !installed_) {
        return 0;
    }
    const std::optional<std::uint32_t> face = face_with_all(character);
    return face ? *face : face_with_all(character.substr(0, 1)).value_or(0);
}

std::optional<std::uint32_t> FaceList::face_with_all(std::u32string_view character) {
    const auto has_all = [&](const GlyphSource& source) {
        return std::ranges::all_of(
            character, [&](char32_t code) { return source.has(code) || assets::is_ignorable(code); });
    };
    for (std::uint32_t index = 0; index < chosen_count_; ++index) {
        if (has_all(*faces_[index].source)) {
            return index;
        }
    }
    constexpr std::size_t most_tried = 4;
    for (const char32_t code : character.substr(0, installed_ ? most_tried : 0)) {
        std::shared_ptr<GlyphSource> source = installed_->first_with(code);
        if (source && has_all(*source)) {
            const auto index = std::ranges::find(faces_, source, &SizedFace::source) - faces_.begin();
            if (index == std::ssize(faces_)) {
                faces_.push_back({std::move(source), installed_size_});
            }
            return static_cast<std::uint32_t>(index);
        }
    }
    return std::nullopt;
}

} // namespace southpaw::render
