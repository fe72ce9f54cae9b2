// A .x file already has Southpaw's conventions, so its numbers are kept.
//
// Assimp's reader is not used: it trusts indices, resolves a reference to the wrong material, and drops
// DeclData and the alpha of materials.

#include "assets/model/readers.hpp"
#include "assets/model/x_syntax.hpp"

#include <bit>

namespace southpaw::assets {

namespace {

/// Reads an object's numbers in the order of its template.
class Fields {
public:
    Fields(const XObject& object, const std::filesystem::path& file)
        : object_(object), file_(file), rest_(object.numbers) {}

    [[noreturn]] void fail(std::string_view cause) const {
        const std::string text = fmt::format("is damaged: a {} {}", object_.type, cause);
        throw object_.line > 0 ? FileError(file_, object_.line, text) : FileError(file_, text);
    }

    float real() { return static_cast<float>(next()); }
    Vec2 vec2() { return Vec2{real(), real()}; }
    Vec3 vec3() { return Vec3{real(), real(), real()}; }
    Vec4 vec4() { return Vec4{real(), real(), real(), real()}; }
    Matrix matrix() { return Matrix{vec4(), vec4(), vec4(), vec4()}; }
    Color rgb() { return {real(), real(), real()}; }
    Color rgba() { return {real(), real(), real(), real()}; }

    std::uint32_t index(std::uint64_t limit) {
        const double value = next();
        if (is_index(value, limit)) {
            return static_cast<std::uint32_t>(value);
        }
        fail(fmt::format("has {} where a whole number below {} is due", value, limit));
    }
    std::uint32_t dword() { return index(std::uint64_t{1} << 32); }

    /// The length of the list that follows, whose items take at least `item_numbers` each.
    std::size_t count(std::size_t item_numbers = 1) {
        const std::size_t length = dword();
        if (length > rest_.size() / item_numbers) {
            fail(fmt::format("promises {} items and holds fewer", length));
        }
        return length;
    }

    template <class T>
    std::vector<T> list(T (Fields::*read)()) {
        std::vector<T> items(count(sizeof(T) / sizeof(float)));
        std::ranges::generate(items, [&] { return (this->*read)(); });
        return items;
    }

    void expect_end() const {
        if (!rest_.empty()) {
            fail("has more numbers than its counts allow");
        }
    }

private:
    double next() {
        if (rest_.empty()) {
            fail("has too few numbers");
        }
        const double value = rest_.front();
        rest_ = rest_.subspan(1);
        return value;
    }

    const XObject& object_;
    const std::filesystem::path& file_;
    std::span<const double> rest_;
};

/// Polygons, cut into fans.
struct Faces {
    std::size_t count = 0;
    std::vector<std::uint32_t> corners;
    std::vector<std::size_t> face_of_triangle;
};

Faces read_faces(Fields& fields, std::size_t vertex_count) {
    Faces faces{fields.count()};
    std::vector<std::uint32_t> polygon;
    for (std::size_t face = 0; face < faces.count; ++face) {
        polygon.resize(fields.count());
        std::ranges::generate(polygon, [&] { return fields.index(vertex_count); });
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            faces.corners.insert(faces.corners.end(), {polygon[0], polygon[i - 1], polygon[i]});
            faces.face_of_triangle.push_back(face);
        }
    }
    fields.expect_end();
    return faces;
}

struct XMesh {
    MeshData vertices; ///< With no indices.
    Faces faces;
    std::vector<Vec3> corner_normals; ///< MeshNormals has faces of its own.
    std::vector<std::uint32_t> face_materials;
    std::vector<int> materials;
    std::optional<SkinSums> skin;

