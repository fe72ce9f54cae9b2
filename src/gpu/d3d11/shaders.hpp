#pragma once

#include "core/dxbc/container.hpp"
#include "gpu/d3d11/native_device.hpp"

namespace southpaw::gpu::d3d11 {

/// Any stage's.
using NativeShader = std::shared_ptr<ID3D11DeviceChild>;

/// Lets pipelines that differ only in their states share shaders, so that the driver compiles each once.
class ShaderPool {
public:
    explicit ShaderPool(const NativeDevice& device) : device_(device) {}

    /// It must go before the pool does.
    NativeShader get(ShaderStage stage, const dxbc::Words& code, std::string_view name);

private:
    const NativeDevice& device_;
    std::map<dxbc::Words, std::weak_ptr<ID3D11DeviceChild>> shaders_;
};

/// Null takes the stage away.
void set_shader(NativeContext& context, ShaderStage stage, ID3D11DeviceChild* shader);

} // namespace southpaw::gpu::d3d11
