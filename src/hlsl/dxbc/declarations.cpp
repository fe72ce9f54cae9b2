#include "hlsl/dxbc/draft.hpp"

#include <algorithm>
#include <bit>

namespace southpaw::hlsl::dxbc {

namespace {

/// Lists the declarations in fxc's order.
class Declarer {
public:
    explicit Declarer(const Draft& draft) : draft_(draft), program_(draft.program) {}

    std::vector<Instruction> run() {
        declare_flags();
        if (!draft_.arrays.table.empty()) {
            constexpr std::uint32_t immediate_constant_buffer = 3;
            add(Opcode::custom_data, immediate_constant_buffer, draft_.arrays.table);
        }
        std::vector<const Binding*> bindings = distinct_bindings(draft_);
        std::ranges::stable_partition(
            bindings, [](const Binding* binding) { return binding->where.file == File::constants; });
        for (const Binding* binding : bindings) {
            declare(*binding);
        }
        for (const Placement& input : in_order(draft_.inputs)) {
            declare_input(input);
        }
        if (draft_.stage() == ShaderStage::geometry) {
            declare_memory();
            declare_geometry();
        } else {
            declare_outputs();
            declare_memory();
        }
        if (draft_.stage() == ShaderStage::compute) {
            add(Opcode::dcl_thread_group, 0, {program_.thread_group.begin(), program_.thread_group.end()});
        }
        return std::move(list_);
    }

private:
    void add(Opcode opcode, std::uint32_t controls, Words data = {}) {
        list_.push_back({opcode, controls, {}, std::move(data)});
    }

    void add(Opcode opcode, std::uint32_t controls, const Operand& operand, Words data = {}) {
        list_.push_back({opcode, controls, {operand}, std::move(data)});
    }

    static std::vector<Placement> in_order(const Interface& side) {
        std::vector<Placement> list = side.placements;
        std::erase_if(list, [](const Placement& placement) { return placement.count == 0; });
        std::ranges::sort(list, {}, [](const Placement& placement) {
            return std::tuple(placement.where.file != File::group_index,
                              placement.where.file == File::thread_id, placement.where, placement.first);
        });
        return list;
    }

    void declare_flags() {
        constexpr std::uint32_t refactoring = 1;
        constexpr std::uint32_t early_depth = 4;
        constexpr std::uint32_t buffers_in_model_4 = 8;
        const std::uint32_t flags =
            (program_.precise ? 0 : refactoring) | (program_.early_depth ? early_depth : 0) |
            (has_buffers_in_model_4(draft_) && draft_.stage() != ShaderStage::compute ? buffers_in_model_4
                                                                                      : 0);
        // The first release of Direct3D 10 does not know the declaration.
        const bool is_plain = draft_.model == Model::v4_0 && draft_.stage() != ShaderStage::compute;
        if (flags > (is_plain ? refactoring : 0)) {
            add(Opcode::dcl_global_flags, flags);
        }
    }

    void declare_constants(std::uint32_t slot, std::uint32_t bytes) {
        const bool is_indexed = std::ranges::any_of(draft_.body.reads, [&](const auto& read) {
            return read.first.file == File::constants && read.first.group == slot && read.first.relative;
        });
        add(Opcode::dcl_constant_buffer, is_indexed ? 1 : 0,
            Operand{File::constants,
                    Selection::swizzle,
                    identity_swizzle,
                    0,
                    2,
                    {Index{slot}, Index{bytes / 16}}});
    }

    void declare(const Binding& binding) {
        constexpr std::uint32_t globally_coherent = 1 << 5;
        constexpr std::uint32_t keeps_order = 1 << 12;
        const ir::Resource& resource = *binding.resource;
        const Operand slot = Operand::of(binding.where.file, binding.where.number);
        const bool is_writable = slot.file == File::writable;
        const std::uint32_t flags = is_writable && resource.coherent ? globally_coherent : 0;
        if (slot.file == File::constants) {
            declare_constants(binding.where.number, resource.slot.size);
        } else if (slot.file == File::sampler) {
            add(Opcode::dcl_sampler, resource.slot.compares ? 1 : 0, slot);
        } else if (binding.is_typed()) {
            add(is_writable ? Opcode::dcl_uav_typed : Opcode::dcl_resource,
                static_cast<std::uint32_t>(binding.dimension) | binding.samples << 5 | flags, slot,
                {binding.return_types()});
        } else if (binding.dimension == Dimension::raw_buffer) {
            add(is_writable ? Opcode::dcl_uav_raw : Opcode::dcl_resource_raw, flags, slot);
        } else {
            const bool is_counted =
                binding.has_counter &&
                (draft_.host == Host::southpaw || binding.type->object->name == "RWStructuredBuffer");
            add(is_writable ? Opcode::dcl_uav_structured : Opcode::dcl_resource_structured,
                flags | (is_counted ? keeps_order : 0), slot, {binding.stride});
        }
    }

