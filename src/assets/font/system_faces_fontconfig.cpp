#include "assets/font/owned.hpp"
#include "assets/font/system_faces.hpp"

#include <southpaw/core/error.hpp>

#include <fontconfig/fontconfig.h>

namespace southpaw::assets {

namespace {

const FcChar8* as_fontconfig(const std::string& text) {
    return reinterpret_cast<const FcChar8*>(text.c_str());
}

/// Empty if the pattern has no such value.
std::string text_property(const FcPattern* pattern, const char* name, int index = 0) {
    FcChar8* text = nullptr;
    return FcPatternGetString(pattern, name, index, &text) == FcResultMatch ? reinterpret_cast<char*>(text)
                                                                            : "";
}

/// `otherwise` if it has none, or a range, as a variable font has for its weight.
int number_property(const FcPattern* pattern, const char* name, int otherwise = 0) {
    int number = 0;
    return FcPatternGetInteger(pattern, name, 0, &number) == FcResultMatch ? number : otherwise;
}

bool is_drawable(const FcPattern* face) {
    const std::string format = text_property(face, FC_FONTFORMAT);
    FcBool has_outlines = FcFalse;
    FcBool has_colors = FcFalse;
    FcPatternGetBool(face, FC_OUTLINE, 0, &has_outlines);
    FcPatternGetBool(face, FC_COLOR, 0, &has_colors);
    const std::string file = text_property(face, FC_FILE);
    return (format == "TrueType" || format == "CFF") && has_outlines != FcFalse && has_colors == FcFalse &&
           !file.ends_with(".woff") && !file.ends_with(".woff2");
}

} // namespace

struct SystemFaces::Listing {
    std::string family;
    bool bold = false;
    bool italic = false;
    Owned<FcConfig, FcConfigDestroy> config{FcInitLoadConfigAndFonts()};
    Owned<FcFontSet, FcFontSetDestroy> sorted;
    std::vector<const FcPattern*> faces;
};

SystemFaces::SystemFaces(std::string_view family, int weight, bool italic)
    : listing_(std::make_unique<Listing>()) {
    listing_->family = family;
    listing_->bold = FcWeightFromOpenType(weight) >= FC_WEIGHT_DEMIBOLD;
    listing_->italic = italic;

    const Owned<FcPattern, FcPatternDestroy> wish(FcPatternCreate());
    if (!listing_->config || !wish ||
        FcPatternAddString(wish.get(), FC_FAMILY, as_fontconfig(listing_->family)) == FcFalse ||
        FcPatternAddInteger(wish.get(), FC_WEIGHT, FcWeightFromOpenType(weight)) == FcFalse ||
        FcPatternAddInteger(wish.get(), FC_SLANT, italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN) == FcFalse ||
        FcConfigSubstitute(listing_->config.get(), wish.get(), FcMatchPattern) == FcFalse) {
        throw Error("Fontconfig cannot list the installed fonts");
    }
    FcDefaultSubstitute(wish.get());
    FcResult result{};
    listing_->sorted.reset(
        FcFontSort(listing_->config.get(), wish.get(), /*trim*/ FcFalse, nullptr, &result));
    for (int i = 0; listing_->sorted && i < listing_->sorted->nfont; ++i) {
        if (const FcPattern* found = listing_->sorted->fonts[i]; is_drawable(found)) {
            listing_->faces.push_back(found);
        }
    }
    if (listing_->faces.empty()) {
        throw Error("no TrueType or OpenType font is installed");
    }
}

SystemFaces::~SystemFaces() = default;

bool SystemFaces::has_family() const {
    for (int index = 0;; ++index) {
        const std::string name = text_property(listing_->faces.front(), FC_FAMILY, index);
        if (name.empty() || FcStrCmpIgnoreCase(as_fontconfig(name), as_fontconfig(listing_->family)) == 0) {
            return !name.empty();
        }
    }
}

std::optional<int> SystemFaces::first_with(char32_t code) const {
    for (int rank = 0; rank < std::ssize(listing_->faces); ++rank) {
        FcCharSet* characters = nullptr;
        if (FcPatternGetCharSet(listing_->faces[rank], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, code) != FcFalse) {
            return rank;
        }
    }
    return std::nullopt;
}

SystemFace SystemFaces::face(int rank) const {
    const FcPattern* found = listing_->faces.at(rank);
    return {to_path(text_property(found, FC_FILE)),
            {.index = number_property(found, FC_INDEX),
             .embolden =
                 listing_->bold && number_property(found, FC_WEIGHT, FC_WEIGHT_REGULAR) <= FC_WEIGHT_MEDIUM,
             .slant = listing_->italic && number_property(found, FC_SLANT) == FC_SLANT_ROMAN}};
}

} // namespace southpaw::assets
