#pragma once

#include <southpaw/core/log.hpp>

#include <mutex>
#include <utility>
#include <vector>

namespace southpaw::tool {

/// Passes messages on to standard error, and keeps them for the panel. A driver may log from any thread.
class WarningInbox {
public:
    /// The inbox must outlive it.
    Log log() {
        return Log([this](LogLevel level, std::string_view message) {
            level == LogLevel::error     ? Log().error(message)
            : level == LogLevel::warning ? Log().warning(message)
                                         : Log().info(message);
            const std::scoped_lock lock(mutex_);
            waiting_.emplace_back(message);
        });
    }

    std::vector<std::string> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(waiting_, {});
    }

private:
    std::mutex mutex_;
    std::vector<std::string> waiting_;
};

} // namespace southpaw::tool
