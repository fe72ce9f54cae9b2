#include "assets/model/x_syntax.hpp"

#include "assets/inflate.hpp"
#include "assets/model/numbers.hpp"

#include <bit>

namespace southpaw::assets {

namespace {

constexpr std::size_t header_bytes = 16;
constexpr std::size_t max_inflated_bytes = std::size_t{256} << 20;

/// MSZIP is a row of deflate streams, each of which may refer to the 32 KiB of output before it.
Bytes inflate_mszip(ByteReader reader, ModelBuilder& builder) {
    constexpr std::size_t window = 32768;
    const std::size_t promised = reader.u32(); // It counts the header.
    if (promised > max_inflated_bytes) {
        refuse("inflates to {} bytes; the limit is {}", promised, max_inflated_bytes);
    }
    Bytes output;
    Bytes stream;
    while (header_bytes + output.size() < promised) {
        const std::size_t start = reader.position();
        const std::size_t length = reader.u16();
        const ByteView block = reader.take(reader.u16());
        if (length == 0 || !as_chars(block).starts_with("CK")) {
            refuse("is damaged: there is no MSZIP block at byte {}", start);
        }
        // The inflater takes no dictionary, so the earlier output goes first, as a stored deflate block.
        const std::size_t history = std::min(output.size(), window);
        builder.spend((history + length) / 32);
        stream = {std::byte{0}, std::byte(history), std::byte(history >> 8), std::byte(~history),
                  std::byte(~history >> 8)};
        stream.insert(stream.end(), output.end() - static_cast<std::ptrdiff_t>(history), output.end());
        stream.insert(stream.end(), block.begin() + 2, block.end());
        output.resize(output.size() + length);
        if (!inflate(DeflateWrapper::none, stream, std::span(output).last(history + length))) {
            refuse("is damaged: the MSZIP block at byte {} does not inflate", start);
        }
    }
    return output;
}

struct Token {
    enum class Kind : std::uint8_t { end, open, close, word, string };

    Kind kind = Kind::end;
    std::string_view text;
};
using enum Token::Kind;

// A lexer's `next` skips separators and GUIDs, and appends the numbers that it passes to `numbers`. Where
// that is null a name is due, which may look like a number.

class TextLexer {
public:
    TextLexer(std::string_view text, ModelBuilder& builder) : builder_(builder), rest_(text) {}

    int line() const { return line_; }

    Token next(std::vector<double>* numbers) {
        while (!rest_.empty()) {
            const char first = rest_[0];
            if (is_blank(first) || first == ',' || first == ';') {
                line_ += first == '\n' ? 1 : 0;
                rest_.remove_prefix(1);
            } else if (first == '#' || rest_.starts_with("//")) {
                advance(std::min(rest_.find_first_of("\r\n"), rest_.size()));
            } else if (first == '{' || first == '}') {
                return {first == '{' ? open : close, advance(1)};
            } else if (first == '"') {
                return {string, enclosed('"')};
            } else if (first == '<' && numbers != nullptr) {
                enclosed('>');
            } else if (const std::string_view text = take_word();
                       numbers == nullptr || !starts_number(first)) {
                return {word, text};
            } else {
                builder_.spend(1);
                numbers->push_back(number(text));
            }
        }
        return {};
    }

private:
    static bool starts_number(char c) { return (c >= '0' && c <= '9') || c == '-' || c == '+' || c == '.'; }

    static double number(std::string_view text) {
        const std::optional<double> value = to_real(text);
        if (!value) {
            refuse("'{:.40}' is not a number", text);
        }
        return std::isnan(*value) ? 0 : *value;
    }

    std::string_view advance(std::size_t count) {
        const std::string_view passed = rest_.substr(0, count);
        line_ += static_cast<int>(std::ranges::count(passed, '\n'));
        rest_.remove_prefix(count);
        return passed;
    }

    std::string_view enclosed(char closer) {
        const std::size_t stop = rest_.find(closer, 1);
        if (stop == std::string_view::npos) {
            refuse("is cut short: a closing {} is missing", closer);
        }
        return advance(stop + 1).substr(1, stop - 1);
    }

    std::string_view take_word() {
        return take_while(
            rest_, [](char c) { return !is_blank(c) && c != ',' && c != ';' && c != '{' && c != '}'; });
    }

    ModelBuilder& builder_;
    std::string_view rest_;
    int line_ = 1;
};

class BinaryLexer {
public:
    BinaryLexer(ByteReader reader, std::size_t float_bytes, ModelBuilder& builder)
        : builder_(builder), reader_(reader), float_bytes_(float_bytes) {}

    static int line() { return 0; }

