#include "gpu/d3d11/native_device.hpp"

#include "core/platform.hpp"
#include "gpu/d3d11/formats.hpp"

#include <fmt/core.h>

namespace southpaw::gpu::d3d11 {

namespace {

/// What feature level 11 promises.
constexpr Limits level_11_limits{
    .texture_side = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION,
    .volume_side = D3D11_REQ_TEXTURE3D_U_V_OR_W_DIMENSION,
    .texture_layers = D3D11_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION,
    .color_targets = D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT,
    .anisotropy = D3D11_REQ_MAXANISOTROPY,
    .vertex_attributes = 32,
    .constant_buffer_bytes = D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT * constant_register_size,
    .shader_buffer_bytes = sizeof(std::uint32_t) << D3D11_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP};

/// Wine claims that level, but draws nothing with more vertex attributes than OpenGL promises.
Limits true_limits() {
    Limits limits = level_11_limits;
    limits.vertex_attributes = platform::is_wine() ? 16 : limits.vertex_attributes;
    return limits;
}

FormatSupport support_of(ID3D11Device& device, Format format) {
    const Formats formats = formats_of(format);
    const auto has = [&](DXGI_FORMAT seen_as, UINT bits) {
        UINT all = 0;
        return SUCCEEDED(device.CheckFormatSupport(seen_as, &all)) && (all & bits) == bits;
    };
    FormatSupport support{
        .texture = has(formats.read, D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_SHADER_LOAD),
        .filter = has(formats.read, D3D11_FORMAT_SUPPORT_SHADER_SAMPLE),
        .target = has(formats.attached, format_info(format).depth ? D3D11_FORMAT_SUPPORT_DEPTH_STENCIL
                                                                  : D3D11_FORMAT_SUPPORT_RENDER_TARGET),
        .blend = has(formats.attached, D3D11_FORMAT_SUPPORT_BLENDABLE),
        .writable = has(formats.attached, D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW),
        .vertex = has(formats.attached, D3D11_FORMAT_SUPPORT_IA_VERTEX_BUFFER),
        .typed_buffer =
            has(formats.attached, D3D11_FORMAT_SUPPORT_BUFFER | D3D11_FORMAT_SUPPORT_SHADER_LOAD)};
    for (UINT count = 1; support.target && count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT; count *= 2) {
        UINT qualities = 0;
        device.CheckMultisampleQualityLevels(formats.attached, count, &qualities);
        support.sample_counts |= static_cast<std::uint8_t>(qualities > 0 ? count : 0);
    }
    return support;
}

AdapterInfo identity_of(IDXGIAdapter1& adapter) {
    DXGI_ADAPTER_DESC1 desc{};
    adapter.GetDesc1(&desc);
    // A GPU in the processor has only a token amount of memory to itself.
    const bool has_own_memory = desc.DedicatedVideoMemory > std::size_t{512} << 20;
    AdapterInfo info{.name = to_utf8(std::filesystem::path(desc.Description)),
                     .backend = Backend::d3d11,
                     .kind = has_own_memory ? AdapterKind::discrete : AdapterKind::integrated,
                     .memory_bytes = has_own_memory ? desc.DedicatedVideoMemory : desc.SharedSystemMemory};
    if (LARGE_INTEGER version{}; SUCCEEDED(adapter.CheckInterfaceSupport(__uuidof(IDXGIDevice), &version))) {
        info.driver = fmt::format("{}.{}.{}.{}", HIWORD(version.HighPart), LOWORD(version.HighPart),
                                  HIWORD(version.LowPart), LOWORD(version.LowPart));
    }
    return info;
}

ComPtr<ID3D11InfoQueue> listen_to_debug_layer(ID3D11Device& device) {
    ComPtr<ID3D11InfoQueue> messages = query<ID3D11InfoQueue>(device);
    // These warn of what is defined, and meant: an output without a target, and an input that is not read.
    std::array intended{D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET,
                        D3D11_MESSAGE_ID_DEVICE_DRAW_VERTEX_BUFFER_NOT_SET};
    std::array chatter{D3D11_MESSAGE_SEVERITY_INFO, D3D11_MESSAGE_SEVERITY_MESSAGE};
    D3D11_INFO_QUEUE_FILTER filter{.DenyList = {.NumSeverities = to_uint(chatter.size()),
                                                .pSeverityList = chatter.data(),
                                                .NumIDs = to_uint(intended.size()),
                                                .pIDList = intended.data()}};
    if (messages) {
        messages->AddStorageFilterEntries(&filter);
        messages->ClearStoredMessages();
    }
    return messages;
}

} // namespace

NativeDevice::NativeDevice(IDXGIAdapter1* adapter, bool validation) : dxgi_adapter(adapter) {
    constexpr std::array levels{D3D_FEATURE_LEVEL_11_1, D3D_FEATURE_LEVEL_11_0};
    ComPtr<ID3D11DeviceContext> first_context;
    const HRESULT result = D3D11CreateDevice(
        adapter, adapter != nullptr ? D3D_DRIVER_TYPE_UNKNOWN : D3D_DRIVER_TYPE_WARP, nullptr,
        validation ? D3D11_CREATE_DEVICE_DEBUG : 0, levels.data(), to_uint(levels.size()), D3D11_SDK_VERSION,
        handle.GetAddressOf(), &level, first_context.GetAddressOf());
    if (handle && adapter == nullptr) {
        query<IDXGIDevice>(*handle.Get())
            ->GetParent(__uuidof(IDXGIAdapter1), reinterpret_cast<void**>(dxgi_adapter.GetAddressOf()));
    }
    info = dxgi_adapter ? identity_of(*dxgi_adapter.Get()) : AdapterInfo{.backend = Backend::d3d11};
    if (adapter == nullptr) {
        info.name = "WARP";
        info.kind = AdapterKind::software;
    }
    if (FAILED(result)) {
        info.refusal = cause_of(result);
        return;
    }

    context = query<NativeContext>(*first_context.Get());
    handle->CheckFeatureSupport(D3D11_FEATURE_D3D11_OPTIONS, &options, sizeof options);
    if (!context || options.ConstantBufferOffsetting == FALSE) {
        info.refusal = "it cannot bind a part of a constant buffer";
    }
    info.api_version = level == D3D_FEATURE_LEVEL_11_1 ? "11.1" : "11.0";
    info.limits = true_limits();
    for (int i = 1; i < format_count; ++i) {
        info.formats[i] = support_of(*handle.Get(), static_cast<Format>(i));
    }
    if (validation) {
        messages = listen_to_debug_layer(*handle.Get());
    }
}

void NativeDevice::report_messages(const Log& log) const {
    if (!messages) {
        return;
    }
    for (UINT64 i = 0; i < messages->GetNumStoredMessages(); ++i) {
        SIZE_T bytes = 0;
        messages->GetMessage(i, nullptr, &bytes);
        std::vector<D3D11_MESSAGE> room(bytes / sizeof(D3D11_MESSAGE) + 1); // The text follows the message.
        if (SUCCEEDED(messages->GetMessage(i, room.data(), &bytes))) {
            log.error(room[0].pDescription);
        }
    }
    messages->ClearStoredMessages();
}

std::vector<ComPtr<IDXGIAdapter1>> hardware_adapters() {
    const auto factory = create<IDXGIFactory1>("start Direct3D 11", [](IDXGIFactory1** made) {
        return CreateDXGIFactory1(__uuidof(IDXGIFactory1), reinterpret_cast<void**>(made));
    });
    std::vector<ComPtr<IDXGIAdapter1>> adapters;
    ComPtr<IDXGIAdapter1> adapter;
    for (UINT i = 0; SUCCEEDED(factory->EnumAdapters1(i, adapter.ReleaseAndGetAddressOf())); ++i) {
        DXGI_ADAPTER_DESC1 desc{};
        adapter->GetDesc1(&desc);
        // Without a display driver, the first adapter is WARP too, but is not marked as software.
        const bool is_warp = desc.VendorId == 0x1414 && desc.DeviceId == 0x8C;
        if (!is_warp && (desc.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) == 0) {
            adapters.push_back(adapter);
        }
    }
    return adapters;
}

} // namespace southpaw::gpu::d3d11
