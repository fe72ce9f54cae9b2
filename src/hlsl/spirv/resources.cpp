#include "core/resource_shape.hpp"
#include "hlsl/spirv/translation.hpp"

#include <bit>

namespace southpaw::hlsl::spirv {

using ir::Op;
using spv::Decoration;
using spv::StorageClass;
using Shape = ResourceShape;
using enum spv::Op;

namespace {

bool is_storage_buffer(Shape shape) {
    return shape >= Shape::structured_buffer;
}

} // namespace

Id Translation::image_type(const ir::Resource& resource) {
    const Shape shape = resource.slot.shape;
    const bool is_writable = resource.slot.slot_class == SlotClass::write;
    const spv::Dim dimension = shape == Shape::typed_buffer ? spv::Dim::Buffer
                               : shape == Shape::texture_3d ? spv::Dim::Dim3D
                               : is_cube(shape)             ? spv::Dim::Cube
                                                            : spv::Dim::Dim2D;
    if (shape == Shape::typed_buffer) {
        module_.require(is_writable ? spv::Capability::ImageBuffer : spv::Capability::SampledBuffer);
    } else if (shape == Shape::texture_cube_array) {
        module_.require(spv::Capability::SampledCubeArray);
    }
    // Direct3D 11 reads only these three formats through a u slot, and writes any.
    constexpr std::array formats{spv::ImageFormat::R32f, spv::ImageFormat::R32i, spv::ImageFormat::R32ui};
    const bool has_format = is_writable && resource.is_read;
    if (is_writable && !has_format) {
        module_.require(spv::Capability::StorageImageWriteWithoutFormat);
    }
    return module_.type(OpTypeImage, {type(resource.slot.number_kind, 1), dimension, 0, is_layered(shape),
                                      is_multisampled(shape), is_writable ? 2 : 1,
                                      has_format ? formats[static_cast<int>(resource.slot.number_kind)]
                                                 : spv::ImageFormat::Unknown});
}

void Translation::declare_resource(const ir::Resource& resource) {
    const ShaderSlot& slot = resource.slot;
    Declared& made = resources_.emplace_back();
    if (slot.slot_class == SlotClass::constants || is_storage_buffer(slot.shape)) {
        const bool is_constants = slot.slot_class == SlotClass::constants;
        made.type = is_constants ? type(Kind::real, 4) : type(Kind::integer, resource.width);
        const Id array = is_constants
                             ? module_.distinct_type(OpTypeArray, {made.type, integer(slot.size / 16)})
                             : module_.distinct_type(OpTypeRuntimeArray, {made.type});
        const Id block = module_.distinct_type(OpTypeStruct, {array});
        module_.decorate(array, Decoration::ArrayStride, {is_constants ? 16 : resource.width * 4});
        module_.decorate(block, Decoration::Block);
        module_.decorate_member(block, Decoration::Offset, {0});
        if (slot.slot_class == SlotClass::read) {
            module_.decorate_member(block, Decoration::NonWritable);
        }
        made.variable =
            module_.variable(is_constants ? StorageClass::Uniform : StorageClass::StorageBuffer, block);
    } else {
        made.type =
            slot.slot_class == SlotClass::sampler ? module_.type(OpTypeSampler) : image_type(resource);
        made.variable = module_.variable(StorageClass::UniformConstant, made.type);
        if (slot.slot_class == SlotClass::write && !resource.is_read) {
            module_.decorate(made.variable, Decoration::NonReadable);
        }
    }
    module_.decorate(made.variable, Decoration::DescriptorSet, {0});
    module_.decorate(made.variable, Decoration::Binding,
                     {slot.shape == Shape::counter ? spirv_counter_binding(slot.slot)
                                                   : spirv_binding(slot.slot_class, slot.slot)});
    if (resource.coherent && slot.slot_class == SlotClass::write) {
        module_.decorate(made.variable, Decoration::Coherent);
    }
}

Id Translation::load_image(const Instruction& instruction) {
    const Declared image = resources_[instruction.resource];
    return module_.value(OpLoad, image.type, {image.variable});
}

Id Translation::texel_type(const Instruction& instruction) {
    return type(program_.resources[instruction.resource].slot.number_kind, 4);
}

Id Translation::from_texel(const Instruction& instruction, Id texel) {
    const Id wanted = type(instruction.kind, 4);
    return texel_type(instruction) == wanted ? texel : module_.value(OpBitcast, wanted, {texel});
}

Id Translation::constants_pointer(const Instruction& instruction) {
    const Declared buffer = resources_[instruction.resource];
    Id index = integer(instruction.immediate);
    if (instruction.operands[0] != ir::no_value) {
        index = integer_op(OpIAdd, operand(instruction, 0), index);
    }
    return module_.value(OpAccessChain, module_.pointer(StorageClass::Uniform, buffer.type),
                         {buffer.variable, integer(0), index});
}

/// To `instruction.width` words: one element of the declared array, or one component of that.
Id Translation::buffer_pointer(const Instruction& instruction) {
    const ir::Resource& resource = program_.resources[instruction.resource];
    const std::uint32_t element_bytes = resource.width * 4;
    const Instruction& offset = program_.code[instruction.operands[1]];
    const bool is_known = offset.op == Op::constant || instruction.operands[1] == ir::no_value;
    const auto shifted = [&](int bits) {
        return integer_op(OpShiftRightLogical, operand(instruction, 1), integer(bits));
    };

    Id index =
        is_known ? integer(offset.immediate / element_bytes) : shifted(std::countr_zero(element_bytes));
    if (instruction.operands[0] != ir::no_value) {
        index = integer_op(
            OpIAdd, integer_op(OpIMul, operand(instruction, 0), integer(resource.slot.size / element_bytes)),
            index);
    }
    Words component;
    if (instruction.width != resource.width) {
        component.push_back(integer_op(OpBitwiseAnd, shifted(2), integer(resource.width - 1)));
    }
    return module_.value(OpAccessChain,
                         module_.pointer(StorageClass::StorageBuffer, type(Kind::integer, instruction.width)),
                         {resources_[instruction.resource].variable, integer(0), index}, component);
}

Id Translation::access(const Instruction& instruction) {
    switch (instruction.op) {
    case Op::load_constants:
        return module_.value(OpLoad, type(Kind::real, 4), {constants_pointer(instruction)});
    case Op::load_buffer:
        return module_.value(OpLoad, type(Kind::integer, instruction.width), {buffer_pointer(instruction)});
    case Op::store_buffer:
        module_.statement(OpStore, {buffer_pointer(instruction), operand(instruction, 2)});
        return 0;
    case Op::load_texel: return from_texel(instruction, load_texel(instruction));
    case Op::store_texel: {
        const bool is_signed =
            program_.resources[instruction.resource].slot.number_kind == NumberKind::signed_integer;
        const Id texel = is_signed
                             ? module_.value(OpBitcast, texel_type(instruction), {operand(instruction, 1)})
                             : operand(instruction, 1);
        module_.statement(OpImageWrite, {load_image(instruction), operand(instruction, 0), texel});
        return 0;
    }
    case Op::resource_size:
    case Op::level_count: return query(instruction);
    case Op::atomic:
    case Op::atomic_variable:
    case Op::count: return atomic(instruction);
    default: return sample(instruction);
    }
}

Id Translation::load_texel(const Instruction& instruction) {
    const ShaderSlot& slot = program_.resources[instruction.resource].slot;
    Words level;
    if (instruction.operands[1] != ir::no_value) {
        level = {
            Word(is_multisampled(slot.shape) ? spv::ImageOperandsMask::Sample : spv::ImageOperandsMask::Lod)
                .bits,
            operand(instruction, 1)};
    }
    return module_.value(slot.slot_class == SlotClass::write ? OpImageRead : OpImageFetch,
                         texel_type(instruction), {load_image(instruction), operand(instruction, 0)}, level);
}

Id Translation::sample(const Instruction& instruction) {
    using Mask = spv::ImageOperandsMask;
    const Declared sampler = resources_[instruction.sampler];
    const Id combined = module_.value(
        OpSampledImage, module_.type(OpTypeSampledImage, {resources_[instruction.resource].type}),
        {load_image(instruction), module_.value(OpLoad, sampler.type, {sampler.variable})});
    const Id position = operand(instruction, 0);
    if (instruction.op == Op::level_of_detail) {
        module_.require(spv::Capability::ImageQuery);
        return module_.value(OpImageQueryLod, type(Kind::real, 2), {combined, position});
    }

    const bool gathers = instruction.op == Op::gather;
    const bool compares = instruction.operands[3] != ir::no_value;
    Words rest;
    if (compares || gathers) {
        rest.push_back(operand(instruction, compares ? 3 : 2));
    }
    const std::size_t mask_place = rest.size();
    const auto add = [&](Mask mask, Id value) {
        rest.resize(std::max(rest.size(), mask_place + 1));
        rest[mask_place] |= Word(mask).bits;
        rest.push_back(value);
    };
    if (instruction.op == Op::sample_gradient) {
        add(Mask::Grad, operand(instruction, 1));
        add(Mask::Grad, operand(instruction, 2));
    } else if (instruction.operands[1] != ir::no_value) {
        add(gathers                              ? Mask::Offset
            : instruction.op == Op::sample_level ? Mask::Lod
                                                 : Mask::Bias,
            operand(instruction, 1));
        module_.require(gathers ? spv::Capability::ImageGatherExtended : spv::Capability::Shader);
    }
    if (instruction.immediate != 0) {
        Words offsets(program_.resources[instruction.resource].slot.shape == Shape::texture_3d ? 3 : 2);
        for (std::size_t axis = 0; axis < offsets.size(); ++axis) {
            const auto texels =
                static_cast<std::uint32_t>(ir::texel_offset(instruction, static_cast<int>(axis)));
            offsets[axis] = module_.constant(OpConstant, type(NumberKind::signed_integer, 1), {&texels, 1});
        }
        add(Mask::ConstOffset,
            module_.constant(OpConstantComposite,
                             type(NumberKind::signed_integer, static_cast<int>(offsets.size())), offsets));
    }
    const bool is_implicit = instruction.op == Op::sample;
    if (compares) {
        return module_.value(gathers       ? OpImageDrefGather
                             : is_implicit ? OpImageSampleDrefImplicitLod
                                           : OpImageSampleDrefExplicitLod,
                             type(Kind::real, instruction.width), {combined, position}, rest);
    }
    return from_texel(instruction, module_.value(gathers       ? OpImageGather
                                                 : is_implicit ? OpImageSampleImplicitLod
                                                               : OpImageSampleExplicitLod,
                                                 texel_type(instruction), {combined, position}, rest));
}

Id Translation::query(const Instruction& instruction) {
    const ir::Resource& resource = program_.resources[instruction.resource];
    const Id result_type = type(Kind::integer, instruction.width);
    if (is_storage_buffer(resource.slot.shape)) {
        const Id length =
            module_.value(OpArrayLength, result_type, {resources_[instruction.resource].variable, 0});
        return resource.slot.shape == Shape::byte_buffer
                   ? integer_op(OpIMul, length, integer(4))
                   : integer_op(OpUDiv, length, integer(resource.slot.size / 4 / resource.width));
    }
    module_.require(spv::Capability::ImageQuery);
    const Id image = load_image(instruction);
    if (instruction.op == Op::level_count) {
        return module_.value(is_multisampled(resource.slot.shape) ? OpImageQuerySamples : OpImageQueryLevels,
                             result_type, {image});
    }
    return instruction.operands[0] == ir::no_value
               ? module_.value(OpImageQuerySize, result_type, {image})
               : module_.value(OpImageQuerySizeLod, result_type, {image, operand(instruction, 0)});
}

Id Translation::atomic(const Instruction& instruction) {
    constexpr std::array ops{OpAtomicIAdd, OpAtomicAnd,  OpAtomicOr,   OpAtomicXor,     OpAtomicSMin,
                             OpAtomicSMax, OpAtomicUMin, OpAtomicUMax, OpAtomicExchange};
    const bool is_shared = instruction.op == Op::atomic_variable;
    const Id scope = integer(Word(is_shared ? spv::Scope::Workgroup : spv::Scope::Device).bits);
    const Id relaxed = integer(0);
    const Id word = type(Kind::integer);
    if (instruction.op == Op::count) {
        const Id change = integer(instruction.immediate);
        const Id old =
            module_.value(OpAtomicIAdd, word, {buffer_pointer(instruction), scope, relaxed, change});
        return instruction.immediate == 1 ? old : integer_op(OpIAdd, old, change);
    }
    Id stored = word;
    Id pointer = 0;
    if (is_shared) {
        pointer = variable_pointer(instruction.resource, instruction.operands[0]);
    } else if (const ShaderSlot& slot = program_.resources[instruction.resource].slot;
               is_storage_buffer(slot.shape)) {
        pointer = buffer_pointer(instruction);
    } else {
        stored = type(slot.number_kind, 1);
        pointer =
            module_.value(OpImageTexelPointer, module_.pointer(StorageClass::Image, stored),
                          {resources_[instruction.resource].variable, operand(instruction, 0), integer(0)});
    }
    const auto as = [&](Id wanted, Id value) {
        return stored == word ? value : module_.value(OpBitcast, wanted, {value});
    };
    const Id value = as(stored, operand(instruction, 2));
    return as(
        word,
        instruction.immediate == static_cast<std::uint32_t>(ir::Atomic::compare_exchange)
            ? module_.value(OpAtomicCompareExchange, stored,
                            {pointer, scope, relaxed, relaxed, value, as(stored, operand(instruction, 3))})
            : module_.value(ops[instruction.immediate], stored, {pointer, scope, relaxed, value}));
}

} // namespace southpaw::hlsl::spirv
