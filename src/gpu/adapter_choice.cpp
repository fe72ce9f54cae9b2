#include "gpu/adapter_choice.hpp"

#include "core/misuse.hpp"
#include "gpu/cache_file.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/names.hpp>

#include <algorithm>
#include <bit>

namespace southpaw {

namespace {

std::unique_ptr<gpu::DriverFactory> start_backend(const DeviceDesc& desc) {
    Backend backend = desc.backend;
    if (const auto name = environment_variable("SOUTHPAW_BACKEND"); name && backend == Backend::automatic) {
        backend = backend_from_name(*name);
    }
    if (backend == Backend::d3d11) {
        throw DeviceError("this build has no d3d11 back end; use vulkan");
    }
    return gpu::start_vulkan(desc.validation || environment_variable("SOUTHPAW_VALIDATION") == "1", desc.log,
                             gpu::cache_folder(desc));
}

auto rank(const AdapterInfo& adapter) {
    return std::pair(!adapter.refusal.empty(), adapter.kind);
}

} // namespace

std::string_view backend_name(Backend backend) {
    constexpr std::array<std::string_view, 3> names{"automatic", "vulkan", "d3d11"};
    return names[static_cast<int>(backend)];
}

Backend backend_from_name(std::string_view name) {
    for (const Backend backend : {Backend::vulkan, Backend::d3d11}) {
        if (equal_ignoring_case(name, backend_name(backend))) {
            return backend;
        }
    }
    misuse("there is no back end called '{}'; the names are vulkan and d3d11", printable(name));
}

int AdapterInfo::fit_samples(int wanted, std::initializer_list<Format> target_formats) const {
    unsigned counts = std::bit_floor(static_cast<unsigned>(std::clamp(wanted, 1, 64))) * 2 - 1;
    for (const Format format : target_formats) {
        counts &= format == Format::unknown ? counts : support(format).sample_counts;
    }
    return static_cast<int>(std::bit_floor(counts | 1U));
}

std::vector<AdapterInfo> list_adapters(Backend backend) {
    std::vector<AdapterInfo> adapters = start_backend({.backend = backend})->adapters();
    std::ranges::stable_sort(adapters, {}, rank);
    return adapters;
}

std::size_t gpu::choose_adapter(std::span<const AdapterInfo> adapters, std::string_view name) {
    std::optional<std::size_t> best;
    std::string listing;
    for (std::size_t i = 0; i < adapters.size(); ++i) {
        const AdapterInfo& adapter = adapters[i];
        listing += fmt::format("; there is '{}'", adapter.name);
        if (!adapter.refusal.empty()) {
            listing += ", but " + adapter.refusal;
        } else if (lower_case(adapter.name).find(lower_case(name)) != std::string::npos &&
                   (!best || rank(adapter) < rank(adapters[*best]))) {
            best = i;
        }
    }
    if (!best) {
        const std::string wanted = name.empty() ? "" : fmt::format(" has '{}' in its name", printable(name));
        throw DeviceError(fmt::format("no usable adapter{}{}", wanted, listing));
    }
    return *best;
}

std::unique_ptr<gpu::Driver> gpu::open_driver(const DeviceDesc& desc) {
    const std::string name =
        desc.adapter.empty() ? environment_variable("SOUTHPAW_ADAPTER").value_or("") : desc.adapter;
    const std::unique_ptr<DriverFactory> factory = start_backend(desc);
    return factory->make_driver(choose_adapter(factory->adapters(), name));
}

} // namespace southpaw
