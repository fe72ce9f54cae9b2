// Files that ask for far more than they hold. docs/limits.md promises how they are refused.

#include "assets/content.hpp"
#include "core/dxbc/container.hpp"
#include "limits/reading.hpp"
#include "programs/program_test.hpp"
#include "support/errors.hpp"
#include "support/sanitizers.hpp"

#include <southpaw/gpu/bytecode.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <fmt/core.h>
#include <zlib.h>

namespace southpaw::test {
namespace {

// With a sanitizer or without optimisation, memory and time say nothing about the product.
#ifdef NDEBUG
constexpr std::optional<Caps> caps = is_sanitized ? std::nullopt : std::optional(Caps{5, 1'000'000'000});
#else
constexpr std::optional<Caps> caps;
#endif

/// In the pattern, {0} counts from 0 and {1} from 1.
std::string numbered(std::string_view pattern, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += fmt::format(fmt::runtime(pattern), i, i + 1);
    }
    return text;
}

std::string times(std::string_view piece, int count) {
    std::string text;
    while (count-- > 0) {
        text += piece;
    }
    return text;
}

std::uint32_t size_of(std::string_view content) {
    return static_cast<std::uint32_t>(content.size());
}

std::string deflated(std::string_view content) {
    uLongf size = compressBound(size_of(content));
    std::string stream(size, '\0');
    compress(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(content.data()),
             size_of(content));
    return stream.substr(0, size);
}

/// Of one grey bit to the pixel.
std::string square_png(std::uint32_t side, const std::string& data) {
    const auto big = [](std::uint32_t number) {
        const std::string bytes = u32({number});
        return std::string(bytes.rbegin(), bytes.rend());
    };
    const auto chunk = [&](const std::string& content) {
        const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(content.data()), size_of(content));
        return big(size_of(content) - 4) + content + big(static_cast<std::uint32_t>(sum));
    };
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR" + big(side) + big(side) + u8({1, 0, 0, 0, 0})) +
           chunk("IDAT" + data) + chunk("IEND");
}

/// Grey, 16,384 pixels square, and with one code in each table, so that zeros are valid data.
std::string jpeg_header() {
    const auto table = [](std::uint8_t kind) { return u8({0xFF, 0xC4, 0, 20, kind, 1}) + zeros(16); };
    return u8({0xFF, 0xD8, 0xFF, 0xDB, 0, 67, 0}) + std::string(64, '\1') +
           u8({0xFF, 0xC0, 0, 11, 8, 64, 0, 64, 0, 1, 1, 0x11, 0}) + table(0) + table(0x10) +
           u8({0xFF, 0xDA, 0, 8, 1, 1, 0, 0, 63, 0});
}

class Refusal : public ProgramTest {
protected:
    /// Through `render`, with no adapter to be had.
    void expect_refused_by_tool(const std::string& name, const std::string& cause) const {
        const Outcome outcome = run_program({{built_program("southpaw"), "render", name, "-o", "out.png"},
                                             {"SOUTHPAW_ADAPTER=none such", "VK_DRIVER_FILES=none.json"},
                                             folder.path(),
                                             caps});
        expect_failure(outcome, 1, cause);
        EXPECT_THAT(outcome.err, testing::HasSubstr(name));
    }

    void expect_refused(const std::string& name, std::string_view content, const std::string& cause) const {
        const std::filesystem::path file = folder.write(name, content);
        expect_refused_by_tool(name, cause);
        if (!HasFailure()) { // In this process there are no caps.
            EXPECT_ERROR(Error, cause, read_by_ending(file));
        }
    }
};

/// These take up to a second each before they reach their limits, and many times that where there are no
/// caps.
class LateRefusal : public Refusal {
protected:
    void SetUp() override {
        if (!caps) {
            GTEST_SKIP() << "it needs an optimised build with no sanitizer";
        }
    }

    void expect_refused_late(const std::string& name, std::string_view content,
                             const std::string& cause) const {
        folder.write(name, content);
        expect_refused_by_tool(name, cause);
    }

