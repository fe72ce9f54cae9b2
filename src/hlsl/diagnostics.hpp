#pragma once

#include <southpaw/hlsl/compiler.hpp>

#include <fmt/core.h>

#include <deque>
#include <set>

namespace southpaw::hlsl {

struct Location {
    std::uint32_t file = 0;
    std::uint32_t line = 1;
    std::uint32_t offset = 0; ///< In the file's text.
};

/// They have fxc's numbers, by which `#pragma warning` names them.
enum class Warning : std::uint16_t {
    extra_tokens = 1518,
    macro_redefined = 1519,
    truncation = 3206,
    other_profile = 4532
};

/// Valid HLSL that Southpaw cannot run. It costs an effect only the techniques that need it.
struct Unsupported {
    Location location;
    std::string what; ///< In the plural: "hull shaders".

    std::string message() const { return what + " are not supported"; }
};

/// Owns the source text, and gathers the messages about it.
class Diagnostics {
public:
    explicit Diagnostics(const Options& options) : options_(options) {}

    /// The text lives as long as this object.
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }
    std::uint32_t add_file(std::string name, std::string_view text);
    const std::string& file_name(Location location) const { return files_[location.file].name; }
    /// The file's name without its folder.
    std::string_view short_name(Location location) const;

    template <class... Arguments>
    void error(Location location, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        add_error(location, fmt::vformat(format, fmt::make_format_args(arguments...)));
    }
    void error(const Unsupported& unsupported) { error(unsupported.location, "{}", unsupported.message()); }
    /// An error after which nothing more can be learnt.
    template <class... Arguments>
    [[noreturn]] void fatal(Location location, fmt::format_string<Arguments...> format,
                            Arguments&&... arguments) {
        add_error(location, fmt::vformat(format, fmt::make_format_args(arguments...)));
        fail();
    }
    void warning(Location location, Warning warning, std::string_view message);
    void disable_warning(int number) { disabled_.insert(number); }

    /// "file:line:column: hull shaders are not supported", with no folder, since it is saved with the effect.
    std::string refusal(const Unsupported& unsupported) const;

    bool failed() const { return error_count_ > 0; }
    void throw_if_failed() const;

private:
    struct File {
        std::string name;
        std::string_view text;
    };

    void add_error(Location location, std::string_view message);
    [[noreturn]] void fail() const;
    std::string_view line_before(Location location) const;
    std::string heading(Location location, std::string_view severity, std::string_view message) const;
    std::string excerpt(Location location) const;

    const Options& options_;
    std::deque<std::string> texts_;
    std::vector<File> files_;
    std::set<int> disabled_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> places_in_error_;
    std::string report_;
    int error_count_ = 0;
    int repeat_count_ = 0;
    int warning_count_ = 0;
};

/// Counts one level of recursion while it lives, and ends the compilation before the stack would.
class Nesting {
public:
    Nesting(int& depth, int limit, Diagnostics& diagnostics, Location location) : depth_(depth) {
        if (depth_ >= limit) {
            diagnostics.fatal(location, "this is nested too deeply; the limit is {} levels", limit);
        }
        ++depth_;
    }
    ~Nesting() { --depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

private:
    int& depth_;
};

} // namespace southpaw::hlsl
