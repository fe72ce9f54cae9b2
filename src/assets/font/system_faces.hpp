#pragma once

#include "assets/font/typeface.hpp"

namespace southpaw::assets {

struct SystemFace {
    std::filesystem::path file;
    FaceChoice choice;
};

/// The installed TrueType and OpenType faces, the likest to a wish first. Each platform has its own source.
class SystemFaces {
public:
    /// `weight` is from 1 to 1,000, as in CSS. Throws Error if no face is installed.
    SystemFaces(std::string_view family, int weight, bool italic);
    ~SystemFaces();
    SystemFaces(const SystemFaces&) = delete;
    SystemFaces& operator=(const SystemFaces&) = delete;

    /// Whether the first face is of the family that was named.
    bool has_family() const;
    /// The rank of the first face that has the character.
    std::optional<int> first_with(char32_t code) const;
    SystemFace face(int rank) const;

private:
    struct Listing;

    std::unique_ptr<Listing> listing_;
};

} // namespace southpaw::assets
