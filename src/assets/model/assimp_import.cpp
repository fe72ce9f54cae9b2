#include "assets/model/assimp_import.hpp"

#include "assets/text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace southpaw::assets {

namespace {

class FilesInMemory : public Assimp::IOSystem {
public:
    explicit FilesInMemory(const std::map<std::string, ByteView>& files) : files_(files) {}

    bool Exists(const char* name) const override { return files_.contains(name); }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) {
            return nullptr;
        }
        const ByteView content = files_.at(name);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content.data()),
                                          content.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const std::map<std::string, ByteView>& files_;
};

// Assimp is right-handed, and multiplies column vectors.

Vec3 left_handed(const aiVector3D& v) {
    return {v.x, v.y, -v.z};
}

Matrix left_handed(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, -m.c1, m.d1},
            {m.a2, m.b2, -m.c2, m.d2},
            {-m.a3, -m.b3, m.c3, -m.d3},
            {m.a4, m.b4, -m.c4, m.d4}};
}

class Converter {
public:
    Converter(const aiScene& scene, const AssimpJob& job, ModelBuilder& builder)
        : scene_(scene), job_(job), builder_(builder) {}

    void convert() {
        add_node(*scene_.mRootNode, std::nullopt);
        for (const auto& [source, node] : placements_) {
            const auto [entry, is_new] = parts_.try_emplace(source);
            if (is_new) {
                entry->second = add_mesh(*source, node);
            }
            if (entry->second) {
                builder_.add_part(source->HasBones() ? builder_.node_for_skins() : node, *entry->second);
            }
        }
    }

private:
    template <class T>
    static const T& item(T* const* items, unsigned count, unsigned index, std::string_view kind) {
        if (index >= count || items[index] == nullptr) {
            refuse("is damaged: there is no {} {}", kind, index);
        }
        return *items[index];
    }

    void add_node(const aiNode& source, std::optional<int> parent) {
        const std::string name = source.mName.C_Str();
        const int node = builder_.add_node(job_.original_node_name ? job_.original_node_name(name) : name,
                                           parent, left_handed(source.mTransformation));
        nodes_by_name_.try_emplace(name, node);
        for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) {
            placements_.emplace_back(&item(scene_.mMeshes, scene_.mNumMeshes, mesh, "mesh"), node);
        }
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
            add_node(*child, node);
        }
    }

    const Surface& surface_of(const aiMesh& mesh) {
        const auto [entry, is_new] = surfaces_.try_emplace(mesh.mMaterialIndex);
        if (is_new) {
            const aiMaterial& material =
                item(scene_.mMaterials, scene_.mNumMaterials, mesh.mMaterialIndex, "material");
            const auto number = to_number<std::size_t>(material.GetName().C_Str());
            entry->second = number ? job_.add_surface(*number) : Surface{builder_.default_material()};
        }
        return entry->second;
    }

    void pose(const aiMesh& source, int node, MeshData& mesh) {
        SkinSums skin(source.mNumVertices, builder_.node_to_model(node));
        for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
            const auto joint = nodes_by_name_.find(bone->mName.C_Str());
            if (joint == nodes_by_name_.end()) {
                builder_.warn("a bone that is not in the scene is ignored");
                continue;
            }
            const Matrix transform = left_handed(bone->mOffsetMatrix) * builder_.node_to_model(joint->second);
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                skin.add(weight.mVertexId, weight.mWeight, transform);
            }
        }
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            transform_vertex(mesh, vertex, skin.transform_of(vertex));
        }
    }

    std::optional<ModelPart> add_mesh(const aiMesh& source, int node) {
        MeshData mesh;
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices ==
                3) { // Seen from the front it is anticlockwise, and stays so when mirrored.
                mesh.indices.insert(mesh.indices.end(),
                                    {face.mIndices[0], face.mIndices[2], face.mIndices[1]});
            }
        }
        if (mesh.indices.empty() || !source.HasPositions()) {
            return std::nullopt;
        }
        const Surface& surface = surface_of(source);
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            mesh.positions.push_back(left_handed(source.mVertices[i]));
            if (source.HasNormals()) {
                mesh.normals.push_back(left_handed(source.mNormals[i]));
            }
            if (source.HasTextureCoords(surface.texcoord_set)) {
                const aiVector3D& stored = source.mTextureCoords[surface.texcoord_set][i];
                const Vec3 upwards = surface.texcoord_transform.transform_point({stored.x, stored.y, 0});
                mesh.texcoords.emplace_back(upwards.x, 1 - upwards.y);
            }
            if (source.HasVertexColors(0)) {
                const aiColor4D& color = source.mColors[0][i];
                mesh.colors.emplace_back(Color{color.r, color.g, color.b, color.a});
            }
        }
        if (source.HasBones()) {
            pose(source, node, mesh);
        }
        return ModelPart{builder_.add_mesh(std::move(mesh), job_.shading), surface.material};
    }

    const aiScene& scene_;
    const AssimpJob& job_;
    ModelBuilder& builder_;
    std::map<std::string, int> nodes_by_name_;
    std::vector<std::pair<const aiMesh*, int>> placements_; ///< Meshes and their nodes.
    std::map<const aiMesh*, std::optional<ModelPart>> parts_;
    std::map<unsigned, Surface> surfaces_;
};

} // namespace

void import_with_assimp(const AssimpJob& job, ModelBuilder& builder) {
    Assimp::Importer importer;
    importer.SetIOHandler(new FilesInMemory(job.files)); // The importer deletes it.
    const aiScene* scene = importer.ReadFile(job.main_file, aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        refuse("cannot be loaded: {}", importer.GetErrorString());
    }
    Converter(*scene, job, builder).convert();
}

} // namespace southpaw::assets
