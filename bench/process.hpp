#pragma once

#include <functional>
#include <optional>
#include <string>

namespace southpaw::bench {

/// On all threads, since the process began.
double process_cpu_ms();

/// The most resident memory that the process has had. Nothing where `run_apart` cannot make a process.
std::optional<double> peak_memory_mib();

/// Does `work` in a copy of this process where the system can make one, so that no engine meets the drivers,
/// threads or heap of another. What it throws, and a crash, become an Error here.
std::string run_apart(const std::function<std::string()>& work);

} // namespace southpaw::bench
