#pragma once

#include "assets/model/fbx_syntax.hpp"

#include <southpaw/core/vector.hpp>

#include <map>

namespace southpaw::assets {

/// The typed values of an object, such as "Lcl Rotation". One that it lacks comes from its type's template.
class FbxProperties {
public:
    FbxProperties() = default;
    explicit FbxProperties(const FbxRecord& owner, const FbxProperties* defaults = nullptr);

    bool has_own(std::string_view name) const { return own_.contains(name); }
    double number(std::string_view name, double absent) const;
    Vec3 vector(std::string_view name, Vec3 absent) const;
    std::string_view text(std::string_view name) const;

private:
    const FbxRecord* find(std::string_view name) const;

    std::map<std::string_view, const FbxRecord*> own_;
    const FbxProperties* defaults_ = nullptr;
};

struct FbxObject;

struct FbxLink {
    const FbxObject* object = nullptr;
    std::string_view property; ///< Of the receiving object. Empty if the link is to the whole of it.
};

struct FbxObject {
    const FbxRecord* record = nullptr;
    std::string_view type; ///< "Model", "Geometry", "Deformer"…
    std::string_view kind; ///< "LimbNode", "Mesh", "Skin"…
    std::string name;
    FbxProperties properties;
    std::vector<FbxLink> inputs; ///< What is connected to it, in the file's order: a model's children, say.
    std::vector<FbxLink> outputs;

    const FbxRecord& operator[](std::string_view child) const { return (*record)[child]; }
    /// What it takes to look through its records and inputs, for one that many others may share.
    std::size_t search_cost() const { return object_cost + record->children.size() + inputs.size(); }
    std::vector<const FbxObject*> inputs_of(std::string_view wanted_type) const;
};

/// The objects of an FBX 7 file, and the links between them. Links may form rings.
class FbxDocument {
public:
    /// `content` must outlive it. Throws BadContent or FileError.
    FbxDocument(ByteView content, ModelBuilder& builder);
    FbxDocument(const FbxDocument&) = delete;
    FbxDocument& operator=(const FbxDocument&) = delete;

    bool is_binary() const { return is_binary_; }
    FbxProperties settings() const { return FbxProperties(root_["GlobalSettings"]); }
    /// Its inputs are the outermost models.
    const FbxObject& scene() const { return objects_.at(0); }
    /// In the file's order.
    std::vector<const FbxObject*> objects_of(std::string_view type) const;

private:
    void add_object(const FbxRecord& record);
    void add_link(const FbxRecord& record);

    bool is_binary_;
    FbxRecord root_;
    std::map<std::string_view, FbxProperties> templates_;
    std::map<std::int64_t, FbxObject> objects_;
    std::vector<const FbxObject*> in_order_;
};

} // namespace southpaw::assets