    std::size_t vertex_count() const { return vertices.positions.size(); }
};

void read_normals(Fields fields, XMesh& mesh) {
    const std::vector<Vec3> normals = fields.list(&Fields::vec3);
    if (normals.empty()) {
        return;
    }
    const Faces faces = read_faces(fields, normals.size());
    if (faces.face_of_triangle != mesh.faces.face_of_triangle) {
        fields.fail("has other faces than its mesh");
    }
    mesh.corner_normals.resize(faces.corners.size());
    std::ranges::transform(faces.corners, mesh.corner_normals.begin(), [&](auto i) { return normals[i]; });
}

void read_texcoords(Fields fields, XMesh& mesh) {
    mesh.vertices.texcoords = fields.list(&Fields::vec2);
    if (const std::size_t count = mesh.vertices.texcoords.size(); count > 0 && count != mesh.vertex_count()) {
        fields.fail(fmt::format("has {} items for {} vertices", count, mesh.vertex_count()));
    }
}

void read_colors(Fields fields, XMesh& mesh) {
    mesh.vertices.colors.resize(mesh.vertex_count(), Color::white());
    for (std::size_t left = fields.count(); left > 0; --left) {
        const std::uint32_t vertex = fields.index(mesh.vertex_count());
        mesh.vertices.colors[vertex] = fields.rgba();
    }
}

/// D3DX saves some attributes as a Direct3D 9 vertex declaration and the raw words of the vertices.
void read_declared_data(Fields fields, XMesh& mesh) {
    constexpr std::array<std::size_t, 17> words_by_type{1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2};
    using Element = std::array<std::uint32_t, 4>; // Type, method, usage and usage index.
    constexpr Element float3_normal{2, 0, 3, 0};
    constexpr Element float2_texcoord{1, 0, 5, 0};
    constexpr Element packed_color{4, 0, 10, 0};

    std::map<Element, std::size_t> offsets;
    std::size_t stride = 0;
    for (std::size_t left = fields.count(); left > 0; --left) {
        const Element element{fields.index(words_by_type.size()), fields.dword(), fields.dword(),
                              fields.dword()};
        offsets[element] = stride;
        stride += words_by_type[element[0]];
    }
    const std::vector<std::uint32_t> words = fields.list(&Fields::dword);
    if (words.size() != stride * mesh.vertex_count()) {
        fields.fail(
            fmt::format("has {} words for {} vertices of {}", words.size(), mesh.vertex_count(), stride));
    }
    const auto extract = [&](const Element& element, auto& values, auto convert) {
        if (const auto offset = offsets.find(element); offset != offsets.end()) {
            values.resize(mesh.vertex_count());
            for (std::size_t i = 0; i < values.size(); ++i) {
                values[i] = convert(&words[i * stride + offset->second]);
            }
        }
    };
    const auto real = [](std::uint32_t word) { return std::bit_cast<float>(word); };
    extract(float3_normal, mesh.vertices.normals,
            [&](auto* at) { return Vec3(real(at[0]), real(at[1]), real(at[2])); });
    extract(float2_texcoord, mesh.vertices.texcoords,
            [&](auto* at) { return Vec2(real(at[0]), real(at[1])); });
    extract(packed_color, mesh.vertices.colors, [](const std::uint32_t* argb) {
        const auto byte = [&](int shift) { return static_cast<std::uint8_t>(*argb >> shift); };
        return Rgba8(byte(16), byte(8), byte(0), byte(24));
    });
}

void append_corner(const XMesh& mesh, std::size_t corner, MeshData& piece) {
    const std::uint32_t vertex = mesh.faces.corners[corner];
    const auto copy = [&](std::size_t index, const auto& from, auto& to) {
        if (!from.empty()) {
            to.push_back(from[index]);
        }
    };
    piece.indices.push_back(static_cast<std::uint32_t>(piece.positions.size()));
    copy(vertex, mesh.vertices.positions, piece.positions);
    copy(vertex, mesh.vertices.texcoords, piece.texcoords);
    copy(vertex, mesh.vertices.colors, piece.colors);
    if (mesh.corner_normals.empty()) {
        copy(vertex, mesh.vertices.normals, piece.normals);
    } else {
        copy(corner, mesh.corner_normals, piece.normals);
    }
    if (mesh.skin) {
        transform_vertex(piece, piece.indices.back(), mesh.skin->transform_of(vertex));
    }
}

/// One mesh for each material. Faces past the end of the list of materials repeat its last entry.
std::map<int, MeshData> split_by_material(const XMesh& mesh) {
    std::map<int, MeshData> pieces;
    for (std::size_t corner = 0; corner < mesh.faces.corners.size(); ++corner) {
        const std::size_t entry =
            std::min(mesh.faces.face_of_triangle[corner / 3], mesh.face_materials.size() - 1);
        append_corner(mesh, corner, pieces[mesh.materials[mesh.face_materials[entry]]]);
    }
    return pieces;
}

class Reader {
public:
    explicit Reader(ModelBuilder& builder) : builder_(builder) {}

