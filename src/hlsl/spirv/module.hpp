#pragma once

#include <spirv/unified1/spirv.hpp11>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <vector>

namespace southpaw::hlsl::spirv {

using Id = std::uint32_t;
using Words = std::vector<std::uint32_t>;

/// An operand: an id, a number, or one of SPIR-V's enumerators.
struct Word {
    std::uint32_t bits;

    template <class T>
    constexpr Word(T value) : bits(static_cast<std::uint32_t>(value)) {}
};

using Operands = std::initializer_list<Word>;

/// The sections of a module with one function, each of which can grow at any time.
class Module {
public:
    Module();

    Id new_id() { return next_id_++; }
    void require(spv::Capability capability);
    void execution_mode(spv::ExecutionMode mode, Operands operands = {});
    void decorate(Id target, spv::Decoration decoration, Operands operands = {});
    void decorate_member(Id structure, spv::Decoration decoration, Operands operands = {});

    /// The same id for the same type.
    Id type(spv::Op op, Operands operands = {});
    /// A type that is to have decorations of its own.
    Id distinct_type(spv::Op op, Operands operands);
    Id pointer(spv::StorageClass storage, Id pointee) {
        return type(spv::Op::OpTypePointer, {storage, pointee});
    }
    Id constant(spv::Op op, Id type, std::span<const std::uint32_t> operands = {});
    /// It is listed in the entry point's interface.
    Id variable(spv::StorageClass storage, Id pointee, Id initialiser = 0);
    Id local_variable(Id pointee);

    /// Appends to the function.
    void statement(spv::Op op, Operands operands = {});
    Id value(spv::Op op, Id type, Operands operands, std::span<const std::uint32_t> more = {});
    /// An instruction of GLSL.std.450.
    Id extended(Id type, std::uint32_t instruction, std::span<const Id> operands);

    Words finish(spv::ExecutionModel model);

private:
    static void append(Words& section, spv::Op op, Operands operands, Operands more = {},
                       std::span<const std::uint32_t> rest = {});

    Id next_id_ = 1;
    Id main_ = new_id();
    Id extended_set_ = new_id();
    std::vector<spv::Capability> capabilities_{spv::Capability::Shader};
    Words interface_;
    Words modes_;
    Words decorations_;
    Words declarations_;
    Words locals_;
    Words code_;
    std::map<std::array<std::uint32_t, 8>, Id> types_;
};

} // namespace southpaw::hlsl::spirv
