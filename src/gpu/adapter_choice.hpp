#pragma once

#include "gpu/seam.hpp"

namespace southpaw::gpu {

/// The index of the best usable adapter whose name contains `name`. Throws DeviceError if there is none.
std::size_t choose_adapter(std::span<const AdapterInfo> adapters, std::string_view name);

/// Starts the back end and the adapter that the descriptor, or else the environment, asks for.
std::unique_ptr<Driver> open_driver(const DeviceDesc& desc);

} // namespace southpaw::gpu
