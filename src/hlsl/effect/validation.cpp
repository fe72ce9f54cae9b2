#include "hlsl/effect/validation.hpp"

#include "core/dxbc/code.hpp"
#include "hlsl/effect/state_table.hpp"
#include "hlsl/ir/operations.hpp"
#include "hlsl/limits.hpp"
#include "hlsl/shader_code.hpp"

#include <southpaw/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::hlsl {

namespace {

constexpr std::uint64_t register_bytes = 16;
constexpr std::uint64_t longest_walk = limits::constant_buffers * limits::constant_buffer_bytes;

/// A block may set only blocks of a lower rank, so applying one comes to an end.
int rank(const StateAssignment& assignment) {
    return assignment.state == State::state_block                                            ? 2
           : assignment.state >= State::blend_state && assignment.state < State::state_block ? 1
                                                                                             : 0;
}

class Validator {
public:
    Validator(const EffectData& effect, const std::filesystem::path& file) : effect_(effect), file_(file) {}

    void run() {
        for (const ConstantBuffer& buffer : effect_.buffers) {
            require(buffer.defaults.size() % register_bytes == 0 &&
                        buffer.defaults.size() <= limits::constant_buffer_bytes,
                    "a buffer's size");
        }
        for (const Parameter& parameter : effect_.parameters) {
            check(parameter);
        }
        for (const Shader& shader : effect_.shaders) {
            check(shader);
        }
        for (const Parameter& parameter : effect_.parameters) {
            for (const StateBlock& block : parameter.blocks) {
                check(block.states);
            }
        }
        for (const Technique& technique : effect_.techniques) {
            for (const Pass& pass : technique.passes) {
                check(pass.states);
            }
        }
    }

private:
    void require(bool holds, std::string_view what) const {
        if (!holds) {
            throw FileError(file_, fmt::format("is damaged: {} is out of range", what));
        }
    }

    static bool is_index(int index, std::size_t count) {
        return index >= 0 && static_cast<std::size_t>(index) < count;
    }

    /// The bytes that the type covers in a buffer.
    std::uint64_t extent(const ParameterType& type) const {
        require(type.type_class <= TypeClass::state && type.scalar <= ScalarKind::floating &&
                    type.shape < ResourceShape::counter,
                "a type's kind");
        require(std::min(type.rows, type.columns) >= 1 && std::max(type.rows, type.columns) <= 4 &&
                    is_index(type.elements, limits::type_scalars + 1),
                "a type's size");
        require((type.rows == 1 || type.type_class == TypeClass::matrix) &&
                    (type.columns == 1 || type.type_class == TypeClass::matrix ||
                     type.type_class == TypeClass::vector) &&
                    (type.members.empty() || type.type_class == TypeClass::structure),
                "a type's shape");
        std::uint64_t one = 0;
        if (type.type_class <= TypeClass::matrix) {
            const bool by_rows = type.row_major || type.type_class != TypeClass::matrix;
            one = ((by_rows ? type.rows : type.columns) - 1) * register_bytes +
                  (by_rows ? type.columns : type.rows) * std::uint64_t{4};
        }
        for (const Member& member : type.members) {
            require(member.offset % 4 == 0 && member.offset >= one, "a member's offset");
            one = member.offset + extent(member.type);
        }
        require(type.elements == 0 || (type.stride >= one && type.stride % register_bytes == 0),
                "an array's stride");
        const std::uint64_t all = one + std::uint64_t{type.stride} * std::max(type.elements - 1, 0);
        require(all <= limits::constant_buffer_bytes, "a type's size");
        return all;
    }

    /// The steps of a walk over the type's numbers. Parts that take no room could make them endless.
    std::uint64_t walk_length(const ParameterType& type) const {
        std::uint64_t one = type.rows * type.columns;
        for (const Member& member : type.members) {
            one += walk_length(member.type);
            require(one <= longest_walk, "a type's size");
        }
        return one * std::max(type.elements, 1);
    }

    void check(const Parameter& parameter) {
        const ParameterType& type = parameter.type;
        const std::uint64_t bytes = extent(type);
        if (parameter.buffer) {
            walked_ += walk_length(type);
            require(walked_ <= longest_walk, "the parameters' size");
            require(is_index(*parameter.buffer, effect_.buffers.size()), "a parameter's buffer");
            require(parameter.offset % 4 == 0 &&
                        parameter.offset + bytes <= effect_.buffers[*parameter.buffer].defaults.size(),
                    "a parameter's offset");
        }
        require(parameter.buffer || bytes == 0, "a parameter's buffer");
        const bool has_blocks = type.type_class == TypeClass::sampler || type.type_class == TypeClass::state;
        require(std::ssize(parameter.blocks) == (has_blocks ? std::max(type.elements, 1) : 0),
                "a count of state blocks");
        int& highest = ranks_.emplace_back(0);
        for (const StateBlock& block : parameter.blocks) {
            for (const StateAssignment& assignment : block.states) {
                highest = std::max(highest, rank(assignment));
            }
        }
    }

    TypeClass class_of(SlotSource source) const {
        require(is_index(source.index, effect_.parameters.size()), "a parameter's index");
        const ParameterType& type = effect_.parameters[source.index].type;
        require(is_index(source.element, std::max(type.elements, 1)), "an element's index");
        return type.type_class;
    }

