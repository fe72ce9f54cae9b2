#include "gpu/d3d11/program.hpp"

#include "core/dxbc/link.hpp"
#include "core/misuse.hpp"
#include "gpu/d3d11/own_shaders.hpp"

#include <algorithm>

namespace southpaw::gpu::d3d11 {

namespace {

dxbc::Words& code_of(Program& program, ShaderStage stage) {
    return program.stages[static_cast<int>(stage)];
}

void add_stage(Program& program, const ShaderCode& shader) {
    std::vector<WrittenSlot> written;
    bool has_structures = false;
    for (const ShaderSlot& slot : shader.slots) {
        auto number = static_cast<std::uint32_t>(slot.slot);
        if (slot.slot_class == SlotClass::write) {
            written.push_back({number, slot.shape == ResourceShape::counter,
                               program.first_written + program.written_count++});
            number = written.back().moved_to;
        }
        has_structures |= slot.shape == ResourceShape::structured_buffer;
        program.slots.push_back({&shader, &slot, number});
    }
    if (program.first_written + program.written_count > output_places) {
        throw Error(
            fmt::format("it has {} places for targets, u slots and counters together", output_places));
    }
    code_of(program, shader.stage) =
        has_structures || !written.empty() ? with_plain_buffers(shader.dxbc, written) : shader.dxbc;
}

void add_point_fill(Program& program, const PipelineDesc& desc) {
    using enum Topology;
    dxbc::Words& geometry = code_of(program, ShaderStage::geometry);
    if (!geometry.empty() || desc.topology == triangles_adjacency ||
        desc.topology == triangle_strip_adjacency) {
        throw Error("it has no point fill with a geometry shader or with adjacency");
    }
    if (desc.topology == triangles || desc.topology == triangle_strip) {
        geometry = point_filler(code_of(program, ShaderStage::vertex), desc.state.raster);
    }
}

} // namespace

Program link_program(const PipelineDesc& desc) {
    Program program{.first_written = desc.targets.color_count};
    try {
        for (const LinkedStage& stage : desc.stages) {
            add_stage(program, *stage.code);
        }
        if (desc.state.raster.fill == FillMode::point) {
            add_point_fill(program, desc);
        }
        if (dxbc::Words& pixel = code_of(program, ShaderStage::pixel); !pixel.empty()) {
            pixel = with_passed_w(pixel);
        }
        dxbc::Words* writer = nullptr;
        for (dxbc::Words& reader : program.stages) {
            if (writer != nullptr && !reader.empty()) {
                dxbc::join(*writer, reader);
            }
            writer = reader.empty() ? writer : &reader;
        }
    } catch (const Error& error) {
        misuse("Direct3D 11 cannot run {}: {}", desc.stages.back().code->name, error.what());
    }
    return program;
}

} // namespace southpaw::gpu::d3d11
