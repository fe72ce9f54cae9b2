#pragma once

#include "render/fixed_function/keys.hpp"

#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/shader.hpp>
#include <southpaw/hlsl/instancing.hpp>

namespace southpaw::render::fixed {

/// An effect's shaders, as they are and with the steps that Direct3D 9 ran after them. Each is made on first
/// use: a large effect has hundreds that a program never draws with.
class ShaderVariants {
public:
    /// All of its shaders take the `instanced` uniforms from each instance.
    ShaderVariants(Device& device, const hlsl::EffectData& effect,
                   std::vector<hlsl::InstanceRegister> instanced = {})
        : device_(device.borrow()), effect_(effect), instanced_(std::move(instanced)),
          shaders_(effect.shaders.size()) {}

    const std::vector<hlsl::InstanceRegister>& instanced() const { return instanced_; }

    const Shader& original(int index);
    /// The shader itself, unless it is a variant.
    const Shader& original_of(const Shader& shader) const;

    /// Whether it is one of the originals, as the next two need.
    bool has(const Shader& shader) const;
    const Shader& with_clipping(const Shader& vertex) { return variant(vertex, {}); }
    const Shader& with_finish(const Shader& pixel, FinishKey finish) { return variant(pixel, finish); }

private:
    struct Variant {
        Shader original;
        FinishKey finish;
        Shader shader;
    };

    const Shader& variant(const Shader& original, FinishKey finish);

    Device device_;
    const hlsl::EffectData& effect_;
    std::vector<hlsl::InstanceRegister> instanced_;
    std::vector<Shader> shaders_;
    std::vector<Variant> variants_;
};

} // namespace southpaw::render::fixed
