#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>

namespace southpaw {

/// The root of every exception that Southpaw throws. The message is UTF-8 and fit to show to a user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file is missing, damaged, past a limit, or cannot be written.
class FileError : public Error {
public:
    /// Reads "file: cause".
    FileError(const std::filesystem::path& file, std::string_view cause);
    /// Reads "file:line: cause".
    FileError(const std::filesystem::path& file, int line, std::string_view cause);
};

/// The program broke a function's contract. Nothing reached the driver.
class UsageError : public Error {
public:
    using Error::Error;
};

/// There is no usable adapter or display, or the driver failed.
class DeviceError : public Error {
public:
    using Error::Error;
};

} // namespace southpaw
