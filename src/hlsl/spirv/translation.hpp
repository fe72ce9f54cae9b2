#pragma once

#include "hlsl/ir/program.hpp"
#include "hlsl/spirv/module.hpp"

#include <unordered_map>

namespace southpaw::hlsl::spirv {

/// One walk over a program. Every integer is unsigned, except where Vulkan needs a signed one.
class Translation {
public:
    explicit Translation(const ir::Program& program)
        : program_(program), ids_(program.code.size()), variables_(program.variables.size()) {}

    Words run();

private:
    using Instruction = ir::Instruction;
    using Kind = ir::Kind;

    /// An open `if` or loop.
    struct Construct {
        Id merge = 0;
        Id second = 0; ///< The `else` block, or the loop's continue block.
        Id header = 0;
    };
    struct Declared {
        Id variable = 0;
        Id type = 0; ///< Of the image, or of one element of the buffer.
    };

    // code.cpp
    Id type(Kind kind, int width = 1);
    Id type(NumberKind kind, int width);
    Id constant(Kind kind, std::uint32_t bits);
    Id integer(std::uint32_t value) { return constant(Kind::integer, value); }
    Id real(float value);
    Id array_type(Id element, std::uint32_t length) {
        return module_.type(spv::Op::OpTypeArray, {element, integer(length)});
    }
    Id operand(const Instruction& instruction, int index) const { return ids_[instruction.operands[index]]; }
    Id integer_op(spv::Op op, Id a, Id b) { return module_.value(op, type(Kind::integer), {a, b}); }
    Id translate(const Instruction& instruction);
    Id scalar(const Instruction& instruction);
    Id guarded_scalar(const Instruction& instruction);
    Id to_integer(const Instruction& instruction);
    Id derivative(const Instruction& instruction);
    Id variable_pointer(std::uint32_t index, ir::Value element);
    void control(const Instruction& instruction);
    void end_block(Id next);
    void begin_block(Id label);
    void barrier(std::uint32_t bits);

    // interface.cpp
    void declare_stage();
    void declare_varyings(const std::vector<ir::Varying>& varyings, spv::StorageClass storage,
                          std::vector<Declared>& declared);
    Declared declare_built_in(const ir::Varying& varying, spv::StorageClass storage);
    void decorate_interpolation(Id variable, const ir::Varying& varying);
    Id per_vertex(Id type, spv::StorageClass storage);
    Id built_in(spv::BuiltIn which, spv::StorageClass storage, Id type);
    Id load_input(const Instruction& instruction);
    Id load_system_value(const ir::Varying& varying, Id loaded);
    void store_output(const Instruction& instruction);
    bool writes_point_size() const;
    void store_default_point_size();

    // resources.cpp
    void declare_resource(const ir::Resource& resource);
    Id image_type(const ir::Resource& resource);
    Id load_image(const Instruction& instruction);
    Id constants_pointer(const Instruction& instruction);
    Id buffer_pointer(const Instruction& instruction);
    Id access(const Instruction& instruction);
    Id load_texel(const Instruction& instruction);
    Id sample(const Instruction& instruction);
    Id query(const Instruction& instruction);
    Id atomic(const Instruction& instruction);
    /// Between the resource's own texel type and the IR's.
    Id texel_type(const Instruction& instruction);
    Id from_texel(const Instruction& instruction, Id texel);

    const ir::Program& program_;
    Module module_;
    std::vector<Id> ids_; ///< Of each value.
    std::vector<Id> variables_;
    std::vector<Declared> resources_;
    std::vector<Declared> inputs_;
    std::vector<Declared> outputs_;
    std::map<std::pair<spv::BuiltIn, spv::StorageClass>, Id> built_ins_;
    std::array<std::array<Id, 5>, 4> plain_types_{};
    std::unordered_map<std::uint64_t, Id> constants_;
    std::vector<Construct> open_;
    std::vector<Construct> loops_; ///< Those among them.
    bool in_block_ = true;         ///< False after a jump.
};

} // namespace southpaw::hlsl::spirv
