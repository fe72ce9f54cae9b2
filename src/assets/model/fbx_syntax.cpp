#include "assets/model/fbx_syntax.hpp"

#include "assets/inflate.hpp"
#include "assets/model/numbers.hpp"

#include <bit>

namespace southpaw::assets {

namespace {

void check_record_depth(int depth) {
    constexpr int max_depth = 64;
    if (depth > max_depth) {
        refuse("has records nested more than {} deep", max_depth);
    }
}

class BinaryFbxParser {
public:
    /// With a builder, it only finds cuts and spends what the records will take, and leaves arrays empty.
    BinaryFbxParser(ByteView content, ModelBuilder* surveyor) : reader_(content), surveyor_(surveyor) {
        constexpr std::uint32_t first_wide_version = 7500;
        constexpr std::string_view signature("Kaydara FBX Binary  \0\x1A\0", 23);
        if (as_chars(reader_.take(signature.size())) != signature) {
            refuse("is damaged: its signature is changed, as if it had been saved as text");
        }
        offset_bytes_ = reader_.u32() >= first_wide_version ? 8 : 4;
    }

    /// Up to a record of zeros or, failing that, to `end`.
    void read_children(FbxRecord& parent, std::size_t end, int depth) {
        check_record_depth(depth);
        while (reader_.position() < end) {
            const std::size_t start = reader_.position();
            const std::size_t record_end = offset();
            const std::size_t value_count = offset();
            const std::size_t value_bytes = offset();
            const std::string_view name = as_chars(reader_.take(reader_.u8()));
            if (record_end == 0) {
                return;
            }
            spend(2 * object_cost);
            FbxRecord& record = parent.children.emplace_back(FbxRecord{name});
            reader_.require(value_bytes);
            const std::size_t values_end = reader_.position() + value_bytes;
            for (std::size_t i = 0; i < value_count; ++i) {
                read_value(record);
            }
            const bool values_fit = reader_.position() == values_end;
            read_children(record, record_end, depth + 1);
            if (!values_fit || reader_.position() != record_end) {
                refuse("is damaged: the record at byte {} is not as long as it says", start);
            }
        }
    }

private:
    void spend(std::size_t numbers) {
        if (surveyor_ != nullptr) {
            surveyor_->spend(numbers);
        }
    }

    std::size_t offset() {
        return little_endian<std::size_t>(reader_.take(offset_bytes_).data(), offset_bytes_);
    }

    /// Types are letters, in lower case for arrays.
    std::size_t size_of(char type) const {
        switch (type) {
        case 'B':
        case 'b':
        case 'C':
        case 'c': return 1;
        case 'Y': return 2;
        case 'F':
        case 'f':
        case 'I':
        case 'i': return 4;
        case 'D':
        case 'd':
        case 'L':
        case 'l': return 8;
        default: refuse("is damaged: the value at byte {} has no known type", reader_.position() - 1);
        }
    }

    static bool is_real(char type) { return type == 'F' || type == 'f' || type == 'D' || type == 'd'; }

    static std::int64_t integer_at(const std::byte* at, std::size_t size) {
        const std::size_t unused = 64 - 8 * size;
        return static_cast<std::int64_t>(little_endian<std::uint64_t>(at, size) << unused) >> unused;
    }

    static double number_at(const std::byte* at, char type, std::size_t size) {
        return !is_real(type) ? static_cast<double>(integer_at(at, size))
               : size == 4    ? std::bit_cast<float>(little_endian<std::uint32_t>(at))
                              : std::bit_cast<double>(little_endian<std::uint64_t>(at));
    }

    void read_value(FbxRecord& record) {
        const auto type = static_cast<char>(reader_.u8());
        if (type == 'S' || type == 'R') {
            record.strings.push_back(as_chars(reader_.take(reader_.u32())));
            return;
        }
        const std::size_t size = size_of(type);
        const ByteView bytes = type >= 'a' ? read_array(size) : reader_.take(size);
        record.has_reals |= is_real(type);
        if (type >= 'a' && record.numbers.empty()) {
            record.numbers.reserve(bytes.size() / size);
        }
        for (std::size_t at = 0; at < bytes.size(); at += size) {
            record.numbers.push_back(number_at(&bytes[at], type, size));
        }
        if (type < 'a' && !is_real(type)) {
            record.integers.push_back(integer_at(bytes.data(), size));
        }
    }

    ByteView read_array(std::size_t size) {
        constexpr std::size_t best_deflate_ratio = 1032;
        const std::size_t start = reader_.position();
        const std::size_t count = reader_.u32();
        const bool is_compressed = reader_.u32() != 0;
        const ByteView stored = reader_.take(reader_.u32());
        if (is_compressed ? count * size > stored.size() * best_deflate_ratio
                          : count * size != stored.size()) {
            refuse("is damaged: the array at byte {} does not hold the {} numbers that it promises", start,
                   count);
        }
        spend(count);
        if (surveyor_ != nullptr) {
            return {};
        }
        if (!is_compressed || count == 0) {
            return stored.first(count * size);
        }
        inflated_.resize(count * size);
        if (!inflate(DeflateWrapper::zlib, stored, inflated_)) {
            refuse("is damaged: the array at byte {} does not inflate", start);
        }
        return inflated_;
    }

