#include "hlsl/preprocess/preprocessor.hpp"

#include "core/platform.hpp"
#include "hlsl/limits.hpp"
#include "hlsl/preprocess/condition.hpp"

#include <southpaw/core/encoding.hpp>

#include <algorithm>

namespace southpaw::hlsl {

namespace fs = std::filesystem;

namespace {

std::string_view text_of(const Source& source) {
    try {
        return as_text(std::as_bytes(std::span(source.text)), source.file);
    } catch (const FileError& error) {
        throw CompileError(error.what());
    }
}

class Preprocessor {
public:
    Preprocessor(const Options& options, Diagnostics& diagnostics)
        : options_(options), diagnostics_(diagnostics), macros_(diagnostics), row_major_(options.row_major) {}

    Tokens run(const Source& source) {
        for (const Define& define : options_.defines) {
            std::string line = fmt::format("#define {} {}", define.name, define.value);
            std::ranges::replace(line, '\n', ' ');
            read("<command line>", line);
        }
        const Token end = read(source.file, text_of(source));
        expand_waiting();
        diagnostics_.throw_if_failed();
        output_.push_back(end);
        return std::move(output_);
    }

private:
    /// One `#if` with its `#elif`s and `#else`.
    struct Conditional {
        Location location;
        bool active = false;
        bool finished = false; ///< No later part can be active.
        bool has_else = false;
    };

    struct OpenFile {
        fs::path path;
        Lexer lexer;
        std::vector<Conditional> conditionals;
        bool is_read_once = false;

        bool active() const { return conditionals.empty() || conditionals.back().active; }
    };

    Token read(const fs::path& path, std::string_view content) {
        const std::string_view text = diagnostics_.keep(join_lines(content));
        const Location start{.file = diagnostics_.add_file(to_utf8(path), text)};
        bytes_read_ += text.size();
        if (bytes_read_ > limits::source_bytes) {
            diagnostics_.fatal(start, "there is too much source; the limit is {} bytes",
                               limits::source_bytes);
        }
        OpenFile& file = files_.emplace_back(OpenFile{path, Lexer(text, start, diagnostics_)});
        Token token;
        while ((token = next_token(file)).kind != TokenKind::end) {
            if (token.starts_line && token.is("#")) {
                directive(file);
            } else if (file.active()) {
                token.row_major = row_major_;
                waiting_.push_back(token);
            }
        }
        for (const Conditional& conditional : file.conditionals) {
            diagnostics_.error(conditional.location, "this condition has no #endif");
        }
        files_.pop_back();
        return token;
    }

    Token next_token(OpenFile& file) {
        const Token token = file.lexer.next();
        if (++tokens_read_ > limits::tokens) {
            diagnostics_.fatal(token.location, "there is too much source; the limit is {} tokens",
                               limits::tokens);
        }
        return token;
    }

    /// Text waits until the macros are about to change, so that a macro's arguments may hold an `#if`.
    void expand_waiting() {
        macros_.expand(waiting_, output_);
        waiting_.clear();
    }

    Tokens rest_of_line(OpenFile& file) {
        Tokens line;
        while (!file.lexer.at_line_end()) {
            line.push_back(next_token(file));
        }
        return line;
    }

    Tokens expanded(const Tokens& line) {
        Tokens result;
        macros_.expand(line, result);
        return result;
    }

    bool starts_with_name(const Token& directive, const Tokens& line) {
        if (line.empty() || line[0].kind != TokenKind::name) {
            diagnostics_.error(directive.location, "#{} needs a macro's name", directive.text);
            return false;
        }
        return true;
    }

