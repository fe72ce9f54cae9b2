#include "gpu/d3d11/own_shaders.hpp"

#include "gpu/d3d11/assembly.hpp"

#include <algorithm>

namespace southpaw::gpu::d3d11 {

namespace {

using dxbc::Element;
using dxbc::File;
using dxbc::Opcode;
using dxbc::Operand;
using dxbc::SystemName;

dxbc::Words assemble(const dxbc::Signature& inputs, const dxbc::Signature& outputs, const dxbc::Code& code) {
    return dxbc::write_container(
        std::array{dxbc::write_inputs(inputs), dxbc::write_outputs(outputs, false), dxbc::write_code(code)});
}

dxbc::Words name_of(const Element& element) {
    return {static_cast<std::uint32_t>(element.system)};
}

/// For the input of a geometry shader.
Operand at_corner(std::uint32_t corner, Operand operand) {
    operand.dimensions = 2;
    operand.indices = {dxbc::Index{corner}, operand.indices[0]};
    return operand;
}

/// Returns early if the triangle is culled. The determinant of its corners' x, y and w is above 0 if they run
/// counter-clockwise.
std::vector<dxbc::Instruction> culling(std::uint32_t position, const RasterState& raster) {
    const auto corner = [&](std::uint32_t which, std::string_view letters) {
        return at_corner(which, read_from(File::input, position, swizzle(letters)));
    };
    const Operand sum = read_from(File::temporary, 0);
    Operand negated_sum = sum;
    negated_sum.modifiers = dxbc::negated;
    const bool keeps_clockwise = (raster.cull == CullMode::back) != raster.front_counter_clockwise;
    return {
        {Opcode::mul, 0, {written_to(File::temporary, 0, 7), corner(0, "wxyy"), corner(1, "ywxx")}},
        {Opcode::mad,
         0,
         {written_to(File::temporary, 0, 7), corner(0, "ywxx"), corner(1, "wxyy"), negated_sum}},
        {Opcode::dp3, 0, {written_to(File::temporary, 0, 1), sum, corner(2, "xyww")}},
        {Opcode::ge, 0, {written_to(File::temporary, 0, 1), keeps_clockwise ? sum : negated_sum, floats({})}},
        {Opcode::ret_if, dxbc::if_nonzero, {Operand::of(File::temporary, 0, dxbc::Selection::component)}}};
}

} // namespace

dxbc::Words viewport_coverer() {
    const Element id{"SV_VertexID", 0, SystemName::vertex_id, NumberKind::unsigned_integer, 0, 1, 1};
    const Element position{"SV_Position", 0, SystemName::position, NumberKind::floating, 0, 0xF, 0xF};
    const Operand corner = read_from(File::temporary, 0);
    // The vertices 0, 1 and 2 go to (-1, 1), (3, 1) and (-1, -3).
    return assemble({id}, {position},
                    {ShaderStage::vertex,
                     dxbc::Model::v4_0,
                     {{Opcode::dcl_input_sgv, 0, {written_to(File::input, 0, 1)}, name_of(id)},
                      dxbc::declare_output(position),
                      {Opcode::dcl_temps, 0, {}, {1}},
                      {Opcode::bit_and,
                       0,
                       {written_to(File::temporary, 0), read_from(File::input, 0, swizzle("xxxx")),
                        Operand::literals({1, 2, 0, 0})}},
                      {Opcode::utof, 0, {written_to(File::temporary, 0), corner}},
                      {Opcode::mad,
                       0,
                       {written_to(File::output, 0), corner, floats({4, -2, 0, 0}), floats({-1, 1, 0, 1})}},
                      {Opcode::ret}}});
}

dxbc::Words texel_copier() {
    constexpr std::uint32_t texture_2d = 3;
    constexpr std::uint32_t four_floats = 0x5555;
    constexpr std::uint32_t no_perspective = 4;
    const Element position{"SV_Position", 0, SystemName::position, NumberKind::floating, 0, 0xF, 3};
    const Element color{"SV_Target", 0, SystemName::none, NumberKind::floating, 0, 0xF, 0xF};
    return assemble(
        {position}, {color},
        {ShaderStage::pixel,
         dxbc::Model::v4_0,
         {{Opcode::dcl_resource, texture_2d, {Operand::of(File::resource, 0)}, {four_floats}},
          {Opcode::dcl_input_ps_siv, no_perspective, {written_to(File::input, 0, 3)}, name_of(position)},
          dxbc::declare_output(color),
          {Opcode::dcl_temps, 0, {}, {1}},
          {Opcode::ftoi, 0, {written_to(File::temporary, 0, 3), read_from(File::input, 0, swizzle("xyxx"))}},
          {Opcode::mov, 0, {written_to(File::temporary, 0, 0xC), Operand::literals({})}},
          {Opcode::ld,
           0,
           {written_to(File::output, 0), read_from(File::temporary, 0), read_from(File::resource, 0)}},
          {Opcode::ret}}});
}

dxbc::Words point_filler(dxbc::WordSpan vertex_shader, const RasterState& raster) {
    constexpr std::uint32_t triangles = 3;
    constexpr std::uint32_t points = 1;
    constexpr std::uint32_t corners = 3;
    dxbc::Signature inputs = dxbc::read_outputs(dxbc::read_container(vertex_shader));
    dxbc::Signature outputs;
    dxbc::Code code{ShaderStage::geometry,
                    dxbc::register_count(inputs) > 16 ? dxbc::Model::v4_1 : dxbc::Model::v4_0};
    std::vector<dxbc::Instruction>& list = code.instructions;
    for (Element& element : inputs) {
        element.used &= element.mask;
        const bool is_plain = element.system == SystemName::none;
        list.push_back({is_plain ? Opcode::dcl_input : Opcode::dcl_input_siv,
                        0,
                        {at_corner(corners, written_to(File::input, element.number, element.mask))},
                        is_plain ? dxbc::Words() : name_of(element)});
        if (element.used != 0) {
            outputs.push_back(element);
        }
    }
    list.push_back({Opcode::dcl_temps, 0, {}, {1}});
    list.push_back({Opcode::dcl_input_primitive, triangles});
    list.push_back({Opcode::dcl_output_topology, points});
    std::ranges::transform(outputs, std::back_inserter(list), dxbc::declare_output);
    list.push_back({Opcode::dcl_max_vertices, 0, {}, {corners}});

    const auto position = std::ranges::find(outputs, SystemName::position, &Element::system);
    if (raster.cull != CullMode::none && position != outputs.end()) {
        std::ranges::copy(culling(position->number, raster), std::back_inserter(list));
    }
    for (std::uint32_t corner = 0; corner < corners; ++corner) {
        for (const Element& element : outputs) {
            list.push_back({Opcode::mov,
                            0,
                            {written_to(File::output, element.number, element.used),
                             at_corner(corner, read_from(File::input, element.number))}});
        }
        list.push_back({Opcode::emit});
    }
    list.push_back({Opcode::ret});
    return assemble(inputs, outputs, code);
}

} // namespace southpaw::gpu::d3d11
