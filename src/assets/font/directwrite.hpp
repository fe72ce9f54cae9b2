#pragma once

#include <southpaw/core/error.hpp>

#include <dwrite.h>
#include <fmt/core.h>
#include <wrl/client.h>

#include <cstdint>

// Small tools for calling DirectWrite.
namespace southpaw::assets::directwrite {

using Microsoft::WRL::ComPtr;

inline void check(HRESULT result, std::string_view action) {
    if (FAILED(result)) {
        throw Error(fmt::format("cannot {}: DirectWrite's error {:#010x}", action,
                                static_cast<std::uint32_t>(result)));
    }
}

inline ComPtr<IDWriteFactory> factory() {
    ComPtr<IDWriteFactory> shared;
    check(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                              reinterpret_cast<IUnknown**>(shared.GetAddressOf())),
          "use the system's text services");
    return shared;
}

} // namespace southpaw::assets::directwrite
