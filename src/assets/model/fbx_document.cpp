#include "assets/model/fbx_document.hpp"

#include "assets/model/numbers.hpp"

#include <iterator>

namespace southpaw::assets {

namespace {

/// The binary form has "name\0\1Type", and the text form "Type::name".
std::string object_name(std::string_view stored, bool is_binary) {
    if (is_binary) {
        return std::string(stored.substr(0, stored.find('\0')));
    }
    const std::size_t colons = stored.find("::");
    return std::string(colons == std::string_view::npos ? stored : stored.substr(colons + 2));
}

} // namespace

FbxProperties::FbxProperties(const FbxRecord& owner, const FbxProperties* defaults) : defaults_(defaults) {
    for (const FbxRecord& property : owner["Properties70"].children) {
        own_[property.text()] = &property;
    }
}

const FbxRecord* FbxProperties::find(std::string_view name) const {
    const auto found = own_.find(name);
    return found != own_.end() ? found->second : defaults_ != nullptr ? defaults_->find(name) : nullptr;
}

double FbxProperties::number(std::string_view name, double absent) const {
    const FbxRecord* found = find(name);
    return found != nullptr && !found->numbers.empty() ? found->numbers[0] : absent;
}

Vec3 FbxProperties::vector(std::string_view name, Vec3 absent) const {
    const FbxRecord* found = find(name);
    return found != nullptr && found->numbers.size() >= 3 ? vector_at<3>(found->numbers, 0) : absent;
}

std::string_view FbxProperties::text(std::string_view name) const {
    constexpr std::size_t value = 4; // After its name, two types and its flags.
    const FbxRecord* found = find(name);
    return found != nullptr ? found->text(value) : "";
}

std::vector<const FbxObject*> FbxObject::inputs_of(std::string_view wanted_type) const {
    std::vector<const FbxObject*> found;
    for (const FbxLink& link : inputs) {
        if (link.object->type == wanted_type) {
            found.push_back(link.object);
        }
    }
    return found;
}

FbxDocument::FbxDocument(ByteView content, ModelBuilder& builder)
    : is_binary_(is_binary_fbx(content)), root_(parse_fbx(content, builder)) {
    const std::vector<double>& version = root_["FBXHeaderExtension"]["FBXVersion"].numbers;
    if (version.empty()) {
        refuse("does not start with the header of an FBX file");
    }
    if (version[0] < 7000 || version[0] >= 8000) {
        refuse("is FBX {}; only version 7, of 2010 and later, is supported", version[0] / 1000);
    }
    if (root_["Connections"].children.empty()) {
        refuse("is empty or cut short: it has no Connections");
    }
    for (const FbxRecord& type : root_["Definitions"].children) {
        templates_.try_emplace(type.text(), type["PropertyTemplate"]);
    }
    objects_[0].record = &root_;
    for (const FbxRecord& record : root_["Objects"].children) {
        add_object(record);
    }
    for (const FbxRecord& record : root_["Connections"].children) {
        add_link(record);
    }
}

void FbxDocument::add_object(const FbxRecord& record) {
    const std::string name = object_name(record.text(0), is_binary_);
    if (record.integers.empty()) {
        refuse("is damaged: {:.40} '{:.40}' has no id", record.name, name);
    }
    const auto [entry, is_new] = objects_.try_emplace(record.integers[0]);
    if (is_new) {
        entry->second = {&record, record.name, record.text(1), name,
                         FbxProperties(record, &templates_[record.name])};
        in_order_.push_back(&entry->second);
    }
}

void FbxDocument::add_link(const FbxRecord& record) {
    if (record.integers.size() != 2) {
        refuse("is damaged: a connection has {} ids", record.integers.size());
    }
    // Exporters do leave links to objects that they did not write.
    const auto from = objects_.find(record.integers[0]);
    const auto to = objects_.find(record.integers[1]);
    if (from != objects_.end() && to != objects_.end() && (record.text() == "OO" || record.text() == "OP")) {
        to->second.inputs.push_back({&from->second, record.text(1)});
        from->second.outputs.push_back({&to->second, record.text(1)});
    }
}

std::vector<const FbxObject*> FbxDocument::objects_of(std::string_view type) const {
    std::vector<const FbxObject*> found;
    std::ranges::copy_if(in_order_, std::back_inserter(found),
                         [&](auto* object) { return object->type == type; });
    return found;
}

} // namespace southpaw::assets
