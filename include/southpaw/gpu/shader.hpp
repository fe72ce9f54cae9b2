#pragma once

#include <southpaw/core/shader_code.hpp>

#include <memory>

namespace southpaw {

class Device;

namespace gpu {
class ShaderResource;
struct Access;
} // namespace gpu

/// Compiled code for one stage, ready for a Context. Copies share it.
class Shader {
public:
    /// No shader.
    Shader() = default;
    /// Takes what `hlsl::compile_shader` makes.
    Shader(Device& device, ShaderCode code);

    explicit operator bool() const { return resource_ != nullptr; }
    bool operator==(const Shader&) const = default;

    /// Throws UsageError if there is no shader.
    const ShaderCode& code() const;

private:
    friend gpu::Access;

    std::shared_ptr<gpu::ShaderResource> resource_;
};

} // namespace southpaw
