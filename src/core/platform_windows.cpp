#include "core/platform.hpp"

#include <southpaw/core/environment.hpp>
#include <southpaw/core/file.hpp>
#include <southpaw/core/file_watch.hpp>

#include <io.h>
#include <windows.h>

#include <bit>
#include <csignal>
#include <cstdio>

// The narrow functions of Windows and of its C runtime do not take UTF-8 in every program, so none is used.
namespace southpaw {

namespace {

// Unlike those of std::filesystem::path, these two replace what is malformed and do not throw.
std::wstring widen(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), wide.data(),
                                    static_cast<int>(wide.size())));
    return wide;
}

std::string narrow(std::wstring_view wide) {
    std::string utf8(wide.size() * 3, '\0');
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), utf8.data(),
                                    static_cast<int>(utf8.size()), nullptr, nullptr));
    return utf8;
}

std::wstring in_capitals(std::wstring text) {
    const auto size = static_cast<int>(text.size());
    LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, text.data(), size, text.data(), size);
    return text;
}

/// Calls one of the functions that return the length of their text, or the room that it needs. Empty if it
/// fails.
std::wstring text_from(const auto& fill) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const auto room = static_cast<DWORD>(text.size());
        text.resize(fill(text.data(), room));
        if (text.size() < room) {
            return text;
        }
    }
}

/// A file opened for questions, which hinders nobody who saves it. MinGW's std::filesystem follows no links,
/// and knows times only to the second.
class FileQuery {
public:
    explicit FileQuery(const std::filesystem::path& file)
        : handle_(CreateFileW(file.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, 0, nullptr)) {}
    ~FileQuery() {
        if (exists()) {
            CloseHandle(handle_);
        }
    }
    FileQuery(const FileQuery&) = delete;
    FileQuery& operator=(const FileQuery&) = delete;

    bool exists() const { return handle_ != INVALID_HANDLE_VALUE; }
    HANDLE handle() const { return handle_; }

private:
    HANDLE handle_;
};

} // namespace

std::filesystem::path to_path(std::string_view utf8) {
    return widen(utf8);
}

std::string to_utf8(const std::filesystem::path& path) {
    return narrow(path.native());
}

std::optional<std::string> environment_variable(const char* name) {
    const std::wstring value = text_from(
        [&](wchar_t* text, DWORD room) { return GetEnvironmentVariableW(widen(name).c_str(), text, room); });
    return value.empty() ? std::nullopt : std::optional(narrow(value));
}

FileStamp FileStamp::of(const std::filesystem::path& file) {
    using Time = std::filesystem::file_time_type;
    const FileQuery query(file);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!query.exists() || GetFileInformationByHandle(query.handle(), &facts) == FALSE) {
        return {Time::min()};
    }
    // Stamps are only compared, so the units need not be the clock's.
    return {Time(Time::duration(std::bit_cast<std::int64_t>(facts.ftLastWriteTime))),
            std::uintmax_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow};
}

std::filesystem::path platform::real_path(const std::filesystem::path& file, std::error_code& error) {
    const FileQuery query(file);
    std::wstring real = text_from([&](wchar_t* text, DWORD room) {
        return query.exists() ? GetFinalPathNameByHandleW(query.handle(), text, room, 0) : 0;
    });
    if (real.empty()) {
        return std::filesystem::absolute(file, error);
    }
    // It comes as \\?\C:\folder or \\?\UNC\server.
    constexpr std::wstring_view network = LR"(\\?\UNC)";
    return real.starts_with(network) ? real.replace(0, network.size(), L"\\") : real.substr(4);
}

std::filesystem::path platform::file_identity(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path real = real_path(file, error);
    return in_capitals((error ? file : real).lexically_normal().native());
}

std::string platform::without_case(std::string_view utf8) {
    return narrow(in_capitals(widen(utf8)));
}

std::optional<std::filesystem::path> platform::user_folder(UserFolder /*kind*/) {
    // Not the roaming one, even for settings: they name this machine's adapter and monitor.
    const std::filesystem::path folder = to_path(environment_variable("LOCALAPPDATA").value_or(""));
    return folder.is_absolute() ? std::optional(folder) : std::nullopt;
}

bool platform::is_stream(const std::filesystem::path& file) {
    // NUL and CON become \\.\NUL and \\.\CON. Opening a pipe to ask would use its connection up.
    return text_from(
               [&](wchar_t* text, DWORD room) { return GetFullPathNameW(file.c_str(), room, text, nullptr); })
        .starts_with(LR"(\\.\)");
}

void platform::write_message(std::string_view text) {
    auto* const console = std::bit_cast<HANDLE>(_get_osfhandle(_fileno(stderr)));
    if (DWORD mode = 0; GetConsoleMode(console, &mode) != FALSE) {
        const std::wstring wide = widen(text);
        WriteConsoleW(console, wide.data(), static_cast<DWORD>(wide.size()), nullptr, nullptr);
    } else {
        std::fwrite(text.data(), 1, text.size(), stderr);
        std::fflush(stderr);
    }
}

void platform::replace_interrupt_handler(SignalHandler from, SignalHandler to) {
    for (const int number : {SIGINT, SIGTERM, SIGBREAK}) {
        if (const SignalHandler before = std::signal(number, to); before != from && before != SIG_ERR) {
            std::signal(number, before);
        }
    }
}

void platform::send_to_process(int signal) {
    std::raise(signal);
}

bool platform::is_wine() {
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
}

} // namespace southpaw
