#pragma once

#include "render/fixed_function/keys.hpp"

#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/shader.hpp>
#include <southpaw/hlsl/compiler.hpp>

#include <unordered_map>

namespace southpaw::render::fixed {

/// The two shaders between which points become squares, and how.
struct PointLink {
    const ShaderCode& vertex;
    const ShaderCode& pixel;
    bool sprites = false;
    bool clipped = false;
};

/// Compiles each specialisation of shaders/fixed_function.fx once. Finding one again allocates nothing.
class ShaderCache {
public:
    explicit ShaderCache(Device& device) : device_(device.borrow()) {}

    const Shader& vertex(const VertexKey& key);
    const Shader& points(const PointLink& link);
    const Shader& pixel(const PixelKey& key);

private:
    template <class Defines>
    const Shader& find_or_compile(const char* entry, const char* profile, Defines defines);

    Device device_;
    std::string key_; ///< Of the shader that is wanted: a letter for its stage, and its key's bytes.
    std::unordered_map<std::string, Shader> shaders_;
};

/// Whether it came from any ShaderCache.
bool is_fixed_function(const Shader& shader);

bool has_semantic(std::span<const SignatureElement> signature, std::string_view semantic, int index = 0);

/// The macro KEY: the bytes as a list of numbers.
hlsl::Define key_macro(std::span<const std::byte> key);
/// The macro SHADING: how colours are interpolated.
hlsl::Define shading_macro(FinishKey finish);

} // namespace southpaw::render::fixed
