#include "gpu/d3d11/shaders.hpp"

#include <fmt/core.h>

namespace southpaw::gpu::d3d11 {

namespace {

ComPtr<ID3D11DeviceChild> load_shader(const NativeDevice& device, ShaderStage stage, dxbc::WordSpan code,
                                      std::string_view action) {
    const void* const start = code.data();
    const std::size_t size = code.size_bytes();
    switch (stage) {
    case ShaderStage::vertex:
        return create<ID3D11VertexShader>(
            action, [&](auto made) { return device->CreateVertexShader(start, size, nullptr, made); });
    case ShaderStage::geometry:
        return create<ID3D11GeometryShader>(
            action, [&](auto made) { return device->CreateGeometryShader(start, size, nullptr, made); });
    case ShaderStage::pixel:
        return create<ID3D11PixelShader>(
            action, [&](auto made) { return device->CreatePixelShader(start, size, nullptr, made); });
    default:
        return create<ID3D11ComputeShader>(
            action, [&](auto made) { return device->CreateComputeShader(start, size, nullptr, made); });
    }
}

} // namespace

NativeShader ShaderPool::get(ShaderStage stage, const dxbc::Words& code, std::string_view name) {
    if (const auto known = shaders_.find(code); known != shaders_.end()) {
        return known->second.lock();
    }
    ComPtr<ID3D11DeviceChild> made = load_shader(device_, stage, code, fmt::format("load {}", name));
    name_object(*made.Get(), name);
    const auto entry = shaders_.try_emplace(code).first;
    NativeShader shared(made.Detach(), [this, entry](ID3D11DeviceChild* shader) {
        shader->Release();
        shaders_.erase(entry);
    });
    entry->second = shared;
    return shared;
}

void set_shader(NativeContext& context, ShaderStage stage, ID3D11DeviceChild* shader) {
    switch (stage) {
    case ShaderStage::vertex:
        return context.VSSetShader(static_cast<ID3D11VertexShader*>(shader), nullptr, 0);
    case ShaderStage::geometry:
        return context.GSSetShader(static_cast<ID3D11GeometryShader*>(shader), nullptr, 0);
    case ShaderStage::pixel: return context.PSSetShader(static_cast<ID3D11PixelShader*>(shader), nullptr, 0);
    case ShaderStage::compute:
        return context.CSSetShader(static_cast<ID3D11ComputeShader*>(shader), nullptr, 0);
    }
}

} // namespace southpaw::gpu::d3d11
