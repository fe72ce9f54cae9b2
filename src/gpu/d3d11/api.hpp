#pragma once

#include "gpu/seam.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <d3d11_1.h>
#include <dxgi1_5.h>
#include <wrl/client.h>

#undef near
#undef far

namespace southpaw::gpu::d3d11 {

using Microsoft::WRL::ComPtr;
using NativeContext = ID3D11DeviceContext1;

/// "the GPU has hung", and the like.
std::string cause_of(HRESULT result);

/// Throws DeviceLost or DeviceError for a failure. The action completes "cannot …".
void check(HRESULT result, std::string_view action);
/// For a call after whose failure the device cannot go on: any failure is a loss.
void check_vital(HRESULT result, std::string_view action);

/// Calls a function whose last parameter receives a new object.
template <class T, class Make>
ComPtr<T> create(std::string_view action, Make make) {
    ComPtr<T> made;
    check(make(made.GetAddressOf()), action);
    return made;
}

/// Null if the object has no such interface.
template <class T>
ComPtr<T> query(IUnknown& object) {
    ComPtr<T> found;
    object.QueryInterface(__uuidof(T), reinterpret_cast<void**>(found.GetAddressOf()));
    return found;
}

/// For the debug layer's messages, and for debuggers.
void name_object(ID3D11DeviceChild& object, std::string_view name);

/// The front end has checked every number against the adapter's limits.
template <class Number>
constexpr UINT to_uint(Number number) {
    return static_cast<UINT>(number);
}

} // namespace southpaw::gpu::d3d11
