#pragma once

#include "core/platform.hpp"

#include <cerrno>
#include <thread>

// What reading and writing files have in common.
namespace southpaw {

/// Why a stream has failed, if `errno` was cleared before it was opened.
inline std::error_code last_system_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// Tries again for half a second if the step is refused only because another program has the file open.
template <class Step>
std::error_code patiently(Step step) {
    std::error_code error = step();
    for (int pause = 1; platform::locks_open_files && error == std::errc::permission_denied && pause < 512;
         pause *= 2) {
        std::this_thread::sleep_for(std::chrono::milliseconds(pause));
        error = step();
    }
    return error;
}

} // namespace southpaw
