// Assimp reads each model too, and it is posed here with Assimp's own arithmetic.

#include "assets/model/collection.hpp"

#include <southpaw/core/box.hpp>

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace southpaw::test {
namespace {

template <class Key>
auto value_between_keys(const Key* keys, unsigned count, double ticks) {
    const Key* next = std::find_if(keys, keys + count, [&](const Key& key) { return key.mTime > ticks; });
    auto value = next == keys ? keys->mValue : next[-1].mValue;
    if (next != keys && next != keys + count) {
        const auto part = static_cast<float>((ticks - next[-1].mTime) / (next->mTime - next[-1].mTime));
        Assimp::Interpolator<decltype(value)>()(value, next[-1].mValue, next->mValue, part);
    }
    return value;
}

class ReferencePose {
public:
    ReferencePose(const aiScene& scene, const aiAnimation* clip, double ticks) : scene_(scene) {
        for (const aiNodeAnim* c :
             clip != nullptr ? std::span(clip->mChannels, clip->mNumChannels) : std::span<aiNodeAnim*>()) {
            moved_[scene.mRootNode->FindNode(c->mNodeName)] = {
                value_between_keys(c->mScalingKeys, c->mNumScalingKeys, ticks),
                value_between_keys(c->mRotationKeys, c->mNumRotationKeys, ticks).Normalize(),
                value_between_keys(c->mPositionKeys, c->mNumPositionKeys, ticks)};
        }
        add_node(*scene.mRootNode);
    }

    std::vector<Vec3> corners; ///< Of all triangles, made left-handed.

private:
    aiMatrix4x4 to_model(const aiNode* node) const {
        return node == nullptr ? aiMatrix4x4()
                               : to_model(node->mParent) *
                                     (moved_.contains(node) ? moved_.at(node) : node->mTransformation);
    }

    void add_mesh(const aiMesh& mesh, const aiMatrix4x4& own) {
        std::vector<aiVector3D> sums(mesh.mNumVertices);
        std::vector<float> weights(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const aiNode* joint = scene_.mRootNode->FindNode(bone->mName);
            const aiMatrix4x4 matrix = to_model(joint) * bone->mOffsetMatrix;
            for (const auto& [vertex, weight] :
                 std::span(bone->mWeights, joint != nullptr ? bone->mNumWeights : 0)) {
                sums[vertex] += matrix * mesh.mVertices[vertex] * weight;
                weights[vertex] += weight;
            }
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            for (const unsigned i : std::span(face.mIndices, face.mNumIndices == 3 ? 3 : 0)) {
                const aiVector3D point = weights[i] > 0 ? sums[i] / weights[i] : own * mesh.mVertices[i];
                corners.emplace_back(point.x, point.y, -point.z);
            }
        }
    }

    void add_node(const aiNode& node) {
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            add_mesh(*scene_.mMeshes[mesh], to_model(&node));
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            add_node(*child);
        }
    }

    const aiScene& scene_;
    std::map<const aiNode*, aiMatrix4x4> moved_;
};

/// How many of the points have none of `others` within `reach`.
std::ptrdiff_t strays(const std::vector<Vec3>& points, std::vector<Vec3> others, float reach) {
    const auto depth = [](Vec3 point) { return dot(point, normalize(Vec3(1, 2.1F, 3.7F))); };
    std::ranges::sort(others, {}, depth);
    return std::ranges::count_if(points, [&](Vec3 point) {
        return std::none_of(std::ranges::lower_bound(others, depth(point) - reach, {}, depth),
                            std::ranges::upper_bound(others, depth(point) + reach, {}, depth),
                            [&](Vec3 other) { return length(other - point) <= reach; });
    });
}

void expect_same_shape(const ModelData& model, const Pose& pose, std::vector<Vec3> theirs,
                       const Matrix& axes) {
    std::vector<Vec3> ours;
    for_each_part(model, pose, [&](const MeshData& mesh, const MaterialData&, const Matrix& transform) {
        for (const Vec3 position : mesh.positions) {
            ours.push_back(transform.transform_point(position));
        }
    });
    Box bounds;
    for (Vec3& corner : theirs) {
        corner = axes.transform_point(corner);
        bounds.add(corner);
    }
    const float reach = length(bounds.size()) * 2e-4F;
    EXPECT_EQ(strays(ours, theirs, reach), 0) << "of " << ours.size();
    EXPECT_EQ(strays(theirs, ours, reach), 0) << "of " << theirs.size();
}

void expect_as_in_assimp(const std::filesystem::path& file) {
    SCOPED_TRACE(file);
    Assimp::Importer importer;
    const aiScene* scene =
        importer.ReadFile(file.string(), aiProcess_Triangulate | aiProcess_LimitBoneWeights);
    ASSERT_NE(scene, nullptr) << importer.GetErrorString();
    const ModelData model = load_quietly(file);
    const std::string ending = lower_case(to_utf8(file.extension()));
    const Matrix axes =
        ending == ".fbx" ? model.nodes[0].transform : Matrix(); // Assimp leaves them as they are.
    Pose pose{Skeleton(model)};
    expect_same_shape(model, pose, ReferencePose(*scene, nullptr, 0).corners, axes);

    EXPECT_EQ(model.clips.size(), scene->mNumAnimations);
    for (int i = 0; i < std::min<std::ptrdiff_t>(std::ssize(model.clips), scene->mNumAnimations); ++i) {
        const aiAnimation& clip = *scene->mAnimations[i];
        const double rate = clip.mTicksPerSecond > 0 ? clip.mTicksPerSecond : 4800;
        for (const double part : {0.0, 0.23, 0.5, 0.81, 1.0}) {
            SCOPED_TRACE(fmt::format("clip {} at {}", i, part));
            const double time = part * model.clips[i].duration;
            expect_same_shape(model, pose.sample(i, time, Playback::hold),
                              ReferencePose(*scene, &clip, time * rate).corners, axes);
        }
    }
}

class ModelReference : public testing::TestWithParam<std::string> {};

TEST_P(ModelReference, EveryVertexIsWhereAssimpPutsItAtRestAndInEachClip) {
    SKIP_WITHOUT_COLLECTION();
    for (const std::filesystem::path& file : valid_models(GetParam())) {
        // Assimp refuses the first two, misreads a number of 70 digits in the third, and finds no mesh in
        // UTF-16.
        if (file.stem() != "texcoord_crash" && file.stem() != "badString" &&
            file.stem() != "cubes_with_outofrange_float" && file.stem() != "box_UTF16BE") {
            expect_as_in_assimp(file);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, ModelReference, testing::Values("X", "OBJ", "glTF2", "FBX"),
                         [](const auto& folder) { return folder.param; });

TEST(ModelSamples, TheAnimatedOneMovesAsInAssimp) {
    SKIP_WITHOUT_SAMPLES();
    expect_as_in_assimp(samples_folder() / "models/greenman/greenman.glb");
}

} // namespace
} // namespace southpaw::test
