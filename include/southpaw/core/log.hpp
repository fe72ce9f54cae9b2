#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace southpaw {

enum class LogLevel : std::uint8_t { info, warning, error };

/// Where messages go. There is no global log: whatever may warn is given one of these, and copies it.
class Log {
public:
    using Sink = std::function<void(LogLevel, std::string_view)>;

    /// Writes to standard error.
    Log();
    explicit Log(Sink sink) : sink_(std::move(sink)) {}

    void info(std::string_view message) const { sink_(LogLevel::info, message); }
    void warning(std::string_view message) const { sink_(LogLevel::warning, message); }
    void error(std::string_view message) const { sink_(LogLevel::error, message); }

private:
    Sink sink_;
};

/// Spells out control characters as `\x1b`, so that text from a file cannot steer a terminal or forge a
/// line of a log. Tabs stay.
std::string printable(std::string_view text);

} // namespace southpaw
