// A .x file already has Southpaw's conventions, so its numbers are kept.

#include "assets/model/readers.hpp"
#include "assets/model/weights.hpp"
#include "assets/model/x_animation.hpp"
#include "assets/model/x_fields.hpp"

#include <bit>

namespace southpaw::assets {

namespace {

/// Polygons, cut into fans.
struct Faces {
    std::size_t count = 0;
    std::vector<std::uint32_t> corners;
    std::vector<std::size_t> face_of_triangle;
};

Faces read_faces(Fields& fields, std::size_t vertex_count, ModelBuilder& builder) {
    constexpr std::size_t numbers_per_triangle = 12;
    Faces faces{fields.count()};
    std::vector<std::uint32_t> polygon;
    for (std::size_t face = 0; face < faces.count; ++face) {
        polygon.resize(fields.count());
        builder.spend(polygon.size() < 3 ? 0 : numbers_per_triangle * (polygon.size() - 2));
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
    std::optional<int> skin;
    std::vector<Vec3> along_u; ///< Tangents, which get their signs once the normals are known.
    std::vector<Vec3> along_v;

    std::size_t vertex_count() const { return vertices.positions.size(); }
};

void read_normals(Fields fields, XMesh& mesh, ModelBuilder& builder) {
    const std::vector<Vec3> normals = fields.list(&Fields::vec3);
    if (normals.empty()) {
        return;
    }
    const Faces faces = read_faces(fields, normals.size(), builder);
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
    constexpr Element float3_tangent{2, 0, 6, 0};
    constexpr Element float3_binormal{2, 0, 7, 0};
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
    const auto vector = [&](auto* at) { return Vec3(real(at[0]), real(at[1]), real(at[2])); };
    extract(float3_normal, mesh.vertices.normals, vector);
    extract(float3_tangent, mesh.along_u, vector);
    extract(float3_binormal, mesh.along_v, vector);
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
    copy(vertex, mesh.vertices.bone_weights, piece.bone_weights);
    if (mesh.corner_normals.empty()) {
        copy(vertex, mesh.vertices.normals, piece.normals);
    } else {
        copy(corner, mesh.corner_normals, piece.normals);
    }
    if (!mesh.along_u.empty() && !piece.normals.empty()) {
        const Vec3 along_v = mesh.along_v.empty() ? Vec3(0) : mesh.along_v[vertex];
        piece.tangents.push_back(signed_tangent(piece.normals.back(), mesh.along_u[vertex], along_v));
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

class XReader {
public:
    explicit XReader(ModelBuilder& builder) : builder_(builder) {}

    void read(const XObject& root) {
        note_names(root);
        add_frame(root, std::nullopt);
        // Only now, as a mesh may name bones that follow it in the file.
        for (const auto& [object, node] : placements_) {
            place(*object, node);
        }
        read_x_clips(root, builder_);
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
            if (child.strings.empty() || child.strings[0].empty()) {
                continue;
            }
            if (child.is("TextureFilename") && !material.texture) {
                builder_.set_map(material, MapKind::diffuse, {builder_.file(), child.strings[0]});
            } else if (child.is("NormalmapFilename")) {
                builder_.set_map(material, MapKind::normal, {builder_.file(), child.strings[0]});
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

    void read_skin(const XObject& object, int node, XMesh& mesh) {
        Skin skin;
        WeightTable table(mesh.vertex_count(), builder_);
        for (const XObject& child : object.children) {
            if (!child.is("SkinWeights")) {
                continue;
            }
            const std::string name = child.strings.empty() ? "" : child.strings[0];
            const std::optional<int> frame = builder_.find_node(name);
            if (!frame) {
                builder_.warn(fmt::format("bone '{}' is ignored: no frame has that name", name));
                continue;
            }
            Fields fields = fields_of(child);
            for (const std::uint32_t vertex : fields.list(&Fields::dword)) {
                table.add(vertex, skin.bones.size(), fields.real());
            }
            skin.bones.push_back({*frame, fields.matrix()});
        }
        Skinning skinning = table.finish(std::move(skin), node);
        mesh.skin = skinning.skin;
        mesh.vertices.bone_weights = std::move(skinning.weights);
    }

    XMesh read_mesh(const XObject& object, int node) {
        Fields fields = fields_of(object);
        XMesh mesh;
        mesh.vertices.positions = fields.list(&Fields::vec3);
        mesh.faces = read_faces(fields, mesh.vertex_count(), builder_);
        for (const XObject& child : object.children) {
            if (child.is("MeshNormals")) {
                read_normals(fields_of(child), mesh, builder_);
            } else if (child.is("MeshTextureCoords") && mesh.vertices.texcoords.empty()) {
                read_texcoords(fields_of(child), mesh);
            } else if (child.is("MeshVertexColors")) {
                read_colors(fields_of(child), mesh);
            } else if (child.is("DeclData")) {
                read_declared_data(fields_of(child), mesh);
            } else if (child.is("MeshMaterialList")) {
                read_material_list(child, mesh);
            } else if (child.is("SkinWeights") && !mesh.skin) {
                read_skin(object, node, mesh);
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
        builder_.spend(object.children.size());
        const bool is_skinned =
            std::ranges::any_of(object.children, [](auto& c) { return c.is("SkinWeights"); });
        const bool mirrors = !is_skinned && builder_.node_to_model(node).mirrors();
        const Matrix mirror = Matrix::scaling({1, 1, -1});
        const auto [entry, is_new] = parts_.try_emplace({&object, mirrors});
        if (is_new) {
            const XMesh mesh = read_mesh(object, node);
            for (auto& [material, piece] : split_by_material(mesh)) {
                for (std::size_t i = 0; mirrors && i < piece.positions.size(); ++i) {
                    transform_vertex(piece, i, mirror);
                }
                entry->second.push_back(
                    {builder_.add_mesh(std::move(piece), Shading::smooth), material, mesh.skin});
            }
        }
        const int holder = mirrors ? builder_.add_node("", node, mirror) : node;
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
    XReader(builder).read(parse_x(content, builder));
}

} // namespace southpaw::assets
