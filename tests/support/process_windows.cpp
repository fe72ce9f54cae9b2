#include "support/files.hpp"
#include "support/process.hpp"

#include <southpaw/core/file.hpp>

#include <windows.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace southpaw::test {

namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

std::wstring wide(std::string_view utf8) {
    return to_path(utf8).native();
}

/// The line that the C runtime splits into these arguments again.
std::wstring command_line(const std::vector<std::string>& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += '"';
        std::size_t backslashes = 0; // They count as escapes only before a quote.
        for (const char c : argument) {
            line.append(c == '"' ? backslashes + 1 : 0, '\\') += c;
            backslashes = c == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\') += "\" ";
    }
    return wide(line);
}

std::wstring environment_block(const std::vector<std::string>& changes) {
    const auto name_of = [](const std::wstring& entry) { return entry.substr(0, entry.find(L'=', 1)); };
    std::vector<std::wstring> entries;
    wchar_t* inherited = GetEnvironmentStringsW();
    for (const wchar_t* entry = inherited; *entry != 0; entry += entries.back().size() + 1) {
        entries.emplace_back(entry);
    }
    FreeEnvironmentStringsW(inherited);
    for (const std::string& change : changes) {
        std::erase_if(entries, [&](const auto& entry) { return name_of(entry) == name_of(wide(change)); });
        entries.push_back(wide(change));
    }
    std::wstring block;
    for (const std::wstring& entry : entries) {
        block += entry + L'\0';
    }
    return block;
}

Handle inheritable_file(const std::filesystem::path& file) {
    SECURITY_ATTRIBUTES security{.nLength = sizeof(SECURITY_ATTRIBUTES), .bInheritHandle = TRUE};
    return {CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &security, CREATE_NEW, 0, nullptr),
            CloseHandle};
}

/// With the line ends of the program's source.
std::string text_in(const std::filesystem::path& file) {
    std::string text = content_of(file);
    std::erase(text, '\r');
    return text;
}

/// The job lasts as long as its process.
void cap(HANDLE process, const Caps& caps) {
    constexpr LONGLONG ticks_per_second = 10'000'000;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart = caps.cpu_seconds * ticks_per_second;
    limits.ProcessMemoryLimit = caps.memory_bytes;
    const Handle job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job.get(), process);
}

} // namespace

Outcome run_program(const Invocation& invocation) {
    const TempFolder streams;
    const Handle out = inheritable_file(streams / "out");
    const Handle err = inheritable_file(streams / "err");
    STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdOutput = out.get(),
                       .hStdError = err.get()};
    PROCESS_INFORMATION child{};
    if (CreateProcessW(nullptr, command_line(invocation.arguments).data(), nullptr, nullptr, TRUE,
                       CREATE_UNICODE_ENVIRONMENT | CREATE_SUSPENDED,
                       environment_block(invocation.environment).data(),
                       std::filesystem::absolute(invocation.folder).c_str(), &start, &child) == FALSE) {
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category(),
                                invocation.arguments[0]);
    }
    const Handle process(child.hProcess, CloseHandle);
    const Handle thread(child.hThread, CloseHandle);
    if (invocation.caps) {
        cap(process.get(), *invocation.caps);
    }
    ResumeThread(thread.get());
    WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return {static_cast<int>(status), text_in(streams / "out"), text_in(streams / "err")};
}

void set_environment_variable(const std::string& name, const std::string& value) {
    _wputenv_s(wide(name).c_str(), wide(value).c_str());
}

std::string built_program(std::string_view name) {
    std::wstring self(UNICODE_STRING_MAX_CHARS, L'\0');
    self.resize(GetModuleFileNameW(nullptr, self.data(), UNICODE_STRING_MAX_CHARS));
    return to_utf8(std::filesystem::path(self).replace_filename(to_path(name))) + ".exe";
}

} // namespace southpaw::test
