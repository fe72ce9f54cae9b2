#include "hlsl/spirv/translation.hpp"

#include <algorithm>

namespace southpaw::hlsl::spirv {

using ir::SystemValue;
using spv::BuiltIn;
using spv::ExecutionMode;
using spv::StorageClass;
using enum spv::Op;

namespace {

/// Vulkan has all clip distances in one array, and all cull distances in another. This counts those with a
/// semantic index below `end`.
std::uint32_t distances_before(const std::vector<ir::Varying>& varyings, SystemValue system,
                               int end = INT32_MAX) {
    std::uint32_t count = 0;
    for (const ir::Varying& other : varyings) {
        count += other.system == system && other.element.index < end ? other.components : 0;
    }
    return count;
}

} // namespace

void Translation::declare_stage() {
    const ir::Program& program = program_;
    if (program.profile.stage == ShaderStage::pixel) {
        module_.execution_mode(ExecutionMode::OriginUpperLeft);
        if (program.early_depth) {
            module_.execution_mode(ExecutionMode::EarlyFragmentTests);
        }
    } else if (program.profile.stage == ShaderStage::compute) {
        module_.execution_mode(ExecutionMode::LocalSize,
                               {program.thread_group[0], program.thread_group[1], program.thread_group[2]});
    } else if (program.profile.stage == ShaderStage::geometry) {
        constexpr std::array inputs{ExecutionMode::InputPoints, ExecutionMode::InputLines,
                                    ExecutionMode::Triangles, ExecutionMode::InputLinesAdjacency,
                                    ExecutionMode::InputTrianglesAdjacency};
        constexpr std::array outputs{ExecutionMode::OutputPoints, ExecutionMode::OutputLineStrip,
                                     ExecutionMode::OutputTriangleStrip};
        module_.require(spv::Capability::Geometry);
        module_.execution_mode(inputs[static_cast<int>(program.input_primitive) - 1]);
        module_.execution_mode(outputs[program.output_primitive_vertices - 1]);
        module_.execution_mode(ExecutionMode::OutputVertices, {program.max_vertices});
        module_.execution_mode(ExecutionMode::Invocations, {program.instances});
    }
}

Id Translation::per_vertex(Id type, StorageClass storage) {
    const int vertices = storage == StorageClass::Input ? ir::vertex_count(program_.input_primitive) : 0;
    return vertices == 0 ? type : array_type(type, vertices);
}

void Translation::declare_varyings(const std::vector<ir::Varying>& varyings, StorageClass storage,
                                   std::vector<Declared>& declared) {
    for (const ir::Varying& varying : varyings) {
        Declared& made = declared.emplace_back();
        if (!varying.used) {
            continue;
        }
        if (!varying.has_location()) {
            made = declare_built_in(varying, storage);
            continue;
        }
        made.type = type(varying.element.kind, 4);
        made.variable = module_.variable(storage, per_vertex(made.type, storage));
        module_.decorate(made.variable, spv::Decoration::Location, {varying.element.location});
        if (program_.profile.stage == ShaderStage::pixel && storage == StorageClass::Input) {
            decorate_interpolation(made.variable, varying);
        }
    }
}

void Translation::decorate_interpolation(Id variable, const ir::Varying& varying) {
    const ir::Interpolation& how = varying.interpolation;
    if (how.flat) {
        module_.decorate(variable, spv::Decoration::Flat);
        return;
    }
    if (how.no_perspective) {
        module_.decorate(variable, spv::Decoration::NoPerspective);
    }
    if (how.per_sample) {
        module_.require(spv::Capability::SampleRateShading);
        module_.decorate(variable, spv::Decoration::Sample);
    } else if (how.centroid) {
        module_.decorate(variable, spv::Decoration::Centroid);
    }
}

Id Translation::built_in(BuiltIn which, StorageClass storage, Id type) {
    Id& variable = built_ins_[{which, storage}];
    if (variable == 0) {
        variable = module_.variable(storage, type);
        module_.decorate(variable, spv::Decoration::BuiltIn, {which});
    }
    return variable;
}

Translation::Declared Translation::declare_built_in(const ir::Varying& varying, StorageClass storage) {
    const bool is_input = storage == StorageClass::Input;
    const bool in_pixel_stage = program_.profile.stage == ShaderStage::pixel;
    const auto declare = [&](BuiltIn which, Id type) {
        return Declared{built_in(which, storage, type), type};
    };
    const auto declare_per_vertex = [&](BuiltIn which, Id type) {
        return Declared{built_in(which, storage, per_vertex(type, storage)), type};
    };
    const auto declare_integer = [&](BuiltIn which, spv::Capability capability) {
        module_.require(capability);
        const Declared made = declare(which, type(Kind::integer));
        if (is_input && in_pixel_stage) {
            module_.decorate(made.variable, spv::Decoration::Flat);
        }
        return made;
    };
    switch (varying.system) {
    case SystemValue::position: {
        const Declared made =
            declare_per_vertex(in_pixel_stage ? BuiltIn::FragCoord : BuiltIn::Position, type(Kind::real, 4));
        if (!is_input &&
            program_.profile
                .direct3d9()) { // Its effects draw a mesh several times, and test for equal depth.
            module_.decorate(made.variable, spv::Decoration::Invariant);
        }
        return made;
    }
    case SystemValue::point_size:
        return writes_point_size() ? declare(BuiltIn::PointSize, type(Kind::real)) : Declared();
    case SystemValue::clip_distance:
    case SystemValue::cull_distance: {
        const bool clips = varying.system == SystemValue::clip_distance;
        module_.require(clips ? spv::Capability::ClipDistance : spv::Capability::CullDistance);
        const std::uint32_t count =
            distances_before(is_input ? program_.inputs : program_.outputs, varying.system);
        return declare_per_vertex(clips ? BuiltIn::ClipDistance : BuiltIn::CullDistance,
                                  array_type(type(Kind::real), count));
    }
    case SystemValue::layer: return declare_integer(BuiltIn::Layer, spv::Capability::Geometry);
    case SystemValue::primitive_id: return declare_integer(BuiltIn::PrimitiveId, spv::Capability::Geometry);
    case SystemValue::invocation_id: return declare_integer(BuiltIn::InvocationId, spv::Capability::Geometry);
    case SystemValue::vertex_id:
        return declare_integer(BuiltIn::VertexIndex, spv::Capability::DrawParameters);
    case SystemValue::instance_id:
        return declare_integer(BuiltIn::InstanceIndex, spv::Capability::DrawParameters);
    case SystemValue::sample_index:
        return declare_integer(BuiltIn::SampleId, spv::Capability::SampleRateShading);
    case SystemValue::front_facing: return declare(BuiltIn::FrontFacing, type(Kind::boolean));
    case SystemValue::coverage: return declare(BuiltIn::SampleMask, array_type(type(Kind::integer), 1));
    case SystemValue::thread_id: return declare(BuiltIn::GlobalInvocationId, type(Kind::integer, 3));
    case SystemValue::group_id: return declare(BuiltIn::WorkgroupId, type(Kind::integer, 3));
    case SystemValue::group_thread_id: return declare(BuiltIn::LocalInvocationId, type(Kind::integer, 3));
    case SystemValue::group_index: return declare(BuiltIn::LocalInvocationIndex, type(Kind::integer));
    default: break;
    }
    module_.execution_mode(ExecutionMode::DepthReplacing);
    if (varying.system != SystemValue::depth) {
        module_.execution_mode(varying.system == SystemValue::depth_greater ? ExecutionMode::DepthGreater
                                                                            : ExecutionMode::DepthLess);
    }
    return declare(BuiltIn::FragDepth, type(Kind::real));
}

Id Translation::load_input(const Instruction& instruction) {
    const ir::Varying& varying = program_.inputs[instruction.resource];
    const Declared input = inputs_[instruction.resource];
    const Id whole = varying.is_per_primitive() ? input.type : per_vertex(input.type, StorageClass::Input);
    Id loaded = module_.value(OpLoad, whole, {input.variable});
    if (whole != input.type) {
        loaded = module_.value(OpCompositeExtract, input.type, {loaded, instruction.immediate});
    }
    if (!varying.has_location()) {
        return load_system_value(varying, loaded);
    }
    return varying.element.kind == NumberKind::signed_integer
               ? module_.value(OpBitcast, type(Kind::integer, 4), {loaded})
               : loaded;
}

/// Gives it Direct3D's meaning, and four components.
Id Translation::load_system_value(const ir::Varying& varying, Id loaded) {
    const Kind kind = varying.kind();
    const auto part = [&](std::uint32_t index) {
        return module_.value(OpCompositeExtract, type(kind), {loaded, index});
    };
    const auto without = [&](BuiltIn base) {
        const Id word = type(Kind::integer);
        return integer_op(OpISub, loaded,
                          module_.value(OpLoad, word, {built_in(base, StorageClass::Input, word)}));
    };
    std::array<Id, 4> components{loaded, constant(kind, 0), constant(kind, 0), constant(kind, 0)};
    switch (varying.system) {
    case SystemValue::position:
        if (program_.profile.stage != ShaderStage::pixel) {
            return loaded;
        }
        return module_.value(OpCompositeInsert, type(kind, 4),
                             {module_.value(OpFDiv, type(kind), {real(1), part(3)}), loaded, 3});
    case SystemValue::clip_distance:
    case SystemValue::cull_distance:
        for (int i = 0; i < varying.components; ++i) {
            components[i] =
                part(distances_before(program_.inputs, varying.system, varying.element.index) + i);
        }
        break;
    case SystemValue::vertex_id: components[0] = without(BuiltIn::BaseVertex); break;
    case SystemValue::instance_id: components[0] = without(BuiltIn::BaseInstance); break;
    case SystemValue::front_facing:
        components[0] = module_.value(OpSelect, type(kind), {loaded, integer(1), integer(0)});
        break;
    case SystemValue::coverage: components[0] = part(0); break;
    case SystemValue::thread_id:
    case SystemValue::group_id:
    case SystemValue::group_thread_id:
        return module_.value(OpCompositeConstruct, type(kind, 4), {loaded, integer(0)});
    default: break;
    }
    return module_.value(OpCompositeConstruct, type(kind, 4), {}, components);
}

void Translation::store_output(const Instruction& instruction) {
    const ir::Varying& varying = program_.outputs[instruction.resource];
    const Declared output = outputs_[instruction.resource];
    const Instruction& vector = program_.code[instruction.operands[0]];
    Id value = operand(instruction, 0);
    if (varying.is_distance()) {
        const std::uint32_t first = distances_before(program_.outputs, varying.system, varying.element.index);
        for (int i = 0; i < varying.components; ++i) {
            const Id pointer =
                module_.value(OpAccessChain, module_.pointer(StorageClass::Output, type(Kind::real)),
                              {output.variable, integer(first + i)});
            module_.statement(OpStore, {pointer, operand(vector, i)});
        }
        return;
    }
    if (varying.system == SystemValue::coverage) {
        value = module_.value(OpCompositeConstruct, output.type, {operand(vector, 0)});
    } else if (!varying.has_location() && varying.system != SystemValue::position) {
        value = operand(vector, 0);
    } else if (varying.element.kind == NumberKind::signed_integer) {
        value = module_.value(OpBitcast, output.type, {value});
    }
    if (output.variable != 0) {
        module_.statement(OpStore, {output.variable, value});
    }
}

/// A geometry shader would need an optional feature to write it; its points are one pixel, as in Direct3D 10.
bool Translation::writes_point_size() const {
    return program_.profile.stage == ShaderStage::vertex;
}

void Translation::store_default_point_size() {
    if (writes_point_size() && std::ranges::find(program_.outputs, SystemValue::point_size,
                                                 &ir::Varying::system) == program_.outputs.end()) {
        module_.statement(OpStore,
                          {built_in(BuiltIn::PointSize, StorageClass::Output, type(Kind::real)), real(1)});
    }
}

} // namespace southpaw::hlsl::spirv
