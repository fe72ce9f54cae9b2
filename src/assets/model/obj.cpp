#include "assets/model/mtl.hpp"
#include "assets/model/numbers.hpp"
#include "assets/model/polygon.hpp"
#include "assets/model/readers.hpp"

#include <array>
#include <utility>

namespace southpaw::assets {

namespace {

/// The numbers of a position, a texture coordinate and a normal. They count from 1, and 0 is none.
using ObjCorner = std::array<std::uint32_t, 3>;

/// The faces of one group that have one material. A face may name vertices that follow it in the file.
struct ObjPiece {
    int node = 0;
    std::optional<std::string> material;
    std::vector<ObjCorner> corners;
    std::vector<std::size_t> face_sizes;
    bool has_texcoords = false;
};

bool is_between_words(std::string_view rest) {
    return rest.empty() || is_blank(rest.front());
}

float take_obj_number(std::string_view& text) {
    skip_blanks(text);
    std::string_view rest = text;
    if (const auto plain = take_number<double>(rest); plain && is_between_words(rest)) [[likely]] {
        text = rest;
        return static_cast<float>(*plain);
    }
    const std::string_view word = take_word(text);
    const std::optional<double> number = to_real(word);
    if (!number) {
        refuse("'{:.40}' stands where a number such as 0.5 is due", word);
    }
    return static_cast<float>(*number);
}

class ObjReader {
public:
    explicit ObjReader(ModelBuilder& builder) : builder_(builder), library_(builder) {}

    void read_line(std::string_view line) {
        line = trimmed(line);
        last_was_comment_ = line.starts_with('#');
        if (line.ends_with('\\') && !last_was_comment_) {
            continued_.append(line.substr(0, line.size() - 1)) += ' ';
        } else {
            read(Statement(continued_.empty() ? line : continued_.append(line)));
            continued_.clear();
        }
    }

    void finish(bool ends_in_mid_line) {
        if (!continued_.empty()) {
            refuse("is cut short: its last line ends with a backslash");
        }
        for (const List& list : lists_) {
            if (list.highest_used > list.items.size()) {
                refuse("is damaged or cut short: a face uses '{}' number {} of {}", list.keyword,
                       list.highest_used, list.items.size());
            }
        }
        check_whole(ends_in_mid_line && !last_was_comment_);
        if (!colors_.empty()) {
            colors_.resize(lists_[0].items.size(), Color::white());
        }
        const bool is_standard = builder_.options().obj_axes == ObjAxes::standard;
        for (const ObjPiece& piece : pieces_) {
            Surface surface =
                piece.material ? library_.surface(*piece.material) : Surface{builder_.default_material()};
            if (is_standard) {
                surface.texcoord_transform = surface.texcoord_transform * flip_v();
            }
            builder_.add_part(
                piece.node, {builder_.add_mesh(mesh_of(piece, surface), Shading::smooth), surface.material});
        }
        if (is_standard) {
            builder_.convert_from_right_handed();
        }
    }

private:
    struct List {
        std::string_view keyword;
        std::vector<Vec3> items;
        std::size_t highest_used = 0;

        Vec3 numbered(std::uint32_t number) const { return number == 0 ? Vec3(0) : items[number - 1]; }
    };

    /// The vertex that was last made at a position.
    struct LastUse {
        const ObjPiece* piece = nullptr;
        std::uint32_t texcoord = 0;
        std::uint32_t normal = 0;
        std::uint32_t vertex = 0;
    };

    /// OBJ has no counts and no end mark, but a cut leaves vertices whose faces are gone.
    void check_whole(bool stops_in_a_statement) {
        constexpr std::ptrdiff_t most_strays = 3;
        if (pieces_.empty() || has_other_elements_) {
            return;
        }
        std::vector<bool> used(lists_[0].items.size());
        for (const ObjPiece& piece : pieces_) {
            for (const ObjCorner& corner : piece.corners) {
                used[corner[0] - 1] = true;
            }
        }
        const std::ptrdiff_t unused = std::ranges::count(used, false);
        if (stops_in_a_statement && unused > most_strays) {
            refuse("is cut short: it stops in mid-line, and no face uses {} of its vertices; if it is whole, "
                   "end "
                   "it with a line break",
                   unused);
        }
        if (!used.back()) {
            builder_.warn("may be cut short: no face uses its last vertex");
        }
    }