    void directive(OpenFile& file) {
        if (file.lexer.at_line_end()) {
            return;
        }
        const Token name = next_token(file);
        if (name.is("include") && file.active()) {
            include(file, name.location);
            return;
        }
        const std::string_view written = file.lexer.peek_line();
        const Tokens line = rest_of_line(file);
        if (name.is("if") || name.is("ifdef") || name.is("ifndef")) {
            const bool active = file.active() && holds(name, line);
            file.conditionals.push_back({name.location, active, active || !file.active()});
        } else if (name.is("elif") || name.is("else") || name.is("endif")) {
            continue_conditional(file, name, line);
        } else if (file.active()) {
            command(file, name, line, written);
        }
    }

    void command(OpenFile& file, const Token& name, const Tokens& line, std::string_view written) {
        if (name.is("define") || name.is("undef")) {
            if (!starts_with_name(name, line)) {
                return;
            }
            expand_waiting();
            if (name.is("define")) {
                macros_.define(line);
            } else {
                macros_.undefine(line[0].text);
            }
        } else if (name.is("pragma")) {
            pragma(file, line);
        } else if (name.is("line")) {
            renumber(file, name.location, expanded(line));
        } else if (name.is("error")) {
            diagnostics_.error(name.location, "#error {}", written);
        } else {
            diagnostics_.error(name.location, "unknown directive '#{}'", name.text);
        }
    }

    bool holds(const Token& name, const Tokens& line) {
        if (name.is("ifdef") || name.is("ifndef")) {
            return starts_with_name(name, line) && macros_.is_defined(line[0].text) == name.is("ifdef");
        }
        return evaluate_condition(line, name.location, macros_, diagnostics_);
    }

    void continue_conditional(OpenFile& file, const Token& name, const Tokens& line) {
        if (file.conditionals.empty()) {
            diagnostics_.error(name.location, "this #{} has no #if", name.text);
        } else if (name.is("endif")) {
            file.conditionals.pop_back();
        } else if (Conditional& open = file.conditionals.back(); open.has_else) {
            diagnostics_.error(name.location, "#{} cannot follow #else", name.text);
        } else {
            open.has_else = name.is("else");
            open.active = !open.finished && (open.has_else || holds(name, line));
            open.finished = open.finished || open.active;
        }
    }

    /// As in C, a pragma that is not known is meant for another compiler.
    void pragma(OpenFile& file, const Tokens& line) {
        if (line.empty()) {
            return;
        }
        if (line[0].is("once") && !file.is_read_once) {
            file.is_read_once = true;
            read_once_.insert(platform::file_identity(file.path));
        } else if (line[0].is("pack_matrix") && line.size() > 2) {
            row_major_ = line[2].is("row_major");
        } else if (line[0].is("warning")) {
            bool disabling = false;
            for (const Token& token : line) {
                disabling = token.kind == TokenKind::name ? token.is("disable") : disabling;
                if (const std::optional<std::uint64_t> number = integer_value(token.text);
                    number && disabling) {
                    diagnostics_.disable_warning(static_cast<int>(*number));
                }
            }
        }
    }

    void renumber(OpenFile& file, Location location, const Tokens& line) {
        const std::optional<std::uint64_t> number = line.empty() ? std::nullopt : integer_value(line[0].text);
        if (!number || (line.size() > 1 && line[1].kind != TokenKind::string)) {
            diagnostics_.error(location, "#line needs a number, and then may have a file's name in quotes");
            return;
        }
        file.lexer.renumber(line.size() > 1 ? diagnostics_.add_file(unquote(line[1].text), file.lexer.text())
                                            : location.file,
                            static_cast<std::uint32_t>(*number));
    }

    /// The name is not made of tokens: a backslash or `//` in it means nothing.
    std::string include_name(OpenFile& file, Location location) {
        const auto closing = [](std::string_view text) {
            return text.starts_with('"')   ? text.find('"', 1)
                   : text.starts_with('<') ? text.find('>')
                                           : text.npos;
        };
        std::string written(file.lexer.peek_line());
        if (const std::size_t end = closing(written); end != std::string::npos) {
            file.lexer.skip(end + 1);
            rest_of_line(file);
        } else {
            written.clear();
            for (const Token& token : expanded(rest_of_line(file))) {
                written += token.text;
            }
        }
        if (closing(written) == std::string::npos) {
            diagnostics_.fatal(location, "#include needs a file's name in quotes or angle brackets");
        }
        return written.substr(1, closing(written) - 1);
    }

