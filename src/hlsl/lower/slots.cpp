#include "hlsl/lower/entry.hpp"

#include <algorithm>
#include <bitset>

namespace southpaw::hlsl {

namespace {

/// The resources of one variable and class, which take consecutive slots.
struct Range {
    const Variable* variable = nullptr;
    SlotClass slot_class = SlotClass::constants;
    std::vector<std::pair<ir::Resource*, int>> members; ///< With the place of each in the range.
};

class Slots {
public:
    Slots(Context& context, const Entry& entry) : context_(context), entry_(entry) {}

    void assign(ir::Program& program) {
        std::vector<Range> ranges = gather(program);
        reserve();
        // Direct3D 11 numbers a pixel shader's targets and its u slots together.
        for (const ir::Varying& output : program.outputs) {
            for (int i = 0; output.system == ir::SystemValue::target && i <= output.element.index; ++i) {
                reserved_[static_cast<int>(SlotClass::write)].set(i);
            }
        }
        const auto has_wish = [&](const Range& range) {
            return wish(*range.variable, range.slot_class) != nullptr;
        };
        std::ranges::stable_partition(ranges, has_wish);
        for (const Range& range : ranges) {
            if (const Register* const wanted = wish(*range.variable, range.slot_class)) {
                if (!take(range, static_cast<int>(wanted->number), taken_)) {
                    context_.diagnostics.error(wanted->location,
                                               "register {}{} is out of range for '{}', or the shader uses "
                                               "it for something else too",
                                               wanted->letter, wanted->number, range.variable->name);
                }
            } else if (!take_lowest(range, reserved_) && !take_lowest(range, taken_)) {
                context_.diagnostics.error(
                    entry_.location, "there is no '{}' register left for '{}'; a shader has {}",
                    slot_letter(range.slot_class), range.variable->name, slot_count(range.slot_class));
            }
        }
    }

private:
    using Occupancy = std::array<std::bitset<slot_count(SlotClass::read)>, 4>;

    const Register* wish(const Variable& variable, SlotClass slot_class) const {
        return find_register(variable, slot_letter(slot_class), entry_.profile_name);
    }

    std::vector<Range> gather(ir::Program& program) {
        std::map<std::pair<int, SlotClass>, Range> ranges;
        std::set<std::uint32_t> textures;
        for (ir::Resource& resource : program.resources) {
            SlotClass slot_class = resource.slot.slot_class;
            const Object object = slot_class == SlotClass::constants
                                      ? Object{.variable = context_.unit.buffers[resource.object].header}
                                      : context_.unit.objects[resource.object];
            resource.slot.name = object.type == nullptr ? std::string(object.variable->name)
                                                        : object_name(*object.variable, object.scalar);
            const bool is_sampler_texture = slot_class == SlotClass::read && object.type->is(Family::sampler);
            if (slot_class == SlotClass::read && !textures.insert(resource.object).second) {
                context_.diagnostics.error(object.variable->location, "'{}' is read as two kinds of texture",
                                           resource.slot.name);
            }
            slot_class = is_sampler_texture ? SlotClass::sampler : slot_class;
            Range& range =
                ranges[{object.type == nullptr ? static_cast<int>(resource.object) : object.variable->serial,
                        slot_class}];
            range.variable = object.variable;
            range.slot_class = slot_class;
            range.members.emplace_back(&resource, place_in_range(object));
        }
        std::vector<Range> list;
        list.reserve(ranges.size());
        for (auto& [key, range] : ranges) {
            list.push_back(std::move(range));
        }
        // Direct3D 9 samplers need two slots of one number, so they choose before the textures do.
        std::ranges::stable_sort(list, {}, &Range::slot_class);
        return list;
    }

    int place_in_range(const Object& object) {
        context_.spend(object.scalar, entry_.location);
        int place = 0;
        for (int scalar = 0; scalar < object.scalar; ++scalar) {
            place += object.variable->type->leaf(scalar).is(object.type->object->family) ? 1 : 0;
        }
        return place;
    }

    /// As in fxc, a register that anything asks for is given to nothing else, while there are others.
    void reserve() {
        const auto reserve_for = [&](const Variable& variable, int count) {
            for (std::size_t i = 0; i < reserved_.size() && !variable.registers.empty(); ++i) {
                const Register* const wanted = wish(variable, static_cast<SlotClass>(i));
                for (int k = 0; wanted != nullptr && k < count && wanted->number + k < reserved_[i].size();
                     ++k) {
                    reserved_[i].set(wanted->number + k);
                }
            }
        };
        context_.spend(context_.unit.buffers.size() + context_.unit.uniforms.size(), entry_.location);
        for (const BufferSyntax& buffer : context_.unit.buffers) {
            reserve_for(*buffer.header, 1);
        }
        for (const Variable* variable : context_.unit.uniforms) {
            reserve_for(*variable, variable->buffer < 0 ? variable->type->size : 0);
        }
    }

    bool take_lowest(const Range& range, const Occupancy& occupied) {
        for (int first = 0; first < slot_count(range.slot_class); ++first) {
            if (take(range, first, occupied)) {
                return true;
            }
        }
        return false;
    }

    bool take(const Range& range, int first, const Occupancy& occupied) {
        for (const auto& [resource, place] : range.members) {
            const int slot = first + place;
            if (slot >= slot_count(range.slot_class) ||
                occupied[static_cast<int>(resource->slot.slot_class)][slot]) {
                return false;
            }
        }
        for (const auto& [resource, place] : range.members) {
            resource->slot.slot = first + place;
            taken_[static_cast<int>(resource->slot.slot_class)].set(first + place);
            reserved_[static_cast<int>(resource->slot.slot_class)].set(first + place);
        }
        return true;
    }

    Context& context_;
    const Entry& entry_;
    Occupancy taken_;
    Occupancy reserved_; ///< Those that are taken too.
};

} // namespace

std::string object_name(const Variable& variable, int scalar) {
    std::string name(variable.name);
    for (const Type* type = variable.type; type->is_aggregate();) {
        if (type->form == Form::array) {
            type = type->element;
            name += fmt::format("[{}]", scalar / type->size);
            scalar %= type->size;
        } else {
            const Field& field = type->structure->field_at(scalar);
            name.append(".").append(field.variable->name);
            type = field.variable->type;
            scalar -= field.first_scalar;
        }
    }
    return name;
}

void assign_slots(ir::Program& program, Context& context, const Entry& entry) {
    Slots(context, entry).assign(program);
}

} // namespace southpaw::hlsl