    void read(const Statement& statement) {
        const std::string_view keyword = statement.keyword;
        const std::string_view arguments = statement.arguments;
        if (const auto list = std::ranges::find(lists_, keyword, &List::keyword); list != lists_.end()) {
            read_vector(*list, arguments);
        } else if (keyword == "f") {
            read_face(arguments);
        } else if (keyword == "g" || keyword == "o") {
            group_ = arguments;
            piece_ = nullptr;
        } else if (keyword == "usemtl") {
            material_ = arguments;
            piece_ = nullptr;
        } else if (keyword == "mtllib") {
            library_.load(arguments);
        } else if (keyword == "p" || keyword == "l" || keyword == "curv" || keyword == "surf") {
            has_other_elements_ = true;
            builder_.warn("points, lines, curves and free-form surfaces are not supported, and are left out");
        } else if (!keyword.empty() && keyword[0] != '#' && keyword != "s" &&
                   !std::exchange(met_unknown_, true)) {
            builder_.warn(fmt::format("'{:.40}' and any other unknown statements are ignored", keyword));
        }
    }

    void read_vector(List& list, std::string_view arguments) {
        std::array<float, 6> numbers{}; // A position may add a weight or a colour.
        const std::size_t most = list.keyword == "v" ? numbers.size() : 3;
        std::size_t count = 0;
        for (; !arguments.empty() && count < most; ++count) {
            numbers[count] = take_obj_number(arguments);
        }
        if (count < (list.keyword == "vt" ? 1 : 3) || count == 5) {
            refuse("a '{}' cannot have {} numbers", list.keyword, count);
        }
        if (count == numbers.size()) {
            colors_.resize(list.items.size(), Color::white());
            colors_.emplace_back(Color{numbers[3], numbers[4], numbers[5]});
        }
        list.items.emplace_back(numbers[0], numbers[1], numbers[2]);
    }

    ObjCorner take_corner(std::string_view& text) {
        skip_blanks(text);
        std::string_view start = text;
        ObjCorner corner{};
        for (std::size_t i = 0; i < lists_.size() && !is_between_words(text); ++i) {
            if (i == 0 || !text.starts_with('/')) {
                const std::int64_t number = take_number<int>(text).value_or(0);
                const std::int64_t index = number < 0 ? std::ssize(lists_[i].items) + 1 + number : number;
                if (index < 1 || !(is_between_words(text) || text.starts_with('/'))) {
                    refuse("'{:.40}' is not a corner of a face: it names no '{}'", take_word(start),
                           lists_[i].keyword);
                }
                corner[i] = static_cast<std::uint32_t>(index);
                lists_[i].highest_used = std::max<std::size_t>(lists_[i].highest_used, corner[i]);
            }
            text.remove_prefix(text.starts_with('/') ? 1 : 0);
        }
        if (!is_between_words(text)) {
            refuse("'{:.40}' is not a corner of a face: it has more than three parts", take_word(start));
        }
        return corner;
    }

    ObjPiece& current_piece() {
        if (piece_ == nullptr) {
            builder_.spend(group_.size() + (material_ ? material_->size() : 0)); // Both are copied.
            const auto [entry, is_new] = piece_numbers_.try_emplace({group_, material_}, pieces_.size());
            if (is_new) {
                const std::optional<int> node = builder_.find_node(group_);
                pieces_.push_back(
                    {node ? *node : builder_.add_node(group_, std::nullopt, Matrix()), material_});
            }
            piece_ = &pieces_[entry->second];
        }
        return *piece_;
    }