    void read(const XObject& root) {
        note_names(root);
        add_frame(root, std::nullopt);
        // Only now, as a mesh may name bones that follow it in the file.
        for (const auto& [object, node] : placements_) {
            place(*object, node);
        }
    }

private:
    Fields fields_of(const XObject& object) const { return {object, builder_.file()}; }

    void note_names(const XObject& parent) {
        for (const XObject& child : parent.children) {
            if (child.is("Mesh")) {
                named_meshes_.try_emplace(child.name, &child);
            } else if (child.is("Material")) {
                named_materials_.try_emplace(child.name, &child);
            }
            note_names(child);
        }
    }

    using Names = std::map<std::string_view, const XObject*>;

    const XObject* resolve(const XObject& reference, const Names& names, std::string_view kind) {
        const auto found = names.find(reference.name);
        if (found == names.end()) {
            builder_.warn(
                fmt::format("the reference to '{}' is ignored: no {} has that name", reference.name, kind));
            return nullptr;
        }
        return found->second;
    }

    void add_frame(const XObject& frame, std::optional<int> parent) {
        const auto matrix =
            std::ranges::find_if(frame.children, [](auto& c) { return c.is("FrameTransformMatrix"); });
        const int node = builder_.add_node(
            frame.name, parent, matrix == frame.children.end() ? Matrix() : fields_of(*matrix).matrix());
        for (const XObject& child : frame.children) {
            if (child.is("Frame")) {
                add_frame(child, node);
            } else if (child.is("Mesh") && parent) {
                placements_.emplace_back(&child, node);
            } else if (const XObject* mesh = child.is("") ? resolve(child, named_meshes_, "mesh") : nullptr) {
                placements_.emplace_back(mesh, node);
                referenced_.insert(mesh);
            } else if (child.is("PatchMesh") || child.is("PatchMesh9")) {
                builder_.warn("patch meshes are not supported, and are left out");
            }
        }
        // A mesh outside all frames stands by itself, unless frames refer to it.
        for (const XObject& child : frame.children) {
            if (!parent && child.is("Mesh") && !referenced_.contains(&child)) {
                placements_.emplace_back(&child, node);
            }
        }
    }

    int add_material(const XObject& object) {
        if (const auto known = materials_.find(&object); known != materials_.end()) {
            return known->second;
        }
        Fields fields = fields_of(object);
        MaterialData material{.name = object.name, .diffuse = fields.rgba()};
        material.specular_power = fields.real();
        material.specular = fields.rgb();
        material.emissive = fields.rgb();
        for (const XObject& child : object.children) {
            if (child.is("TextureFilename") && !material.texture && !child.strings.empty() &&
                !child.strings[0].empty()) {
                material.texture = builder_.image_from_file(builder_.file(), child.strings[0]);
            }
        }
        settle_legacy_material(material);
        return materials_[&object] = builder_.add_material(std::move(material));
    }

    void read_material_list(const XObject& list, XMesh& mesh) {
        for (const XObject& child : list.children) {
            if (child.is("Material") || child.is("")) {
                const XObject* material =
                    child.is("") ? resolve(child, named_materials_, "material") : &child;
                mesh.materials.push_back(material != nullptr ? add_material(*material)
                                                             : builder_.default_material());
            }
        }
        if (!mesh.materials.empty()) {
            Fields fields = fields_of(list);
            fields.dword(); // The count of materials.
            mesh.face_materials.resize(fields.count());
            std::ranges::generate(mesh.face_materials, [&] { return fields.index(mesh.materials.size()); });
        }
    }