    Token next(std::vector<double>* numbers) {
        while (!reader_.rest().empty()) {
            const unsigned code = reader_.u16();
            switch (static_cast<Code>(std::min(code, 255U))) {
            case Code::name: return {word, as_chars(reader_.take(reader_.u32()))};
            case Code::string: return {string, as_chars(reader_.take(reader_.u32()))};
            case Code::integer: read_numbers(1, false, numbers); break;
            case Code::guid: reader_.take(16); break;
            case Code::integers: read_numbers(reader_.u32(), false, numbers); break;
            case Code::floats: read_numbers(reader_.u32(), true, numbers); break;
            case Code::open: return {open};
            case Code::close: return {close};
            case Code::template_keyword: return {word, "template"};
            default: // Punctuation, the names of types, and padding.
                if (code > static_cast<unsigned>(Code::last)) {
                    refuse("is damaged: the binary form has no token {}", code);
                }
            }
        }
        return {};
    }

private:
    enum class Code : std::uint8_t {
        // clang-format off
        name = 1, string = 2, integer = 3, guid = 5, integers = 6, floats = 7, open = 10, close = 11,
        template_keyword = 31, last = 52
        // clang-format on
    };

    void read_numbers(std::size_t count, bool are_floats, std::vector<double>* numbers) {
        const std::size_t size = are_floats ? float_bytes_ : 4;
        const ByteView bytes = reader_.take(count * size);
        builder_.spend(count);
        for (std::size_t at = 0; numbers != nullptr && at < bytes.size(); at += size) {
            if (size == sizeof(double)) {
                numbers->push_back(std::bit_cast<double>(little_endian<std::uint64_t>(&bytes[at])));
            } else if (const auto bits = little_endian<std::uint32_t>(&bytes[at]); are_floats) {
                numbers->push_back(std::bit_cast<float>(bits));
            } else {
                numbers->push_back(bits);
            }
        }
    }

    ModelBuilder& builder_;
    ByteReader reader_;
    std::size_t float_bytes_;
};

/// The words up to a brace: exporters put spaces in names, and a reference may add a GUID.
template <class Lexer>
std::string read_name(Lexer& lexer, Token::Kind brace, std::string_view owner) {
    std::string name;
    for (Token token = lexer.next(nullptr); token.kind != brace; token = lexer.next(nullptr)) {
        if (token.kind == end) {
            refuse("is cut short after '{:.40}'", owner);
        }
        if (token.kind == open || token.kind == close) {
            refuse("is damaged: a brace after '{:.40}' is missing or out of place", owner);
        }
        if (!token.text.starts_with('<')) {
            name.append(name.empty() ? "" : " ").append(token.text);
        }
    }
    return name;
}

template <class Lexer>
void read_body(Lexer& lexer, XObject& object, int depth, ModelBuilder& builder) {
    if (depth > max_model_depth) {
        refuse("has objects nested more than {} deep", max_model_depth);
    }
    for (Token token = lexer.next(&object.numbers);; token = lexer.next(&object.numbers)) {
        if (token.kind == end && depth > 0) {
            refuse("is cut short inside a {:.40}", object.type);
        }
        builder.spend(object_cost);
        // Some exporters close one brace too many.
        if (token.kind == end || (token.kind == close && depth > 0)) {
            return;
        }
        if (token.kind == string) {
            object.strings.emplace_back(token.text);
        } else if (token.kind == open) {
            object.children.push_back({.name = read_name(lexer, close, "{"), .line = lexer.line()});
        } else if (token.kind == word) {
            XObject child{std::string(token.text), read_name(lexer, open, token.text), lexer.line()};
            if (child.is("template")) {
                read_name(lexer, close, child.name); // The templates that matter are the standard ones.
            } else {
                read_body(lexer, child, depth + 1, builder);
                object.children.push_back(std::move(child));
            }
        }
    }
}

} // namespace

XObject parse_x(ByteView content, ModelBuilder& builder) {
    const std::filesystem::path& file = builder.file();
    if (!as_chars(content).starts_with("xof ")) {
        content = bytes_of(as_text(content, file)); // An editor may have added a byte order mark.
    }
    ByteReader reader(content);
    const std::string_view header = as_chars(reader.take(header_bytes));
    const std::string_view form = header.substr(8, 4);
    const std::string_view float_bits = header.substr(12);
    const bool is_text = form == "txt " || form == "tzip";
    const bool is_binary =
        (form == "bin " || form == "bzip") && (float_bits == "0032" || float_bits == "0064");
    if (!header.starts_with("xof ") || (!is_text && !is_binary)) {
        refuse("does not start with the header of a .x file, such as 'xof 0303txt 0032'");
    }
    Bytes inflated;
    if (form.ends_with("zip")) {
        inflated = inflate_mszip(reader, builder);
        reader = ByteReader(inflated);
    }

    XObject root;
    if (is_binary) {
        BinaryLexer lexer(reader, float_bits == "0064" ? 8 : 4, builder);
        read_body(lexer, root, 0, builder);
        return root;
    }
    TextLexer lexer(as_chars(reader.rest()), builder);
    try {
        read_body(lexer, root, 0, builder);
    } catch (const BadContent& bad) {
        throw FileError(file, lexer.line(), bad.what());
    }
    return root;
}

} // namespace southpaw::assets
