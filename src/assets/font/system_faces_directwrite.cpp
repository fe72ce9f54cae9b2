#include "assets/font/directwrite.hpp"
#include "assets/font/system_faces.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>
#include <array>

namespace southpaw::assets {

namespace {

using directwrite::check;
using directwrite::ComPtr;

using Families = std::vector<const wchar_t*>;

/// Windows has no generic families. The last of each list is for Wine.
Families stand_ins_for(std::string_view family) {
    if (equal_ignoring_case(family, "monospace") || equal_ignoring_case(family, "mono")) {
        return {L"Consolas", L"Courier New", L"DejaVu Sans Mono"};
    }
    if (equal_ignoring_case(family, "serif")) {
        return {L"Times New Roman", L"DejaVu Serif"};
    }
    return {L"Segoe UI", L"Arial", L"DejaVu Sans"};
}

/// Windows' own faces for other scripts. Han characters differ by country, so the user's comes first.
Families families_for_other_scripts() {
    std::array<wchar_t, LOCALE_NAME_MAX_LENGTH> name{};
    GetUserDefaultLocaleName(name.data(), LOCALE_NAME_MAX_LENGTH);
    const std::wstring_view locale = name.data();
    const bool is_traditional = locale == L"zh-TW" || locale == L"zh-HK" || locale == L"zh-MO";
    const wchar_t* han = locale.starts_with(L"ja-")   ? L"Yu Gothic UI"
                         : locale.starts_with(L"ko-") ? L"Malgun Gothic"
                         : is_traditional             ? L"Microsoft JhengHei UI"
                                                      : L"Microsoft YaHei UI";
    return {
        L"Segoe UI",      han,       L"Microsoft YaHei UI", L"Yu Gothic UI",  L"Malgun Gothic", L"Nirmala UI",
        L"Leelawadee UI", L"Ebrima", L"Segoe UI Symbol",    L"Segoe UI Emoji"};
}

bool has_table(IDWriteFontFace& face, UINT32 tag) {
    const void* data = nullptr;
    UINT32 size = 0;
    void* context = nullptr;
    BOOL exists = FALSE;
    if (FAILED(face.TryGetFontTable(tag, &data, &size, &context, &exists)) || exists == FALSE) {
        return false;
    }
    face.ReleaseFontTable(context);
    return true;
}

std::optional<std::filesystem::path> file_of(IDWriteFontFace& face) {
    UINT32 count = 1;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local;
    const void* key = nullptr;
    UINT32 key_size = 0;
    UINT32 length = 0;
    if (FAILED(face.GetFiles(&count, &file)) || FAILED(file->GetReferenceKey(&key, &key_size)) ||
        FAILED(file->GetLoader(&loader)) || FAILED(loader.As(&local)) ||
        FAILED(local->GetFilePathLengthFromKey(key, key_size, &length))) {
        return std::nullopt;
    }
    std::wstring path(length, L'\0');
    check(local->GetFilePathFromKey(key, key_size, path.data(), length + 1), "find a font's file");
    return path;
}

/// Nothing unless it has outlines, in a file. This opens the file, so it is asked of few fonts.
std::optional<SystemFace> drawable_face(IDWriteFont& font) {
    ComPtr<IDWriteFontFace> face;
    if (FAILED(font.CreateFontFace(&face)) ||
        !(has_table(*face.Get(), DWRITE_MAKE_OPENTYPE_TAG('g', 'l', 'y', 'f')) ||
          has_table(*face.Get(), DWRITE_MAKE_OPENTYPE_TAG('C', 'F', 'F', ' ')))) {
        return std::nullopt;
    }
    const std::optional<std::filesystem::path> file = file_of(*face.Get());
    if (!file) {
        return std::nullopt;
    }
    return SystemFace{*file,
                      {.index = static_cast<int>(face->GetIndex()),
                       .embolden = (font.GetSimulations() & DWRITE_FONT_SIMULATIONS_BOLD) != 0,
                       .slant = (font.GetSimulations() & DWRITE_FONT_SIMULATIONS_OBLIQUE) != 0}};
}

} // namespace

struct SystemFaces::Listing {
    DWRITE_FONT_WEIGHT weight{};
    bool italic = false;
    bool has_family = false;
    ComPtr<IDWriteFontCollection> installed;
    std::vector<UINT32> families;
    std::vector<ComPtr<IDWriteFont>> fonts;