    void read_face(std::string_view arguments) {
        ObjPiece& piece = current_piece();
        const std::size_t first = piece.corners.size();
        while (!arguments.empty()) {
            const ObjCorner corner = piece.corners.emplace_back(take_corner(arguments));
            const ObjCorner& like = piece.corners[first];
            if ((corner[1] == 0) != (like[1] == 0) || (corner[2] == 0) != (like[2] == 0)) {
                refuse("the corners of a face do not all have the same parts");
            }
            piece.has_texcoords |= corner[1] != 0;
        }
        const std::size_t count = piece.face_sizes.emplace_back(piece.corners.size() - first);
        if (count < 3 || count > max_polygon_corners) {
            refuse("a face has {} corners; it must have 3 to {}", count, max_polygon_corners);
        }
    }

    /// Gives the number of a corner's vertex. Most corners repeat the one that last used their position; any
    /// other repeats are merged later, at more cost.
    std::uint32_t vertex_at(const ObjCorner& corner, const ObjPiece& piece, const Surface& surface,
                            MeshData& mesh) {
        const auto& [position, texcoord, normal] = corner;
        LastUse& last = last_uses_[position - 1];
        if (last.piece != &piece || last.texcoord != texcoord || last.normal != normal) {
            last = {&piece, texcoord, normal, static_cast<std::uint32_t>(mesh.positions.size())};
            mesh.positions.push_back(lists_[0].numbered(position));
            mesh.normals.push_back(lists_[2].numbered(normal));
            if (piece.has_texcoords) {
                mesh.texcoords.push_back(surface.texcoord(lists_[1].numbered(texcoord)));
            }
            if (!colors_.empty()) {
                mesh.colors.push_back(colors_[position - 1]);
            }
        }
        return last.vertex;
    }

    /// Indices into `corners`, good until the next call.
    std::span<const std::uint32_t> triangles_of(std::span<const ObjCorner> corners) {
        static constexpr std::array<std::uint32_t, 3> triangle{0, 1, 2};
        if (corners.size() == triangle.size()) {
            return triangle;
        }
        polygon_.positions.clear();
        polygon_.indices.clear();
        for (const ObjCorner& corner : corners) {
            polygon_.positions.push_back(lists_[0].numbered(corner[0]));
        }
        add_polygon(polygon_, corners.size(), builder_);
        return polygon_.indices;
    }

    MeshData mesh_of(const ObjPiece& piece, const Surface& surface) {
        MeshData mesh;
        last_uses_.resize(lists_[0].items.size());
        std::span<const ObjCorner> corners = piece.corners;
        mesh.indices.reserve(3 * (corners.size() - 2 * piece.face_sizes.size()));
        for (const std::size_t size : piece.face_sizes) {
            for (const std::uint32_t index : triangles_of(corners.first(size))) {
                mesh.indices.push_back(vertex_at(corners[index], piece, surface, mesh));
            }
            corners = corners.subspan(size);
        }
        return mesh;
    }

    ModelBuilder& builder_;
    MtlLibrary library_;
    std::array<List, 3> lists_{{{"v"}, {"vt"}, {"vn"}}};
    std::vector<Rgba8> colors_; ///< Of the positions.
    std::vector<LastUse> last_uses_;
    MeshData polygon_;
    std::string group_;
    std::optional<std::string> material_;
    std::vector<ObjPiece> pieces_;
    std::map<std::pair<std::string, std::optional<std::string>>, std::size_t> piece_numbers_;
    ObjPiece* piece_ = nullptr; ///< That of `group_` and `material_`, once a face has needed it.
    std::string continued_;
    bool met_unknown_ = false;
    bool has_other_elements_ = false; ///< Which may be what uses a vertex.
    bool last_was_comment_ = false;
};

} // namespace

void read_obj(ByteView content, ModelBuilder& builder) {
    ObjReader reader(builder);
    const std::string_view text = as_text(content, builder.file());
    for_each_line(text, builder.file(), [&](std::string_view line) { reader.read_line(line); });
    reader.finish(ends_in_mid_line(text));
}

} // namespace southpaw::assets
