#include "assets/model/readers.hpp"

#include <southpaw/core/encoding.hpp>
#include <southpaw/core/names.hpp>

namespace southpaw {

using namespace assets;

namespace {

auto reader_for(const std::filesystem::path& file, std::string_view content) {
    const std::string extension = lower_case(to_utf8(file.extension()));
    if (content.empty()) {
        refuse("is empty");
    }
    if (content.starts_with("xof ")) {
        return read_x;
    }
    if (content.starts_with("glTF") || extension == ".gltf" || extension == ".glb") {
        return read_gltf;
    }
    if (content.starts_with("Kaydara FBX") || extension == ".fbx") {
        return read_fbx;
    }
    if (extension == ".x") {
        return read_x;
    }
    if (extension == ".obj") {
        return read_obj;
    }
    refuse("'{}' models are not supported; use .x, .obj, .gltf, .glb or .fbx", extension);
}

} // namespace

ModelData load_model_data(const std::filesystem::path& file, const Log& log, const ModelOptions& options) {
    const Bytes content = read_as_utf8(file);
    return naming_file(file, [&] {
        const auto read = reader_for(file, as_chars(content));
        if (read != read_obj && options.obj_axes != ObjAxes::standard) {
            refuse("is not an OBJ file, so 'obj_axes' does not apply");
        }
        ModelBuilder builder(file, log, options);
        builder.allow_for(content.size());
        read(content, builder);
        return builder.finish();
    });
}

ModelCounts counts_of(const ModelData& model) {
    std::size_t corners = 0;
    for (const MeshData& mesh : model.meshes) {
        corners += mesh.indices.size();
    }
    std::set<int> joints;
    for (const Skin& skin : model.skins) {
        for (const Bone& bone : skin.bones) {
            joints.insert(bone.node);
        }
    }
    return {model.meshes.size(), corners / 3, model.materials.size(), joints.size(), model.clips.size()};
}

} // namespace southpaw