    ByteReader reader_;
    ModelBuilder* surveyor_;
    std::size_t offset_bytes_ = 4;
    Bytes inflated_;
};

/// A record is `Name: values { children }`, and an array `Name: *count { a: values }`.
class TextFbxParser {
public:
    TextFbxParser(std::string_view text, ModelBuilder& builder)
        : builder_(builder), text_(text), rest_(text) {}

    int line() const {
        return 1 + static_cast<int>(std::ranges::count(text_.substr(0, text_.size() - rest_.size()), '\n'));
    }

    void read_children(FbxRecord& parent, int depth) {
        check_record_depth(depth);
        while (skip_separators()) {
            if (rest_[0] == '}' && depth > 0) {
                rest_.remove_prefix(1);
                return;
            }
            if (rest_[0] == '{') {
                rest_.remove_prefix(1);
                read_children(last_of(parent, "{"), depth + 1);
            } else if (rest_[0] == '"') {
                const std::string_view text = take_quoted();
                last_of(parent, text).strings.push_back(text);
            } else if (const std::string_view token = take_token(); rest_.starts_with(':')) {
                rest_.remove_prefix(1);
                builder_.spend(2 * object_cost);
                parent.children.push_back({token});
            } else if (token.starts_with('*')) {
                read_array(last_of(parent, token), token.substr(1));
            } else {
                add_value(last_of(parent, token), token);
            }
        }
        if (depth > 0) {
            refuse("is cut short inside a {:.40}", parent.name);
        }
    }

private:
    static FbxRecord& last_of(FbxRecord& parent, std::string_view found) {
        if (parent.children.empty()) {
            refuse("'{:.40}' stands where the name of a record is due", found);
        }
        return parent.children.back();
    }

    /// Returns whether anything is left.
    bool skip_separators() {
        const auto is_separator = [](char c) { return is_blank(c) || c == ','; };
        for (take_while(rest_, is_separator); rest_.starts_with(';'); take_while(rest_, is_separator)) {
            take_while(rest_, [](char c) { return c != '\n' && c != '\r'; });
        }
        return !rest_.empty();
    }

    std::string_view take_token() {
        const std::string_view token = take_while(
            rest_, [](char c) { return !is_blank(c) && c != ',' && c != ':' && c != '{' && c != '}'; });
        if (token.empty()) {
            refuse("is damaged: a '{:.1}' is out of place", rest_);
        }
        return token;
    }

    std::string_view take_quoted() {
        const std::size_t stop = rest_.find('"', 1);
        if (stop == std::string_view::npos) {
            refuse("is cut short: a closing \" is missing");
        }
        const std::string_view text = rest_.substr(1, stop - 1);
        rest_.remove_prefix(stop + 1);
        return text;
    }

    static void add_number(FbxRecord& record, std::string_view token) {
        const std::optional<double> number = to_real(token);
        if (!number) {
            refuse("'{:.40}' is not a number", token);
        }
        record.numbers.push_back(*number);
        record.has_reals = record.has_reals || token.find_first_of(".eE") != std::string_view::npos;
    }

    static void add_value(FbxRecord& record, std::string_view token) {
        if (token[0] >= 'A' && !to_real(token)) { // A flag, such as Y.
            record.strings.push_back(token);
            return;
        }
        add_number(record, token);
        if (const auto integer = to_number<std::int64_t>(token)) {
            record.integers.push_back(*integer);
        }
    }

    bool skip(std::string_view wanted) {
        const bool is_there = skip_separators() && rest_.starts_with(wanted);
        rest_.remove_prefix(is_there ? wanted.size() : 0);
        return is_there;
    }

    void read_array(FbxRecord& record, std::string_view count) {
        if (!skip("{")) {
            refuse("is damaged or cut short: {:.40} has no opening brace", record.name);
        }
        skip("a:");
        while (!skip("}")) {
            if (rest_.empty()) {
                refuse("is cut short inside {:.40}", record.name);
            }
            add_number(record, take_token());
        }
        if (to_number<std::size_t>(count) != record.numbers.size()) {
            refuse("is damaged: {:.40} promises {:.40} numbers and holds {}", record.name, count,
                   record.numbers.size());
        }
    }

    ModelBuilder& builder_;
    std::string_view text_;
    std::string_view rest_;
};

} // namespace

const FbxRecord& FbxRecord::operator[](std::string_view wanted) const {
    static const FbxRecord empty;
    const auto found = std::ranges::find(children, wanted, &FbxRecord::name);
    return found == children.end() ? empty : *found;
}

bool is_binary_fbx(ByteView content) {
    return as_chars(content).starts_with("Kaydara FBX Binary");
}

FbxRecord parse_fbx(ByteView content, ModelBuilder& builder) {
    const std::filesystem::path& file = builder.file();
    FbxRecord root;
    if (is_binary_fbx(content)) {
        // Arrays may inflate a thousandfold, so they are all counted before any is read.
        for (ModelBuilder* surveyor : std::array<ModelBuilder*, 2>{&builder, nullptr}) {
            root = {};
            BinaryFbxParser(content, surveyor)
                .read_children(root, std::numeric_limits<std::size_t>::max(), 0);
        }
        return root;
    }
    TextFbxParser parser(as_text(content, file), builder);
    try {
        parser.read_children(root, 0);
    } catch (const BadContent& bad) {
        throw FileError(file, parser.line(), bad.what());
    }
    return root;
}

} // namespace southpaw::assets
