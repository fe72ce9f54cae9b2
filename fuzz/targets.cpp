// The libFuzzer targets. Each gives its input to a parser, and then uses the result as the engine would. A
// refusal is the right answer to bad input; any other exception, and any broken promise, is a finding.

#include "assets/reading.hpp"
#include "core/dxbc/link.hpp"
#include "gpu/d3d11/bytecode.hpp"
#include "gpu/d3d11/shader_edits.hpp"
#include "render/scene_file/plan.hpp"

#include <southpaw/assets/font_file.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/assets/pose.hpp>
#include <southpaw/gpu/bytecode.hpp>
#include <southpaw/hlsl/instancing.hpp>
#include <southpaw/hlsl/numbers.hpp>
#include <southpaw/hlsl/pass_state.hpp>
#include <southpaw/hlsl/precompiled.hpp>
#include <southpaw/hlsl/standalone.hpp>

#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace southpaw::fuzz {

namespace {

using assets::as_chars;
using assets::bytes_of;

void expect(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

/// Nothing if it is refused.
template <class Refusal = FileError, class Read>
auto attempt(Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

Log silence() {
    return Log([](LogLevel, std::string_view) {});
}

/// In the current folder, beside the files that an input may name.
std::filesystem::path as_file(const char* name, std::string_view content) {
    std::ofstream(name, std::ios::binary) << content;
    return name;
}

std::uint32_t crc_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void put_number(std::string& content, std::size_t at, std::uint64_t number, std::size_t size,
                bool big = false) {
    for (std::size_t i = 0; i < size; ++i) {
        content[at + (big ? size - 1 - i : i)] = static_cast<char>(number >> (8 * i));
    }
}

void use_effect(const hlsl::EffectData& effect) {
    std::vector<Bytes> values;
    std::ranges::transform(effect.buffers, std::back_inserter(values), &hlsl::ConstantBuffer::defaults);
    for (int index = 0; const hlsl::Parameter& parameter : effect.parameters) {
        const hlsl::ParameterType& type = parameter.type;
        if (parameter.buffer) {
            hlsl::read_numbers(values[*parameter.buffer], type, type.elements, parameter.offset);
            hlsl::registers_of(type, type.elements, *parameter.buffer, parameter.offset);
        } else if (type.type_class == hlsl::TypeClass::sampler) {
            attempt<Error>([&] { return hlsl::sampler_setup(effect, {index}, values); });
        }
        ++index;
    }
    hlsl::registers_in_states(effect);
    for (const hlsl::Technique& technique : effect.techniques) {
        hlsl::PassState state({});
        for (const hlsl::Pass& pass : technique.passes) {
            attempt<Error>([&] { // A computed state may be out of range.
                state.apply(effect, pass, values);
                hlsl::for_each_other_state(effect, pass, values, [](auto&&...) {});
                hlsl::slot_setup(effect, pass, 0, {}, values);
                return state.render_state();
            });
        }
    }
    constexpr std::size_t longest_to_compile_again = 500;
    if (!effect.shaders.empty() && effect.source.size() <= longest_to_compile_again) {
        attempt<hlsl::CompileError>([&] { return hlsl::inspect_uniform_use(effect, 0); });
    }
}

/// An effect, or, after a first line such as "//ps_5_0", a shader called main.
void fuzz_hlsl(std::string_view input) {
    const hlsl::Source source{std::string(input), "input.fx"};
    const hlsl::Options options{.forms = ShaderForms::both, .log = silence()};
    if (input.starts_with("//") && input.find("s_") == 3) {
        const hlsl::EntryPoint entry{.profile = std::string(input.substr(2, 6))};
        if (attempt<hlsl::CompileError>([&] { return hlsl::compile_shader(source, entry, options); })) {
            attempt<hlsl::CompileError>([&] { return hlsl::compile_standalone(source, entry, options); });
        }
    } else if (const auto effect =
                   attempt<hlsl::CompileError>([&] { return hlsl::compile_effect(source, options); })) {
        use_effect(hlsl::decode_effect(hlsl::encode_effect(*effect), "input.spfx"));
    }
}

void fuzz_precompiled(std::string_view input) {
    constexpr std::size_t checksum_at = 12;
    constexpr std::size_t size_at = 16;
    constexpr std::size_t header_bytes = 24;
    std::string content(input);
    if (input.size() >= header_bytes) {
        put_number(content, checksum_at, crc_of(input.substr(header_bytes)), 4);
        put_number(content, size_at, input.size() - header_bytes, 8);
    }
    if (const auto effect = attempt([&] { return hlsl::decode_effect(bytes_of(content), "input.spfx"); })) {
        use_effect(*effect);
    }
}

void fuzz_image(std::string_view input) {
    constexpr std::size_t largest_to_convert = 1 << 16;
    const auto image = attempt([&] { return decode_image(bytes_of(input), "input"); });
    if (image && image->bytes().size() <= largest_to_convert) {
        all_to_rgba8(with_mips(*image));
    }
}

/// Mends the checksums of the chunks, and the length and checksum of pixels that are stored uncompressed.
void fuzz_png(std::string_view input) {
    constexpr std::size_t chunk_overhead = 12;
    constexpr std::size_t stored_overhead = 11;
    std::string content(input);
    for (std::size_t at = 8; at + chunk_overhead <= input.size();) {
        const std::size_t size = assets::big_endian<std::uint32_t>(&bytes_of(input)[at]);
        if (size > input.size() - at - chunk_overhead) {
            break;
        }
        const std::size_t data = at + 8;
        if (size >= stored_overhead && input.substr(at + 4).starts_with("IDAT\x78\x01\x01")) {
            const std::size_t length = size - stored_overhead;
            put_number(content, data + 3, (length & 0xFFFF) | ~length << 16, 4);
            const auto* rows = reinterpret_cast<const Bytef*>(&input[data + 7]);
            put_number(content, data + size - 4, adler32_z(1, rows, length), 4, true);
        }
        put_number(content, data + size, crc_of(std::string_view(content).substr(at + 4, size + 4)), 4, true);
        at += size + chunk_overhead;
    }
    fuzz_image(content);
}

void fuzz_font(std::string_view input) {
    if (!attempt([&] { return decode_font_descriptor(bytes_of(input), "input.fnt"); })) {
        return;
    }
    const auto font = attempt([&] { return load_font_data(as_file("input.fnt", input)); });
    for (const Glyph& glyph : font ? font->glyphs : std::vector<Glyph>()) {
        const auto [x, y, width, height] = glyph.source;
        const Size page = font->pages.at(glyph.page).size();
        expect(std::min({x, y, page.width - x - width, page.height - y - height}) >= 0,
               "a glyph lies inside its page");
    }
}

void fuzz_scene(std::string_view input) {
    attempt([&] {
        const TomlValue top = TomlValue::parse(input, "input.toml");
        return render::ScenePlan(top).camera.viewpoint({}, 1);
    });
}

void check_mesh(const MeshData& mesh) {
    const std::size_t count = mesh.positions.size();
    expect(!mesh.indices.empty() && mesh.indices.size() % 3 == 0 && std::ranges::max(mesh.indices) < count,
           "a mesh has whole triangles");
    expect(mesh.normals.size() == count, "a mesh has normals");
    for (const std::size_t size :
         {mesh.texcoords.size(), mesh.colors.size(), mesh.tangents.size(), mesh.bone_weights.size()}) {
        expect(size == 0 || size == count, "an attribute has a value for each position");
    }
}

void fuzz_model(const char* name, std::string_view input) {
    const auto model = attempt([&] { return load_model_data(as_file(name, input), silence()); });
    if (!model) {
        return;
    }
    std::ranges::for_each(model->meshes, check_mesh);
    Pose pose{Skeleton(*model)};
    for (int clip = 0; clip < std::ssize(model->clips); ++clip) {
        pose.sample(clip, 0.3);
    }
    std::vector<Matrix> nodes_to_model;
    pose.nodes_to_model(nodes_to_model);
    for (const ModelNode& node : model->nodes) {
        for (const ModelPart& part : node.parts) {
            const MaterialData& material = model->materials.at(part.material);
            expect(material.texture.value_or(-1) < std::ssize(model->images), "a material's texture exists");
            if (const MeshData& mesh = model->meshes.at(part.mesh); part.skin) {
                posed_mesh(mesh, model->skins.at(*part.skin), nodes_to_model);
            }
        }
    }
}

/// What follows a form feed is the material file.
void fuzz_obj(std::string_view input) {
    const std::size_t end = std::min(input.find('\f'), input.size());
    as_file("input.mtl", input.substr(end));
    fuzz_model("input.obj", input.substr(0, end));
}

/// Each "DXBC" starts a shader, which gets a new checksum. Two are then joined, as the stages of a pipeline.
void fuzz_dxbc(std::string_view input) {
    constexpr std::size_t count_word = 7;
    attempt([&] { return decode_bytecode(bytes_of(input), "input.cso"); });
    std::vector<dxbc::Words> shaders;
    while (shaders.size() < 2 && input.size() > 4 * (count_word + 1)) {
        const std::string_view own = input.substr(0, input.find("DXBC", 4));
        input.remove_prefix(own.size());
        dxbc::Words words(own.size() / 4);
        std::memcpy(words.data(), own.data(), 4 * words.size());
        std::vector<dxbc::Chunk> chunks;
        std::size_t at = words.size() > count_word ? count_word + 1 + words[count_word] : words.size();
        while (at + 2 <= words.size()) {
            const auto content = std::span(words).subspan(at + 2);
            const std::size_t size = std::min<std::size_t>(words[at + 1] / 4, content.size());
            chunks.push_back({words[at], {content.data(), content.data() + size}});
            at += 2 + size;
        }
        const dxbc::Words mended = dxbc::write_container(chunks);
        if (const auto code = attempt([&] { return decode_bytecode(std::as_bytes(std::span(mended))); })) {
            gpu::d3d11::find_bytecode_samplings(*code);
            shaders.push_back(code->dxbc);
        }
    }
    for (const dxbc::Words& shader : shaders) {
        using namespace gpu::d3d11;
        attempt<Error>(
            [&] { return with_plain_buffers(shader, {{WrittenSlot{}, WrittenSlot{0, true, 1}}}); });
        attempt<Error>([&] { return with_missing_channels_as_one(shader, {{NarrowTexture{0, 1}}}); });
        attempt<Error>([&] { return with_passed_w(shader); });
    }
    if (shaders.size() == 2) {
        attempt<Error>([&] { return dxbc::link(shaders[0], shaders[1]); });
    }
}

struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
    std::string_view start; ///< Inputs that lack it belong to another target.
};

constexpr auto targets = std::to_array<Target>({
    {"hlsl", fuzz_hlsl},
    {"precompiled", fuzz_precompiled},
    {"dds", fuzz_image, "DDS "},
    {"bmp", fuzz_image, "BM"},
    {"tga", fuzz_image},
    {"png", fuzz_png, "\x89PNG"},
    {"font_text", fuzz_font},
    {"font_xml", fuzz_font, "<"},
    {"font_binary", fuzz_font, "BMF"},
    {"scene", fuzz_scene},
    {"x", [](std::string_view input) { fuzz_model("input.x", input); }},
    {"gltf", [](std::string_view input) { fuzz_model("input.gltf", input); }},
    {"fbx", [](std::string_view input) { fuzz_model("input.fbx", input); }},
    {"obj", fuzz_obj},
    {"dxbc", fuzz_dxbc},
});

const Target* chosen = nullptr; // libFuzzer's functions have no room for a context.

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming,readability-non-const-parameter): libFuzzer declares it.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const std::string argument : std::span(*arguments, *count)) {
        for (const Target& target : targets) {
            chosen = argument == fmt::format("--target={}", target.name) ? &target : chosen;
        }
    }
    if (chosen == nullptr) {
        fmt::print(stderr, "Give --target=NAME, with the name of a folder in fuzz/seeds.\n");
        std::exit(2);
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer declares it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr int keep_out_of_corpus = -1;
    const std::string_view input = as_chars(std::as_bytes(std::span(data, size)));
    if (!input.starts_with(chosen->start)) {
        return keep_out_of_corpus;
    }
    chosen->run(input);
    return 0;
}

} // namespace southpaw::fuzz