    std::optional<fs::path> find_include(std::string_view name) const {
        for (std::size_t i = files_.size(); i-- > 0;) {
            if (std::optional<fs::path> found = find_file(files_[i].path.parent_path(), name)) {
                return found;
            }
        }
        for (const fs::path& folder : options_.include_folders) {
            if (std::optional<fs::path> found = find_file(folder, name)) {
                return found;
            }
        }
        return std::nullopt;
    }

    void include(OpenFile& file, Location location) {
        const std::string name = include_name(file, location);
        if (++inclusions_ > limits::inclusions) {
            diagnostics_.fatal(location, "there are too many includes; the limit is {}", limits::inclusions);
        }
        const std::optional<fs::path> path = find_include(name);
        if (!path) {
            diagnostics_.fatal(location, "cannot find the included file '{}'", name);
        }
        if (!read_once_.empty() && read_once_.contains(platform::file_identity(*path))) {
            return;
        }
        if (std::ssize(files_) > limits::include_depth) {
            diagnostics_.fatal(location, "includes are nested too deeply; the limit is {}",
                               limits::include_depth);
        }
        try {
            const Bytes content = read_as_utf8(*path, limits::source_bytes);
            read(*path, as_text(content, *path));
        } catch (const FileError& error) {
            diagnostics_.fatal(location, "{}", error.what());
        }
    }

    const Options& options_;
    Diagnostics& diagnostics_;
    Macros macros_;
    std::deque<OpenFile> files_;
    std::set<fs::path> read_once_;
    Tokens waiting_;
    Tokens output_;
    bool row_major_;
    std::size_t bytes_read_ = 0;
    std::size_t tokens_read_ = 0;
    int inclusions_ = 0;
};

/// Whether two tokens could run together into others.
bool needs_space(const Token& left, const Token& right) {
    if (left.text.data() + left.text.size() == right.text.data()) {
        return false;
    }
    const auto stands_alone = [](const Token& token) {
        return std::string_view("()[]{},;").find(token.text[0]) != std::string_view::npos;
    };
    return right.follows_space || !(stands_alone(left) || stands_alone(right));
}

} // namespace

Tokens preprocess_tokens(const Source& source, const Options& options, Diagnostics& diagnostics) {
    return Preprocessor(options, diagnostics).run(source);
}

std::string print_tokens(const Tokens& tokens, bool row_major, const Diagnostics* files) {
    constexpr std::uint32_t most_blank_lines = 4;
    std::string text;
    const Token* previous = nullptr;
    Location place;
    for (const Token& token : std::span(tokens).first(tokens.size() - 1)) {
        const bool repacks = token.row_major != row_major;
        const bool jumps = previous == nullptr || repacks || token.location.file != place.file;
        if (jumps || token.location.line > place.line) {
            text += previous == nullptr ? "" : "\n";
            if (repacks) {
                row_major = token.row_major;
                text += fmt::format("#pragma pack_matrix({}_major)\n", row_major ? "row" : "column");
            }
            const std::uint32_t blank_lines = token.location.line - place.line - 1;
            if (files != nullptr && (jumps || blank_lines > most_blank_lines)) {
                std::string name = files->file_name(token.location);
                std::ranges::replace(name, '\\', '/');
                text += fmt::format("#line {} \"{}\"\n", token.location.line, printable(name));
            } else if (files != nullptr) {
                text.append(blank_lines, '\n');
            }
            place = token.location;
        } else if (needs_space(*previous, token)) {
            text += ' ';
        }
        text += token.text;
        previous = &token;
    }
    return text + '\n';
}

} // namespace southpaw::hlsl