    void read_weights(const XObject& object, int node, XMesh& mesh) {
        if (!mesh.skin) {
            mesh.skin.emplace(mesh.vertex_count(), builder_.node_to_model(node));
        }
        const std::string name = object.strings.empty() ? "" : object.strings[0];
        const std::optional<int> bone = builder_.find_node(name);
        if (!bone) {
            builder_.warn(fmt::format("bone '{}' is ignored: no frame has that name", name));
            return;
        }
        Fields fields = fields_of(object);
        const std::vector<std::uint32_t> vertices = fields.list(&Fields::dword);
        std::vector<float> weights(vertices.size());
        std::ranges::generate(weights, [&] { return fields.real(); });
        const Matrix transform = fields.matrix() * builder_.node_to_model(*bone);
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            mesh.skin->add(vertices[i], weights[i], transform);
        }
    }

    XMesh read_mesh(const XObject& object, int node) {
        Fields fields = fields_of(object);
        XMesh mesh;
        mesh.vertices.positions = fields.list(&Fields::vec3);
        mesh.faces = read_faces(fields, mesh.vertex_count());
        for (const XObject& child : object.children) {
            if (child.is("MeshNormals")) {
                read_normals(fields_of(child), mesh);
            } else if (child.is("MeshTextureCoords") && mesh.vertices.texcoords.empty()) {
                read_texcoords(fields_of(child), mesh);
            } else if (child.is("MeshVertexColors")) {
                read_colors(fields_of(child), mesh);
            } else if (child.is("DeclData")) {
                read_declared_data(fields_of(child), mesh);
            } else if (child.is("MeshMaterialList")) {
                read_material_list(child, mesh);
            } else if (child.is("SkinWeights")) {
                read_weights(child, node, mesh);
            }
        }
        if (mesh.materials.empty()) {
            mesh.materials = {builder_.default_material()};
        }
        if (mesh.face_materials.empty()) {
            mesh.face_materials = {0};
        }
        return mesh;
    }

    /// Direct3D judges the winding after all transforms, so under a mirroring frame a file's faces are
    /// clockwise only once mirrored. Such a mesh is mirrored itself, under a node that undoes it.
    void place(const XObject& object, int node) {
        const bool is_skinned =
            std::ranges::any_of(object.children, [](auto& c) { return c.is("SkinWeights"); });
        const bool mirrors = !is_skinned && builder_.node_to_model(node).mirrors();
        const Matrix mirror = Matrix::scaling({1, 1, -1});
        const auto [entry, is_new] = parts_.try_emplace({&object, mirrors});
        if (is_new) {
            for (auto& [material, piece] : split_by_material(read_mesh(object, node))) {
                for (std::size_t i = 0; mirrors && i < piece.positions.size(); ++i) {
                    transform_vertex(piece, i, mirror);
                }
                entry->second.push_back({builder_.add_mesh(std::move(piece), Shading::smooth), material});
            }
        }
        const int holder = is_skinned ? builder_.node_for_skins()
                           : mirrors  ? builder_.add_node("", node, mirror)
                                      : node;
        for (const ModelPart part : entry->second) {
            builder_.add_part(holder, part);
        }
    }

    ModelBuilder& builder_;
    Names named_meshes_;
    Names named_materials_;
    std::vector<std::pair<const XObject*, int>> placements_; ///< Meshes and their nodes.
    std::set<const XObject*> referenced_;
    std::map<const XObject*, int> materials_;
    std::map<std::pair<const XObject*, bool>, std::vector<ModelPart>> parts_; ///< By mesh and mirroring.
};

} // namespace

void read_x(ByteView content, ModelBuilder& builder) {
    Reader(builder).read(parse_x(content, builder.file()));
}

} // namespace southpaw::assets
