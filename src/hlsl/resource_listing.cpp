#include "hlsl/resource_listing.hpp"

#include "hlsl/syntax/layout.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

/// An array of structures shows the members of its first.
void list_member(std::string& text, const Variable& member, std::uint32_t offset, int depth) {
    const Type& type = member.type->innermost();
    const Layout layout{Packing::constants, member.row_major};
    if (layout.extent(type) == 0) {
        return;
    }
    const std::string declaration = fmt::format(
        "{:{}}{}{} {}", "", 2 * depth, member.row_major && type.form == Form::matrix ? "row_major " : "",
        member.type->name(), member.name);
    text += fmt::format("//   {:<40} Offset: {:>5} Size: {:>5}\n", declaration, offset * 4,
                        layout.extent(*member.type) * 4);
    if (type.form == Form::structure) {
        for (const Field& field : type.structure->fields) {
            list_member(text, *field.variable, offset + layout.offset(field), depth + 1);
        }
    }
}

} // namespace

std::string list_resources(const ir::Program& program, const Unit& unit) {
    std::vector<ir::Resource> resources = program.resources;
    std::ranges::stable_sort(resources, {}, [](const ir::Resource& resource) {
        return std::pair(resource.slot.slot_class, resource.slot.slot);
    });
    std::string layouts;
    std::string slots = "// Slots\n";
    for (const ir::Resource& resource : resources) {
        const ShaderSlot& slot = resource.slot;
        slots += fmt::format("//   {}{:<3} {}{}\n", slot_letter(slot.slot_class), slot.slot, slot.name,
                             slot.shape == ResourceShape::counter ? " (counter)" : "");
        if (slot.slot_class == SlotClass::constants) {
            layouts += fmt::format("// cbuffer {} : register(b{})\n", slot.name, slot.slot);
            for (const Variable* member : unit.buffers[resource.object].members) {
                list_member(layouts, *member, member->offset, 0);
            }
            layouts += "//\n";
        }
    }
    return layouts + slots + "//\n";
}

} // namespace southpaw::hlsl
