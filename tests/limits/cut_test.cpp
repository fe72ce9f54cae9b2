#include "assets/content.hpp"
#include "limits/reading.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <southpaw/gpu/bytecode.hpp>

#include <functional>

namespace southpaw::test {
namespace {

/// Cuts the fuzzers' seeds, which between them use every form of every format.
class CutFile : public testing::Test {
protected:
    /// Whether the format cannot tell what is kept from a whole file. docs/limits.md lists these cases.
    using Excuse = std::function<bool(std::string_view kept, std::string_view lost)>;

    CutFile() { std::filesystem::copy(source_folder() / "fuzz/beside", folder.path()); }

    void expect_cuts_refused(const char* target, const Excuse& excuse = {}) const {
        constexpr std::size_t most_cuts = 300;
        for (const auto& seed :
             std::filesystem::directory_iterator(source_folder() / "fuzz/seeds" / target)) {
            const std::string name = to_utf8(seed.path().filename());
            const std::string content = content_of(seed);
            const std::string_view whole = content;
            read_by_ending(folder.write(name, whole));
            for (std::size_t lost = 1; lost <= whole.size(); lost += 1 + whole.size() / most_cuts) {
                const std::string_view kept = whole.substr(0, whole.size() - lost);
                if (!excuse || !excuse(kept, whole.substr(kept.size()))) {
                    ASSERT_THAT(error_from([&] { read_by_ending(folder.write(name, kept)); }),
                                testing::HasSubstr(name))
                        << "with " << kept.size() << " of " << whole.size() << " bytes";
                }
            }
        }
    }

    TempFolder folder;
};

TEST_F(CutFile, NoImagePasses) {
    for (const char* target : {"bmp", "dds", "png", "tga"}) {
        expect_cuts_refused(target);
    }
}

TEST_F(CutFile, NoFontPassesThatCanShowIt) {
    expect_cuts_refused("font_xml");
    expect_cuts_refused("font_binary"); // The seed's kerning comes before its glyphs.
    expect_cuts_refused("font_text", [](std::string_view kept, std::string_view lost) {
        const bool is_between_lines = kept.ends_with('\n') || kept.ends_with('\r');
        const bool is_in_last_number = lost.find_first_not_of("0123456789") == lost.find_first_of("\r\n");
        // The first glyph's line has no other to show which fields it should have.
        const bool is_first_glyph =
            kept.find("char id") != kept.npos && kept.find("char id") == kept.rfind("char id");
        return is_between_lines || is_in_last_number || is_first_glyph;
    });
}

TEST_F(CutFile, NoModelPassesThatCanShowIt) {
    expect_cuts_refused("gltf");
    expect_cuts_refused("fbx");
    expect_cuts_refused("x", [](std::string_view kept, std::string_view /*lost*/) {
        const bool is_between_objects = kept.ends_with('}') || kept.ends_with("}\n");
        return kept.starts_with("xof 0303txt") && is_between_objects &&
               std::ranges::count(kept, '{') == std::ranges::count(kept, '}');
    });
}

TEST_F(CutFile, NoCompiledShaderPasses) {
    // An empty file is HLSL with nothing in it.
    expect_cuts_refused("precompiled",
                        [](std::string_view kept, std::string_view /*lost*/) { return kept.empty(); });
    const std::string whole = content_of(source_folder() / "fuzz/seeds/dxbc/compute.cso");
    decode_bytecode(bytes_of(whole));
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_ERROR(FileError, "a.cso", decode_bytecode(bytes_of(whole).first(length), "a.cso"));
    }
}

} // namespace
} // namespace southpaw::test
