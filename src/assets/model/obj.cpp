// Assimp silently skips an OBJ line that it does not understand, which renumbers every later vertex. So the
// file is checked line by line here, and Assimp gets it in the plainest spelling.

#include "assets/model/mtl.hpp"
#include "assets/model/readers.hpp"
#include "assets/text.hpp"

#include <array>
#include <utility>

namespace southpaw::assets {

namespace {

constexpr std::size_t max_face_corners = 4096; // Cutting a polygon into triangles is quadratic.
constexpr std::size_t max_name_length = 1000;  // Of an aiString.

class ObjRewriter {
public:
    explicit ObjRewriter(ModelBuilder& builder) : builder_(builder), library_(builder) {}

    void read_line(std::string_view line) {
        line = trimmed(line);
        if (line.ends_with('\\') && !line.starts_with('#')) {
            continued_.append(line.substr(0, line.size() - 1)) += ' ';
        } else {
            read(Statement(continued_.empty() ? line : continued_.append(line)));
            continued_.clear();
        }
    }

    void import(bool ends_in_mid_line) {
        if (!continued_.empty()) {
            refuse("is cut short: its last line ends with a backslash");
        }
        for (const List& list : lists_) {
            if (list.highest_used > list.count) {
                refuse("is damaged or cut short: a face uses '{}' number {} of {}", list.keyword,
                       list.highest_used, list.count);
            }
        }
        if (lists_[0].highest_used == 0) {
            return;
        }
        if (ends_in_mid_line &&
            lists_[0].highest_used < lists_[0].count) { // OBJ has no counts and no end mark.
            builder_.warn("may be cut short: it stops in mid-line, and no face uses its last vertex");
        }
        const auto surface = [&](std::size_t number) {
            return library_.add_surface(material_names_.at(number));
        };
        import_with_assimp(
            {.main_file = "model.obj", .files = {{"model.obj", bytes_of(output_)}}, .add_surface = surface},
            builder_);
    }

private:
    struct List {
        std::string_view keyword;
        std::int64_t count = 0;
        std::int64_t highest_used = 0;
    };

    void read(const Statement& statement) {
        const auto& [keyword, arguments] = statement;
        if (const auto list = std::ranges::find(lists_, keyword, &List::keyword); list != lists_.end()) {
            read_vector(*list, arguments);
        } else if (keyword == "f") {
            read_face(arguments);
        } else if (keyword == "g" || keyword == "o") {
            output_ +=
                fmt::format("g {}\n", arguments.substr(0, std::min(arguments.find('\\'), max_name_length)));
        } else if (keyword == "usemtl") {
            const auto [entry, is_new] =
                material_numbers_.try_emplace(std::string(arguments), material_names_.size());
            if (is_new) {
                material_names_.push_back(entry->first);
            }
            output_ += fmt::format("usemtl {}\n", entry->second);
        } else if (keyword == "mtllib") {
            library_.load(arguments);
        } else if (keyword == "p" || keyword == "l" || keyword == "curv" || keyword == "surf") {
            builder_.warn("points, lines, curves and free-form surfaces are not supported, and are left out");
        } else if (!keyword.empty() && keyword[0] != '#' && keyword != "s" &&
                   !std::exchange(met_unknown_, true)) {
            builder_.warn(fmt::format("'{:.40}' and any other unknown statements are ignored", keyword));
        }
    }

    void write_number(std::string_view word) {
        if (!to_number<double>(word)) {
            if (word.find("1.#") == std::string_view::npos && !word.ends_with("(ind)")) { // Microsoft's NaNs.
                refuse("'{:.40}' stands where a number such as 0.5 is due", word);
            }
            word = "nan";
        }
        output_.append(word.starts_with('.') ? " 0" : " ").append(word);
    }

    void read_vector(List& list, std::string_view arguments) {
        const bool is_position = list.keyword == "v";
        const bool is_texcoord = list.keyword == "vt";
        const std::size_t most = is_position   ? 6
                                 : is_texcoord ? 2
                                               : 3; // A position may add a weight or a colour.
        output_ += list.keyword;
        std::size_t count = 0;
        for (; !arguments.empty() && count < most; ++count) {
            write_number(take_word(arguments));
        }
        if (count < (is_texcoord ? 1 : 3) || count == 5) {
            refuse("a '{}' cannot have {} numbers", list.keyword, count);
        }
        output_ += count == 1 ? " 0\n" : "\n";
        ++list.count;
    }

    /// Returns a bit for each list that the corner refers to.
    unsigned read_corner(std::string_view corner) {
        unsigned used = 0;
        std::string_view rest = corner;
        for (std::size_t i = 0; i < lists_.size() && !rest.empty(); ++i) {
            const std::string_view part = take_while(rest, [](char c) { return c != '/'; });
            rest.remove_prefix(rest.empty() ? 0 : 1);
            output_ += i == 0 ? ' ' : '/';
            if (part.empty() && i > 0) {
                continue;
            }
            const std::int64_t number = to_number<int>(part).value_or(0);
            const std::int64_t index = number < 0 ? lists_[i].count + 1 + number : number;
            if (index < 1) {
                refuse("'{:.40}' is not a corner of a face: it names no '{}'", corner, lists_[i].keyword);
            }
            lists_[i].highest_used = std::max(lists_[i].highest_used, index);
            output_ += std::to_string(index);
            used |= 1U << i;
        }
        return used;
    }

    void read_face(std::string_view arguments) {
        output_ += 'f';
        const unsigned used = read_corner(take_word(arguments));
        std::size_t count = used == 0 ? 0 : 1;
        for (; !arguments.empty(); ++count) {
            if (read_corner(take_word(arguments)) != used) {
                refuse("the corners of a face do not all have the same parts");
            }
        }
        if (count < 3 || count > max_face_corners) {
            refuse("a face has {} corners; it must have 3 to {}", count, max_face_corners);
        }
        output_ += '\n';
    }

    ModelBuilder& builder_;
    MtlLibrary library_;
    std::array<List, 3> lists_{{{"v"}, {"vt"}, {"vn"}}};
    std::vector<std::string> material_names_;
    std::map<std::string, std::size_t> material_numbers_;
    std::string output_ = "usemtl default\n"; // Or faces with no material would get the next one.
    std::string continued_;
    bool met_unknown_ = false;
};

} // namespace

void read_obj(ByteView content, ModelBuilder& builder) {
    ObjRewriter rewriter(builder);
    const std::string_view text = as_text(content, builder.file());
    for_each_line(text, builder.file(), [&](std::string_view line) { rewriter.read_line(line); });
    rewriter.import(ends_in_mid_line(text));
}

} // namespace southpaw::assets
