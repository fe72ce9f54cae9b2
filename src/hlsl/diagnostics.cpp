#include "hlsl/diagnostics.hpp"

#include "hlsl/limits.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

std::size_t column_after(std::string_view text) {
    return std::ranges::count_if(text, starts_character) + 1;
}

} // namespace

std::uint32_t Diagnostics::add_file(std::string name, std::string_view text) {
    files_.push_back({std::move(name), text});
    return static_cast<std::uint32_t>(files_.size() - 1);
}

std::string_view Diagnostics::short_name(Location location) const {
    constexpr std::size_t longest = 1000;
    std::string_view name = file_name(location);
    name.remove_prefix(name.size() - std::min(name.size(), longest));
    return name.substr(name.find_last_of("/\\") + 1);
}

void Diagnostics::warning(Location location, Warning warning, std::string_view message) {
    if (disabled_.contains(static_cast<int>(warning))) {
        return;
    }
    if (options_.warnings_as_errors) {
        add_error(location, message);
    } else if (++warning_count_ <= limits::warnings) {
        options_.log.warning(heading(location, "", message));
    }
}

std::string Diagnostics::refusal(const Unsupported& unsupported) const {
    // Every technique may have one, so its cost must not grow with the length of a line or a name.
    constexpr std::size_t longest = 1000;
    const Location location = unsupported.location;
    const std::size_t skipped = location.offset - std::min<std::size_t>(location.offset, longest);
    const std::string_view before = files_[location.file].text.substr(skipped, location.offset - skipped);
    const std::size_t line_start = before.rfind('\n') + 1;
    const std::string column =
        line_start > 0 || skipped == 0 ? fmt::format(":{}", column_after(before.substr(line_start))) : "";
    return printable(
        fmt::format("{}:{}{}: {}", short_name(location), location.line, column, unsupported.message()));
}

void Diagnostics::throw_if_failed() const {
    if (failed()) {
        fail();
    }
}

void Diagnostics::fail() const {
    throw CompileError(report_);
}

void Diagnostics::add_error(Location location, std::string_view message) {
    // A function is lowered once for each call, and would repeat its errors.
    if (!places_in_error_.emplace(location.file, location.offset).second) {
        if (++repeat_count_ == limits::repeated_errors) {
            fail();
        }
        return;
    }
    report_ +=
        fmt::format("{}{}{}", failed() ? "\n" : "", heading(location, "error: ", message), excerpt(location));
    if (++error_count_ == limits::errors) {
        report_ += fmt::format("\nstopped after {} errors", limits::errors);
        fail();
    }
}

std::string_view Diagnostics::line_before(Location location) const {
    const std::string_view before = files_[location.file].text.substr(0, location.offset);
    return before.substr(before.rfind('\n') + 1);
}

std::string Diagnostics::heading(Location location, std::string_view severity,
                                 std::string_view message) const {
    constexpr std::size_t longest = 1000;
    return printable(fmt::format("{}:{}:{}: {}{}", file_name(location), location.line,
                                 column_after(line_before(location)), severity, message.substr(0, longest)));
}

std::string Diagnostics::excerpt(Location location) const {
    constexpr std::size_t context = 120;
    std::string_view before = line_before(location);
    before.remove_prefix(before.size() - std::min(before.size(), context));
    std::string_view after = files_[location.file].text.substr(location.offset, context);
    after = after.substr(0, after.find('\n'));

    const std::string shown = printable(before);
    std::string indent;
    for (const char byte : shown) {
        if (starts_character(byte)) {
            indent += byte == '\t' ? '\t' : ' ';
        }
    }
    return fmt::format("\n{}{}\n{}^", shown, printable(after), indent);
}

} // namespace southpaw::hlsl
