#include "assets/model/gltf_draco.hpp"

#ifdef SOUTHPAW_HAS_DRACO
#include <draco/compression/decode.h>
#endif

namespace southpaw::assets {

#ifdef SOUTHPAW_HAS_DRACO

namespace {

std::unique_ptr<draco::Mesh> draco_mesh(ByteView content) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(content.data()), content.size());
    try {
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (decoded.ok()) {
            return std::move(decoded).value();
        }
        refuse("is damaged: a Draco-compressed mesh does not decode: {}", decoded.status().error_msg());
    } catch (const std::length_error&) {
        refuse("is damaged: a Draco-compressed mesh has an impossible length");
    } catch (const std::bad_alloc&) {
        refuse("is damaged: a Draco-compressed mesh asks for more memory than there is");
    }
}

} // namespace

DracoPrimitive decode_draco(const GltfData& data, const Json& extension, ModelBuilder& builder) {
    const ByteView content = data.view(extension.at("bufferView"));
    builder.spend(content.size());
    const std::unique_ptr<draco::Mesh> mesh = draco_mesh(content);
    DracoPrimitive primitive{mesh->num_points()};
    builder.spend(3 * std::size_t{mesh->num_faces()});
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh->face(face)) {
            primitive.indices.push_back(corner.value());
        }
    }
    for (const auto& [name, id] : extension.at("attributes").items()) {
        const auto* attribute = mesh->GetAttributeByUniqueId(static_cast<std::uint32_t>(whole_number(id)));
        if (attribute == nullptr) {
            refuse("is damaged: a Draco-compressed mesh lacks its {:.40}", name);
        }
        draco::GeometryAttribute stored = *attribute;
        stored.set_normalized(false); // That is for the accessor to say.
        const std::size_t components = stored.num_components();
        builder.spend(primitive.vertex_count * components);
        std::vector<double>& numbers = primitive.attributes[name];
        numbers.resize(primitive.vertex_count * components);
        for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
            const draco::AttributeValueIndex value = attribute->mapped_index(point);
            if (value.value() >= attribute->size() ||
                !stored.ConvertValue(value, numbers.data() + point.value() * components)) {
                refuse("is damaged: the {:.40} of a Draco-compressed mesh is incomplete", name);
            }
        }
    }
    return primitive;
}

#else

DracoPrimitive decode_draco(const GltfData& /*data*/, const Json& /*extension*/, ModelBuilder& /*builder*/) {
    refuse("needs the extension {}, and Southpaw was built without Draco", draco_extension);
}

#endif

} // namespace southpaw::assets
