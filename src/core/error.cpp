#include <southpaw/core/error.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/log.hpp>

#include <fmt/core.h>

namespace southpaw {

FileError::FileError(const std::filesystem::path& file, std::string_view cause)
    : Error(printable(fmt::format("{}: {}", to_utf8(file), cause))) {}

FileError::FileError(const std::filesystem::path& file, int line, std::string_view cause)
    : Error(printable(fmt::format("{}:{}: {}", to_utf8(file), line, cause))) {}

} // namespace southpaw
