#pragma once

#include "dxbc/blob.hpp"

#include <southpaw/hlsl/compiler.hpp>

#include <gmock/gmock.h>

#include <cstring>

namespace southpaw::test {

inline hlsl::Options quiet() {
    return {.forms = ShaderForms::both, .log = Log([](LogLevel, std::string_view) {})};
}

/// What spirv-val says of the code for Vulkan 1.3: nothing if it is valid.
std::string spirv_faults(std::span<const std::uint32_t> code);
std::string disassemble(std::span<const std::uint32_t> code);

/// Runs a pixel shader that computes with integers, reads one constant buffer and writes one target.
std::vector<std::uint32_t> run_spirv(std::span<const std::uint32_t> code,
                                     std::span<const std::uint32_t> constants);

/// What is wrong with either form of the code; nothing if both are valid.
inline std::string code_faults(const ShaderCode& code) {
    return spirv_faults(code.spirv) + dxbc::faults(code.dxbc);
}

/// With both forms of code. Fails the test if any is not valid.
inline hlsl::EffectData effect_of(std::string_view text, hlsl::Options options = quiet()) {
    options.forms = ShaderForms::both;
    hlsl::EffectData effect = hlsl::compile_effect({std::string(text), "folder/test.fx"}, options);
    for (const hlsl::Shader& shader : effect.shaders) {
        EXPECT_EQ(code_faults(shader.code), "") << text;
    }
    return effect;
}

/// The same, for the function `main`.
inline ShaderCode shader_of(std::string_view profile, std::string_view text) {
    ShaderCode code =
        hlsl::compile_shader({std::string(text), "test.hlsl"}, {.profile = std::string(profile)}, quiet());
    EXPECT_EQ(code_faults(code), "") << text;
    return code;
}

inline int parameter_index(const hlsl::EffectData& effect, std::string_view name) {
    for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
        if (effect.parameters[i].name == name) {
            return static_cast<int>(i);
        }
    }
    throw Error("the test names no parameter of its effect");
}

inline const hlsl::Parameter& parameter(const hlsl::EffectData& effect, std::string_view name) {
    return effect.parameters[parameter_index(effect, name)];
}

/// The buffers of an effect, as a program would keep them.
struct Uniforms {
    explicit Uniforms(const hlsl::EffectData& owner) : effect(owner) {
        for (const hlsl::ConstantBuffer& buffer : effect.buffers) {
            buffers.push_back(buffer.defaults);
        }
    }

    template <class T>
    void set(std::string_view name, T value) {
        std::memcpy(place(name), &value, sizeof value);
    }
    template <class T>
    T get(std::string_view name) {
        T value{};
        std::memcpy(&value, place(name), sizeof value);
        return value;
    }
    std::byte* place(std::string_view name) {
        const hlsl::Parameter& found = parameter(effect, name);
        return &buffers.at(found.buffer.value()).at(found.offset);
    }

    const hlsl::EffectData& effect;
    std::vector<Bytes> buffers;
};

} // namespace southpaw::test
