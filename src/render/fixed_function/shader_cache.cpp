#include "render/fixed_function/shader_cache.hpp"

#include "shaders/fixed_function.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace southpaw::render::fixed {

namespace {

using Macros = std::vector<hlsl::Define>;

/// No file can have this name on Windows, so it tells these shaders from a program's.
constexpr std::string_view source_name = "<fixed function>";

template <class Key>
std::span<const std::byte> spell(std::string& text, char stage, const Key& key) {
    static_assert(std::has_unique_object_representations_v<Key> && alignof(Key) == 1);
    text.assign(1, stage).append(reinterpret_cast<const char*>(&key), sizeof key);
    return std::as_bytes(std::span(&key, 1));
}

hlsl::Define flag(const char* name, bool value) {
    return {name, value ? "1" : "0"};
}

/// Adds `X(SEMANTIC0)` for each of the pixel shader's inputs that is a sprite's coordinate, or else that is
/// copied.
void list_inputs(std::string& text, const PointLink& link, bool sprite_coordinates) {
    for (const SignatureElement& input : link.pixel.inputs) {
        const bool spans_sprite = link.sprites && input.semantic == "TEXCOORD";
        const bool is_copied = !spans_sprite && input.semantic != "PSIZE" &&
                               has_semantic(link.vertex.outputs, input.semantic, input.index);
        if (sprite_coordinates ? spans_sprite : is_copied) {
            fmt::format_to(std::back_inserter(text), "X({}{})", input.semantic, input.index);
        }
    }
}

} // namespace

template <class Defines>
const Shader& ShaderCache::find_or_compile(const char* entry, const char* profile, Defines defines) {
    auto found = shaders_.find(key_);
    if (found == shaders_.end()) {
        ShaderCode code = hlsl::compile_shader({shaders::fixed_function_fx, source_name}, {entry, profile},
                                               {.defines = defines(), .warnings_as_errors = true});
        found = shaders_.emplace(key_, Shader(device_, std::move(code))).first;
    }
    return found->second;
}

const Shader& ShaderCache::vertex(const VertexKey& key) {
    const auto bytes = spell(key_, 'v', key);
    return find_or_compile("Place", "vs_3_0", [&] {
        return Macros{{"VERTEX_STAGE"},
                      key_macro(bytes),
                      flag("SIZES_POINTS", key.sizes_points()),
                      flag("CLIPS", key.clipped)};
    });
}

const Shader& ShaderCache::points(const PointLink& link) {
    const bool sized = has_semantic(link.vertex.outputs, "PSIZE");
    spell(key_, 'g', std::array{sized, link.clipped});
    const std::size_t copied = key_.size();
    list_inputs(key_, link, false);
    key_ += ' ';
    const std::size_t spanned = key_.size();
    list_inputs(key_, link, true);
    return find_or_compile("Expand", "gs_4_0", [&] {
        return Macros{{"POINT_STAGE"},
                      {"COPIED(X)", key_.substr(copied, spanned - copied)},
                      {"SPRITE_COORDINATES(X)", key_.substr(spanned)},
                      flag("SIZES_POINTS", sized),
                      flag("CLIPS", link.clipped)};
    });
}

const Shader& ShaderCache::pixel(const PixelKey& key) {
    const auto bytes = spell(key_, 'p', key);
    return find_or_compile("Shade", "ps_3_0",
                           [&] { return Macros{key_macro(bytes), shading_macro(key.finish)}; });
}

bool is_fixed_function(const Shader& shader) {
    return shader && shader.code().name.starts_with(source_name);
}

bool has_semantic(std::span<const SignatureElement> signature, std::string_view semantic, int index) {
    return std::ranges::any_of(signature, [&](const SignatureElement& element) {
        return element.index == index && element.semantic == semantic;
    });
}

hlsl::Define key_macro(std::span<const std::byte> key) {
    hlsl::Define macro{"KEY", ""};
    for (const std::byte number : key) {
        macro.value += fmt::format("{},", static_cast<int>(number));
    }
    macro.value.pop_back();
    return macro;
}

hlsl::Define shading_macro(FinishKey finish) {
    return {"SHADING", finish.flat ? "nointerpolation" : ""};
}

} // namespace southpaw::render::fixed