    void check(const ShaderSlot& slot, SlotSource source) const {
        require(slot.slot_class <= SlotClass::write && is_index(slot.slot, slot_count(slot.slot_class)) &&
                    slot.shape <= ResourceShape::counter && slot.number_kind <= NumberKind::unsigned_integer,
                "a slot");
        require((slot.shape == ResourceShape::none) == (slot.slot_class <= SlotClass::sampler),
                "a slot's shape");
        if (slot.slot_class == SlotClass::constants) {
            require(is_index(source.index, effect_.buffers.size()) &&
                        slot.size <= effect_.buffers[source.index].defaults.size(),
                    "a slot's buffer");
            return;
        }
        const TypeClass found = class_of(source);
        require(found == TypeClass::sampler
                    ? slot.slot_class != SlotClass::write
                    : found == TypeClass::resource && slot.slot_class != SlotClass::sampler,
                "a slot's parameter");
    }

    void check(const Shader& shader) const {
        const ShaderCode& code = shader.code;
        require(code.stage <= ShaderStage::compute &&
                    code.input_primitive <= InputPrimitive::triangle_adjacency,
                "a shader's stage");
        require(
            std::ranges::all_of(code.thread_group,
                                [](int threads) { return threads >= 1 && threads <= limits::group_threads; }),
            "a thread group");
        for (const std::vector<SignatureElement>* signature : {&code.inputs, &code.outputs}) {
            for (const SignatureElement& element : *signature) {
                require(element.index >= 0 && element.kind <= NumberKind::unsigned_integer &&
                            element.location < limits::stage_registers,
                        "a signature");
            }
        }
        require(shader.sources.size() == code.slots.size(), "a count of slots");
        for (std::size_t i = 0; i < code.slots.size(); ++i) {
            check(code.slots[i], shader.sources[i]);
        }
        require(forms_of(code) == forms_of(effect_.shaders[0].code), "a shader's form");
        if (forms_of(code) != ShaderForms::dxbc) {
            check_spirv(code.spirv);
        }
        if (forms_of(code) != ShaderForms::spirv) {
            require(dxbc_stage(code.dxbc) == code.stage, "a shader's code");
        }
    }

    void check_spirv(std::span<const std::uint32_t> code) const {
        constexpr std::uint32_t magic = 0x07230203;
        constexpr std::size_t header_words = 5;
        require(code.size() > header_words && code[0] == magic, "a shader's code");
        for (code = code.subspan(header_words); !code.empty(); code = code.subspan(code[0] >> 16)) {
            require(code[0] >> 16 != 0 && code[0] >> 16 <= code.size(), "a shader's code");
        }
    }

    /// Nothing if it is damaged.
    static std::optional<ShaderStage> dxbc_stage(std::span<const std::uint32_t> container) {
        try {
            return dxbc::read_code(dxbc::read_container(container)).stage;
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    void check(const Expression& expression) const {
        require(expression.steps.size() <= limits::expression_steps, "an expression's length");
        for (std::size_t i = 0; i < expression.steps.size(); ++i) {
            const auto& [operation, operands] = expression.steps[i];
            const auto op = static_cast<ir::Op>(operation);
            if (op == ir::Op::uniform) {
                require(operands[1] < effect_.buffers.size() &&
                            operands[0] < effect_.buffers[operands[1]].defaults.size() / 4,
                        "an expression's uniform");
            } else if (op != ir::Op::constant) {
                require(ir::is_scalar(op) && std::ranges::max(operands) < i, "an expression's step");
            }
        }
        require(expression.is_constant() || std::ranges::max(expression.results) < expression.steps.size(),
                "an expression's result");
    }

    void check(const StateAssignment& assignment, StateValue value, SlotSource choice) const {
        if (choice.index == StateAssignment::null) {
            return;
        }
        if (value == StateValue::shader) {
            require(is_index(choice.index, effect_.shaders.size()) &&
                        static_cast<int>(effect_.shaders[choice.index].code.stage) ==
                            static_cast<int>(assignment.state),
                    "a pass's shader");
            return;
        }
        const TypeClass wanted = value == StateValue::block     ? TypeClass::state
                                 : value == StateValue::texture ? TypeClass::resource
                                                                : TypeClass::sampler;
        require(class_of(choice) == wanted &&
                    (value != StateValue::block || ranks_[choice.index] < rank(assignment)),
                "a state's object");
    }

    void check(const std::vector<StateAssignment>& states) const {
        for (const StateAssignment& assignment : states) {
            require(static_cast<std::size_t>(assignment.state) < state_table().size(), "a state");
            const StateInfo& info = state_info(assignment.state);
            require(is_index(assignment.index, info.indices) ||
                        (assignment.index == StateAssignment::every_index && info.is_per_target()),
                    "a state's index");
            require(std::ssize(assignment.value.results) == info.type.scalars() &&
                        assignment.choices.empty() != info.type.has_choices(),
                    "a state's size");
            check(assignment.value);
            const std::uint32_t first = assignment.value.results[0];
            require(
                !assignment.value.is_constant() ||
                    (info.type.has_choices() ? first < assignment.choices.size() : info.type.accepts(first)),
                "a state's value");
            for (const SlotSource choice : assignment.choices) {
                check(assignment, info.type.value, choice);
            }
        }
    }

    const EffectData& effect_;
    const std::filesystem::path& file_;
    std::uint64_t walked_ = 0;
    std::vector<int> ranks_; ///< For each parameter, the highest among its states.
};

} // namespace

void validate(const EffectData& effect, const std::filesystem::path& file) {
    Validator(effect, file).run();
}

} // namespace southpaw::hlsl
