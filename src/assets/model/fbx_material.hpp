#pragma once

#include "assets/model/builder.hpp"
#include "assets/model/fbx_document.hpp"

namespace southpaw::assets {

struct FbxSurface {
    Surface surface;
    std::string_view texcoord_set; ///< By name.
};

/// Adds the materials of a document, and their maps, to the model as they are asked for.
class FbxMaterials {
public:
    FbxMaterials(const FbxDocument& document, ModelBuilder& builder);

    /// The default one for null.
    const FbxSurface& surface_of(const FbxObject* material);

private:
    FbxSurface add(const FbxObject& source);
    void set_map(MaterialData& material, MapKind kind, const FbxObject& texture);

    const FbxDocument& document_;
    ModelBuilder& builder_;
    /// By the name of their file: of several videos that show it, only one holds the bytes.
    std::map<std::string_view, const FbxRecord*> embedded_;
    std::map<std::string_view, Bytes> decoded_;
    std::map<const FbxObject*, FbxSurface> surfaces_;
};

} // namespace southpaw::assets
