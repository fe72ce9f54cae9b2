#pragma once

#include <southpaw/core/error.hpp>

#include <fmt/core.h>

namespace southpaw {

/// Throws a UsageError with a formatted message.
template <class... Args>
[[noreturn]] void misuse(fmt::format_string<Args...> format, Args&&... args) {
    throw UsageError(fmt::format(format, std::forward<Args>(args)...));
}

} // namespace southpaw
