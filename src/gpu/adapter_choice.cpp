#include "gpu/adapter_choice.hpp"

#include "core/misuse.hpp"
#include "gpu/cache_file.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/names.hpp>

#include <algorithm>
#include <bit>

namespace southpaw {

namespace {

using Start = std::function<std::unique_ptr<gpu::DriverFactory>()>;

/// What to start for the back end that the descriptor, or else the environment, asks for; the best first.
std::vector<Start> starts_for(const DeviceDesc& desc) {
    Backend backend = desc.backend;
    if (const auto name = environment_variable("SOUTHPAW_BACKEND"); name && backend == Backend::automatic) {
        backend = backend_from_name(*name);
    }
    const bool validation = desc.validation || environment_variable("SOUTHPAW_VALIDATION") == "1";
    std::vector<Start> starts;
    if (backend != Backend::d3d11) {
        starts.emplace_back(
            [&desc, validation] { return gpu::start_vulkan(validation, desc.log, gpu::cache_folder(desc)); });
    }
#ifdef _WIN32
    if (backend != Backend::vulkan) {
        starts.emplace_back([&desc, validation] { return gpu::start_d3d11(validation, desc.log); });
        starts.emplace_back([&desc, validation] { return gpu::start_warp(validation, desc.log); });
    }
#endif
    if (starts.empty()) {
        throw DeviceError("this build has no d3d11 back end; use vulkan");
    }
    return starts;
}

/// Any GPU comes before software, and of two GPUs, one that has Vulkan.
auto rank(const AdapterInfo& adapter) {
    return std::tuple(!adapter.refusal.empty(), adapter.kind == AdapterKind::software, adapter.backend,
                      adapter.kind);
}

bool serves(const AdapterInfo& adapter, std::string_view name) {
    return adapter.refusal.empty() && lower_case(adapter.name).find(lower_case(name)) != std::string::npos;
}

/// The adapters of the back ends that a descriptor allows.
struct Survey {
    /// Starts no further back end once `is_enough` has seen an adapter that it likes. Throws DeviceError if
    /// none starts.
    Survey(const DeviceDesc& desc, const std::function<bool(const AdapterInfo&)>& is_enough) {
        std::string failures;
        for (const Start& start : starts_for(desc)) {
            try {
                if (std::ranges::none_of(adapters, is_enough)) {
                    add(start());
                }
            } catch (const DeviceError& error) {
                failures += (failures.empty() ? "" : "; ") + std::string(error.what());
            }
        }
        if (adapters.empty() && !failures.empty()) {
            throw DeviceError(failures);
        }
    }

    void add(const std::shared_ptr<gpu::DriverFactory>& factory) {
        std::size_t index = 0;
        for (AdapterInfo& adapter : factory->adapters()) {
            adapters.push_back(std::move(adapter));
            origins.emplace_back(factory, index++);
        }
    }

    std::vector<AdapterInfo> adapters;
    std::vector<std::pair<std::shared_ptr<gpu::DriverFactory>, std::size_t>> origins; ///< Of each of them.
};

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
    std::vector<AdapterInfo> adapters =
        Survey({.backend = backend}, [](const AdapterInfo& /*adapter*/) { return false; }).adapters;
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
        } else if (serves(adapter, name) && (!best || rank(adapter) < rank(adapters[*best]))) {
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
    const Survey survey(desc, [&](const AdapterInfo& adapter) {
        return serves(adapter, name) && adapter.kind != AdapterKind::software;
    });
    const auto& [factory, index] = survey.origins[choose_adapter(survey.adapters, name)];
    return factory->make_driver(index);
}

} // namespace southpaw
