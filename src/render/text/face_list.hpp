#pragma once

#include "assets/font/system_faces.hpp"
#include "render/text/glyph_source.hpp"

#include <southpaw/gpu/device.hpp>

#include <map>
#include <unordered_map>

namespace southpaw::render {

/// The faces of the system in one order of liking, each read when it is first needed.
class InstalledFaces {
public:
    InstalledFaces(Device& device, std::string_view family, int weight, bool italic);

    /// Throws FileError.
    std::shared_ptr<GlyphSource> best() { return open(0); }
    /// Null if none has it.
    std::shared_ptr<GlyphSource> first_with(char32_t code);

private:
    std::shared_ptr<GlyphSource> open(int rank);

    Device device_;
    assets::SystemFaces listing_;
    std::map<int, std::shared_ptr<GlyphSource>> opened_;
    std::unordered_map<char32_t, std::optional<int>> ranks_;
};

struct SizedFace {
    std::shared_ptr<GlyphSource> source;
    float size = 0;
};

/// A font's own face, its fallbacks, and after them the installed faces that its text has needed so far.
class FaceList {
public:
    explicit FaceList(SizedFace face, std::shared_ptr<InstalledFaces> installed = nullptr);

    FaceList resized(float size) const;
    FaceList followed_by(const FaceList& fallbacks) const;

    const SizedFace& operator[](std::size_t index) const { return faces_[index]; }

    /// The first face that has all of a character and its marks, or else the character, or else the first.
    std::uint32_t face_for(std::u32string_view character);

private:
    std::optional<std::uint32_t> face_with_all(std::u32string_view character);

    std::vector<SizedFace> faces_;
    std::size_t chosen_count_ = 1; ///< Of those that the program named.
    std::shared_ptr<InstalledFaces> installed_;
    float installed_size_;
};

} // namespace southpaw::render
