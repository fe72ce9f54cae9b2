#pragma once

#include "gpu/d3d11/api.hpp"

namespace southpaw::gpu::d3d11 {

/// A device of Direct3D's, and what it can do. An adapter tells little until it has one.
struct NativeDevice {
    /// A null adapter means WARP. If there can be no device on it, `info.refusal` says why.
    NativeDevice(IDXGIAdapter1* adapter, bool validation);

    ID3D11Device* operator->() const { return handle.Get(); }

    /// Passes on, as errors, what the debug layer has had to say.
    void report_messages(const Log& log) const;

    ComPtr<ID3D11Device> handle;
    ComPtr<NativeContext> context;
    ComPtr<ID3D11InfoQueue> messages; ///< Null without the debug layer.
    ComPtr<IDXGIAdapter1> dxgi_adapter;
    D3D_FEATURE_LEVEL level{};
    D3D11_FEATURE_DATA_D3D11_OPTIONS options{};
    AdapterInfo info;
};

/// Those that are not WARP, in the system's order.
std::vector<ComPtr<IDXGIAdapter1>> hardware_adapters();

} // namespace southpaw::gpu::d3d11