    const std::string too_much = "the limit for a model of its length";
};

TEST_F(Refusal, OfAFileThatIsTooLong) {
    for (const std::string name : {"a.png", "a.x", "a.fnt", "a.fx", "a.toml"}) {
        std::filesystem::resize_file(folder.write(name, ""), max_file_size + 1);
        expect_refused_by_tool(name, "bytes long; the limit is");
        std::filesystem::remove(folder / name);
    }
}

TEST_F(Refusal, OfAnImageThatPromisesMoreThanItHolds) {
    const auto bmp = [](std::uint32_t compression, const std::string& pixels) {
        return "BM" + u32({0, 0, 58, 40, 16384, 16384}) + u16({1, 8}) + u32({compression}) + zeros(24) +
               pixels;
    };
    expect_refused("a.bmp", bmp(0, ""), "is cut short");
    expect_refused("a.bmp", bmp(1, u8({0, 1})), "its runs leave out 268435456 pixels");
    expect_refused("a.dds",
                   "DDS " + u32({124, 0, 16384, 16384}) + zeros(56) + u32({32, 4}) + "DXT5" + zeros(40),
                   "is cut short");
    expect_refused("a.tga", u8({0, 0, 10}) + zeros(9) + u16({16384, 16384}) + u8({32, 0}) + zeros(11 << 20),
                   "is cut short");
    expect_refused("a.png", square_png(16385, ""), "each side must be 1 to 16384");
    expect_refused("a.png", square_png(16384, deflated(zeros(1000)) + zeros(40000)), "does not inflate");
    expect_refused("a.jpg", jpeg_header() + zeros(530000), "is cut short");
}

TEST_F(Refusal, OfAFontPastItsLimits) {
    folder.write("page.png", square_png(16384, zeros(40000)));
    folder.write("a.fnt", "common lineHeight=1\npage id=0 file=page.png\n"
                          "char id=1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n");
    EXPECT_ERROR(FileError, "page.png: its size is 16384x16384", read_by_ending(folder / "a.fnt"));
    expect_refused("a.fnt", "<font>" + std::string(5 << 20, '<'), "limit of 4194304 tags");
}

TEST_F(Refusal, OfAnEffectPastItsLimits) {
    expect_refused("a.fx", "#include \"a.fx\"", "nested too deeply");
    expect_refused("a.fx", "int a = " + std::string(100000, '('), "nested too deeply");
    expect_refused("a.fx", "#include \"" + times("../", 30000) + "b.fx\"", "cannot find");
    folder.write("once.fxh", "#pragma once");
    expect_refused("a.fx", times("#include \"once.fxh\"\n", 5000), "too many includes");

    hlsl::ParameterType endless{.type_class = hlsl::TypeClass::structure, .elements = 65536};
    for (int depth = 0; depth < 3; ++depth) {
        endless.members = {hlsl::Member{.type = endless}};
    }
    expect_refused(
        "a.fxo",
        string_of(hlsl::encode_effect({.buffers = {{}}, .parameters = {{.type = endless, .buffer = 0}}})),
        "a type's size");
}

TEST_F(Refusal, OfHlslWithAZeroByteIsACompileError) {
    EXPECT_ERROR(hlsl::CompileError, "a.fx: holds zero bytes",
                 hlsl::compile_effect({"int a;" + zeros(1), "a.fx"}));
}

TEST_F(Refusal, OfATechniqueDoesNotGrowWithItsLineOrItsFileName) {
    const std::string text = "#line 1 \"" + std::string(9999, 'a') + "\"\n" + std::string(9999, ' ') +
                             "technique { pass { PixelShader = asm {}; } }";
    EXPECT_EQ(hlsl::compile_effect({text}, {.log = Log([](LogLevel, std::string_view) {})})
                  .techniques.at(0)
                  .refusal,
              std::string(1000, 'a') + ":1: 'asm' blocks are not supported");
}

TEST_F(Refusal, OfDxbcPastItsLimits) {
    const auto decode = [](const dxbc::Words& code, const dxbc::Words& inputs,
                           const dxbc::Words& definitions = {}) {
        const std::vector<dxbc::Chunk> chunks{{dxbc::tag("SHDR"), code},
                                              {dxbc::tag("ISGN"), inputs},
                                              {dxbc::tag("OSGN"), {0, 8}},
                                              {dxbc::tag("RDEF"), definitions}};
        const dxbc::Words container = dxbc::write_container(chunks);
        decode_bytecode(std::as_bytes(std::span(container)));
    };
    const auto padded = [](dxbc::Words words, std::size_t size, std::uint32_t filling = 0) {
        words.resize(size, filling);
        return words;
    };
    const dxbc::Words no_code{0x40, 2};
    EXPECT_ERROR(FileError, "1024 elements", decode(no_code, padded({1025, 8}, 9999)));
    EXPECT_ERROR(FileError, "1024 resources", decode(no_code, {0, 8}, padded({0, 0, 1025}, 9999)));
    EXPECT_ERROR(FileError, "4096 bytes",
                 decode(no_code, padded(padded({1, 8, 32, 0, 0, 3, 0, 1}, 2000, ~0U), 2001)));
    if (caps) {
        constexpr std::uint32_t length = 127 * 33100 + 2; // Of instructions with 126 operands.
        EXPECT_ERROR(FileError, "instructions and operands",
                     decode(padded({0x40, length}, length, 127 << 24), {0, 8}));
    }
}

TEST_F(Refusal, OfMoreWarningsThanAnyoneReads) {
    std::vector<std::string> warnings;
    load_model_data(folder.write("a.obj", "v 0 0 0\n" + numbered("usemtl {0}\nf 1 1 1\n", 200)),
                    Log([&](LogLevel, std::string_view message) { warnings.emplace_back(message); }));
    ASSERT_EQ(warnings.size(), 101);
    EXPECT_THAT(warnings.back(), testing::HasSubstr("further warnings are left out"));
}

TEST_F(Refusal, OfAModelPastItsLimits) {
    expect_refused("a.gltf", std::string(1 << 20, '['), "nested more than 64");
    expect_refused("a.x", "xof 0303bzip0032" + u32({1U << 30}), "the limit is");
    expect_refused("a.obj", "g " + std::string(1 << 16, 'g') + times("\nusemtl a\nf 1 1 1", 600),
                   "the limit for a model of its length");
    const std::string array = "d" + u32({1 << 27, 1, 1 << 20}) + zeros(1 << 20);
    expect_refused("a.fbx",
                   "Kaydara FBX Binary  " + u8({0, 0x1A, 0}) +
                       u32({7400, 41 + size_of(array), 1, size_of(array)}) + "\1a" + array,
                   "the limit for a model of its length");
}

TEST_F(Refusal, OfAScenePastItsLimitsOrWithABadFile) {
    const std::string start = "version = 1\n";
    expect_refused("a.toml", start + "a = [" + std::string(2 << 20, ','), "the limit is 1048576");
    expect_refused("a.toml",
                   start + numbered("[[object]]\nshape = 'sphere'\nsegments = 512\nradius = {1}\n", 200),
                   "vertices in shapes that differ");
    expect_refused("a.toml", start + numbered("[[text]]\ntext = 'a'\nsize = {1}\n", 300),
                   "256 fonts and sizes");
    folder.write("a.fx", "");
    expect_refused("a.toml", start + times("[[post]]\neffect = 'a.fx'\n", 300), "256 post effects");
    expect_refused("a.toml",
                   start + numbered("[[object]]\nshape = 'box'\neffect = 'a.fx'\ndefines.A = {0}\n", 1100),
                   "1024 effects");
    folder.write("b.png", square_png(16385, ""));
    expect_refused("a.toml", start + "[[sprite]]\nimage = 'b.png'", "b.png: cannot be loaded");
}

TEST_F(Refusal, OfTomlThatWouldTakeQuadraticTime) {
    const std::string passages = "version = 1 # it's\na = ['\\', \"\\\"\", '''a'''', '']\n";
    expect_refused("a.toml", passages + numbered("k{0}.a.'b'.c.d.e.f.g.h = 1\n", 17000),
                   "131072 dots in keys");
    expect_refused("a.toml", passages + numbered("[[k{0}]]\n", 5000), "4096 [[headers]]");
    const std::string harmless = "[[text]]\ntext = '" + times(".=", 2000) + "' # .=\n";
    EXPECT_NO_THROW(read_by_ending(folder.write("a.toml", "version = 1\n" + times(harmless, 70))));
}

TEST_F(LateRefusal, OfAnEffectThatGrowsWithoutEnd) {
    expect_refused_late("a.fx", numbered("#define M{0} M{1} M{1}\n", 60) + "M0", "expand to too much");
    expect_refused_late("a.fx",
                        "int u; int f0(int a) { return a * a; }" +
                            numbered("int f{1}(int a) {{ return f{0}(f{0}(a)); }}", 40) +
                            "int g() : SV_Target { return f40(u); }"
                            "technique { pass { PixelShader = compile ps_4_0 g(); } }",
                        "too large");
    const std::string name(60, 'a');
    expect_refused_late(
        "a.fx", numbered("static int " + name + "{0};\n", 30000) + "void f() {" + times(name + ";", 50) + "}",
        "did you mean");
}

TEST_F(LateRefusal, OfAModelThatInflatesOrRepeatsItself) {
    const std::string objects = times("a{}", 10000);
    const std::string block = "CK" + deflated(objects).substr(2);
    const auto length = static_cast<std::uint16_t>(block.size());
    expect_refused_late(
        "a.x", "xof 0303tzip0032" + u32({16 + 30000 * 1000}) + times(u16({30000, length}) + block, 1000),
        too_much);
    expect_refused_late("a.x",
                        "xof 0303txt 0032 Mesh m { 1; 0;0;0;; 1; 99999;" + times("0,", 99999) + "}" +
                            times("Frame { { m } }", 20000),
                        "1073741824 triangles");

    folder.write("a.bin", zeros(1 << 20));
    expect_refused_late("a.gltf",
                        R"({"asset":{"version":"2.0"},"buffers":[{"uri":"a.bin","byteLength":1048576}],
                            "accessors":[{"componentType":5126,"count":1000000,"type":"VEC3"}],
                            "nodes":[{"mesh":0}],"meshes":[{"primitives":[)" +
                            times(R"({"mode":5,"attributes":{"POSITION":0}},)", 1000) + "{}]}]}",
                        too_much);

    const std::string concave = "f" + times(" 1 2 3 4", 1024) + "\n";
    expect_refused_late("a.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 1 1 0\n" + times(concave, 100), too_much);
}

} // namespace
} // namespace southpaw::test