    void declare_input(const Placement& input) {
        const File file = input.where.file;
        const bool is_per_vertex = draft_.stage() == ShaderStage::geometry && file == File::input;
        const std::uint32_t mask =
            is_per_vertex ? input.mask() : draft_.body.read_of(input.where) & input.mask();
        if (mask == 0) {
            return;
        }
        if (file != File::input) {
            add(Opcode::dcl_input, 0,
                input.count > 1
                    ? Operand{file, Selection::mask, mask}
                    : Operand{file, file == File::input_coverage ? Selection::scalar : Selection::none});
            return;
        }
        Operand operand = Operand::of(file, input.where.number, Selection::mask, mask);
        if (is_per_vertex) {
            operand.dimensions = 2;
            operand.indices = {Index{static_cast<std::uint32_t>(ir::vertex_count(program_.input_primitive))},
                               operand.indices[0]};
        }
        const bool is_pixel = draft_.stage() == ShaderStage::pixel;
        const std::uint32_t mode = is_pixel ? input.interpolation : 0;
        const Words name{static_cast<std::uint32_t>(input.system)};
        if (input.system == SystemName::none) {
            add(is_pixel ? Opcode::dcl_input_ps : Opcode::dcl_input, mode, operand);
        } else if (is_generated(input.system)) {
            add(is_pixel ? Opcode::dcl_input_ps_sgv : Opcode::dcl_input_sgv, mode, operand, name);
        } else {
            add(is_pixel ? Opcode::dcl_input_ps_siv : Opcode::dcl_input_siv, mode, operand, name);
        }
    }

    void declare_outputs() {
        for (const Placement& output : in_order(draft_.outputs)) {
            const File file = output.where.file;
            if (file == File::output) {
                list_.push_back(declare_output(
                    {.system = output.system, .number = output.where.number, .mask = output.mask()}));
            } else {
                add(Opcode::dcl_output, 0,
                    Operand{file, file == File::output_coverage ? Selection::none : Selection::scalar});
            }
        }
    }

    void declare_memory() {
        if (draft_.body.temporaries > 0) {
            add(Opcode::dcl_temps, 0, Words{draft_.body.temporaries});
        }
        for (std::uint32_t i = 0; i < draft_.arrays.lengths.size(); ++i) {
            add(Opcode::dcl_indexable_temp, 0, Words{i, draft_.arrays.lengths[i], 4});
        }
        for (std::uint32_t i = 0; i < draft_.arrays.group_shared.size(); ++i) {
            add(Opcode::dcl_tgsm_structured, 0, Operand::of(File::group_shared, i),
                {4, draft_.arrays.group_shared[i]});
        }
    }

    void declare_geometry() {
        constexpr std::array<std::uint32_t, 6> primitives{0, 1, 2, 3, 6, 7};
        constexpr std::array<std::uint32_t, 4> topologies{0, 1, 3, 5};
        constexpr int most_numbers = 1024;
        int numbers = 0;
        for (const Element& output : draft_.outputs.signature) {
            numbers += std::popcount(output.mask) * program_.max_vertices;
        }
        if (numbers > most_numbers) {
            draft_.refuse(fmt::format("geometry shaders that may write more than {} numbers", most_numbers));
        }
        if (program_.instances > 1) {
            add(Opcode::dcl_gs_instances, 0, Words{static_cast<std::uint32_t>(program_.instances)});
        }
        add(Opcode::dcl_input_primitive, primitives[static_cast<int>(program_.input_primitive)]);
        if (draft_.model == Model::v5_0) {
            add(Opcode::dcl_stream, 0, Operand::of(File::stream, 0));
        }
        add(Opcode::dcl_output_topology, topologies[program_.output_primitive_vertices]);
        declare_outputs();
        add(Opcode::dcl_max_vertices, 0, Words{static_cast<std::uint32_t>(program_.max_vertices)});
    }

    const Draft& draft_;
    const ir::Program& program_;
    std::vector<Instruction> list_;
};

} // namespace

bool has_buffers_in_model_4(const Draft& draft) {
    return draft.model != Model::v5_0 && std::ranges::any_of(draft.bindings, [](const Binding& binding) {
               return binding.dimension >= Dimension::raw_buffer;
           });
}

std::vector<Instruction> declarations(const Draft& draft) {
    return Declarer(draft).run();
}

} // namespace southpaw::hlsl::dxbc