    /// Adds the family's likest font, unless it is there already. The first must be drawable.
    void add(UINT32 index) {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteFont> font;
        if (std::ranges::count(families, index) == 0 && SUCCEEDED(installed->GetFontFamily(index, &family)) &&
            SUCCEEDED(family->GetFirstMatchingFont(
                weight, DWRITE_FONT_STRETCH_NORMAL,
                italic ? DWRITE_FONT_STYLE_ITALIC : DWRITE_FONT_STYLE_NORMAL, &font)) &&
            (!fonts.empty() || drawable_face(*font.Get()))) {
            families.push_back(index);
            fonts.push_back(std::move(font));
        }
    }

    void add(const Families& names) {
        for (const wchar_t* name : names) {
            UINT32 index = 0;
            if (BOOL exists = FALSE;
                SUCCEEDED(installed->FindFamilyName(name, &index, &exists)) && exists != FALSE) {
                add(index);
            }
        }
    }

    /// Font menus list "Arial Black" and "Segoe UI Light" as families, which to DirectWrite they are not.
    void add_menu_name(const std::wstring& name) {
        LOGFONTW wish{.lfWeight = static_cast<LONG>(weight), .lfItalic = static_cast<BYTE>(italic)};
        name.copy(wish.lfFaceName, LF_FACESIZE - 1);
        ComPtr<IDWriteGdiInterop> gdi;
        ComPtr<IDWriteFont> font;
        if (!name.empty() && SUCCEEDED(directwrite::factory()->GetGdiInterop(&gdi)) &&
            SUCCEEDED(gdi->CreateFontFromLOGFONT(&wish, &font)) && drawable_face(*font.Get())) {
            fonts.push_back(std::move(font));
        }
    }
};

SystemFaces::SystemFaces(std::string_view family, int weight, bool italic)
    : listing_(std::make_unique<Listing>()) {
    Listing& listing = *listing_;
    listing.weight = static_cast<DWRITE_FONT_WEIGHT>(std::min(weight, 999));
    listing.italic = italic;
    check(directwrite::factory()->GetSystemFontCollection(&listing.installed), "list the installed fonts");

    const std::wstring name = to_path(family).native();
    listing.add(Families{name.c_str()});
    if (listing.fonts.empty()) {
        listing.add_menu_name(name);
    }
    listing.has_family = !listing.fonts.empty();
    listing.add(stand_ins_for(family));
    listing.add(families_for_other_scripts());
    for (UINT32 index = 0; index < listing.installed->GetFontFamilyCount(); ++index) {
        listing.add(index);
    }
    if (listing.fonts.empty()) {
        throw Error("no TrueType or OpenType font is installed");
    }
}

SystemFaces::~SystemFaces() = default;

bool SystemFaces::has_family() const {
    return listing_->has_family;
}

std::optional<int> SystemFaces::first_with(char32_t code) const {
    for (int rank = 0; rank < std::ssize(listing_->fonts); ++rank) {
        IDWriteFont& font = *listing_->fonts[rank].Get();
        if (BOOL has = FALSE;
            SUCCEEDED(font.HasCharacter(code, &has)) && has != FALSE && drawable_face(font)) {
            return rank;
        }
    }
    return std::nullopt;
}

SystemFace SystemFaces::face(int rank) const {
    std::optional<SystemFace> found = drawable_face(*listing_->fonts.at(rank).Get());
    if (!found) {
        throw Error("an installed font can no longer be opened");
    }
    return *std::move(found);
}

} // namespace southpaw::assets
