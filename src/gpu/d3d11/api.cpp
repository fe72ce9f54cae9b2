#include "gpu/d3d11/api.hpp"

#include <fmt/core.h>

namespace southpaw::gpu::d3d11 {

std::string cause_of(HRESULT result) {
    constexpr auto sdk_component_missing = static_cast<HRESULT>(0x887A002D); // MinGW has no name for it.
    switch (result) {
    case E_OUTOFMEMORY: return "out of GPU memory or main memory";
    case E_INVALIDARG: return "Direct3D refuses the arguments";
    case E_ACCESSDENIED: return "the window already has a swap chain";
    case DXGI_ERROR_DEVICE_REMOVED: return "the device was removed";
    case DXGI_ERROR_DEVICE_HUNG: return "the GPU has hung";
    case DXGI_ERROR_DEVICE_RESET: return "the device was reset";
    case DXGI_ERROR_DRIVER_INTERNAL_ERROR: return "the driver has failed";
    case DXGI_ERROR_INVALID_CALL: return "Direct3D refuses the call";
    case DXGI_ERROR_UNSUPPORTED: return "it lacks Direct3D's feature level 11";
    case D3D11_ERROR_TOO_MANY_UNIQUE_STATE_OBJECTS:
    case D3D11_ERROR_TOO_MANY_UNIQUE_VIEW_OBJECTS: return "Direct3D allows no more of them";
    case sdk_component_missing: return "the Direct3D debug layer is not installed";
    default: return fmt::format("Direct3D error {:#010x}", static_cast<std::uint32_t>(result));
    }
}

void check_vital(HRESULT result, std::string_view action) {
    if (FAILED(result)) {
        throw DeviceLost(fmt::format("cannot {}: {}", action, cause_of(result)));
    }
}

void check(HRESULT result, std::string_view action) {
    if (result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_HUNG ||
        result == DXGI_ERROR_DEVICE_RESET || result == DXGI_ERROR_DRIVER_INTERNAL_ERROR) {
        check_vital(result, action);
    }
    if (FAILED(result)) {
        throw DeviceError(fmt::format("cannot {}: {}", action, cause_of(result)));
    }
}

void name_object(ID3D11DeviceChild& object, std::string_view name) {
    if (!name.empty()) {
        object.SetPrivateData(WKPDID_D3DDebugObjectName, to_uint(name.size()), name.data());
    }
}

} // namespace southpaw::gpu::d3d11
