#include "gpu/vulkan/spirv_link.hpp"

#include "gpu/spirv_words.hpp"

#include <spirv/unified1/spirv.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace southpaw::gpu::vulkan {

namespace {

using Word = std::uint32_t;
using Instruction = SpirvInstruction;

constexpr std::size_t bound_word = 3;

Word opcode(Instruction instruction) {
    return instruction[0] & SpvOpCodeMask;
}

class Linker {
public:
    Linker(const LinkedStage& stage, const ShaderCode* earlier, Word first_binding)
        : stage_(stage), code_(*stage.code), earlier_(earlier), first_binding_(first_binding) {}

    std::vector<Word> run() {
        const std::vector<Instruction> instructions = split_spirv(code_);
        for (const Instruction instruction : instructions) {
            survey(instruction);
        }
        out_.assign(code_.spirv.begin(), code_.spirv.begin() + spirv_header_words);
        for (const Instruction instruction : instructions) {
            rewrite(instruction);
        }
        return std::move(out_);
    }

private:
    /// A variable that passes between stages.
    struct Varying {
        Word location = 0;
        bool removed = false;
        bool second_source = false;
        bool white = false; ///< Direct3D 9 gives a missing diffuse colour as white, and all else as zero.
    };

    [[noreturn]] void damaged() const { refuse_damaged_spirv(code_); }

    template <class Range, class Predicate>
    std::size_t index_where(const Range& range, Predicate predicate) const {
        const auto found = std::ranges::find_if(range, predicate);
        if (found == range.end()) {
            damaged();
        }
        return found - range.begin();
    }

    void survey(Instruction words) {
        switch (opcode(words)) {
        case SpvOpDecorate:
            if (words[2] == SpvDecorationLocation) {
                varyings_[words[1]].location = words[3];
            }
            break;
        case SpvOpTypePointer: inner_types_[words[1]] = words[3]; break;
        case SpvOpTypeVector: inner_types_[words[1]] = words[2]; break;
        case SpvOpVariable:
            if (const auto varying = varyings_.find(words[2]); varying != varyings_.end()) {
                decide(varying->second, words[3] == SpvStorageClassInput);
            }
            break;
        default: break;
        }
    }

    void decide(Varying& varying, bool is_input) const {
        const auto is_here = [&](const SignatureElement& element) {
            return element.location == varying.location;
        };
        if (!is_input) {
            varying.removed = !stage_.output_is_read[index_where(code_.outputs, is_here)];
            varying.second_source = stage_.dual_source && varying.location == 1;
        } else if (earlier_ != nullptr) {
            const std::size_t index = index_where(code_.inputs, is_here);
            const SignatureElement& input = code_.inputs[index];
            const std::optional<int> source = stage_.input_sources[index];
            varying = {.location = source ? earlier_->outputs[*source].location : 0,
                       .removed = !source,
                       .white = input.semantic == "COLOR" && input.index == 0 &&
                                input.kind == NumberKind::floating};
        }
    }

    bool is_removed(Word id) const {
        const auto varying = varyings_.find(id);
        return varying != varyings_.end() && varying->second.removed;
    }

    void emit(SpvOp op, Instruction operands) {
        out_.push_back(static_cast<Word>(operands.size() + 1) << SpvWordCountShift | op);
        out_.insert(out_.end(), operands.begin(), operands.end());
    }

    void rewrite(Instruction words) {
        const Word op = opcode(words);
        if (op == SpvOpEntryPoint) {
            rewrite_entry_point(words);
        } else if (op == SpvOpVariable && is_removed(words[2])) {
            replace_with_constant(words[1], words[2]);
        } else if (op == SpvOpLoad && is_removed(words[3])) {
            emit(SpvOpCopyObject, words.subspan(1, 3));
        } else if ((op != SpvOpStore && op != SpvOpDecorate) || !is_removed(words[1])) {
            out_.insert(out_.end(), words.begin(), words.end());
            if (op == SpvOpDecorate) {
                renumber(words);
            }
        }
    }

    void rewrite_entry_point(Instruction words) {
        constexpr std::size_t first_variable = 5; // After the opcode, model, function and "main".
        std::vector<Word> operands(words.begin() + 1, words.begin() + first_variable);
        std::ranges::remove_copy_if(words.subspan(first_variable), std::back_inserter(operands),
                                    [&](Word id) { return is_removed(id); });
        emit(SpvOpEntryPoint, operands);
    }

    /// The constant takes the variable's id, so a load becomes a copy with the same operands.
    void replace_with_constant(Word pointer_type, Word id) {
        const Word type = inner_types_.at(pointer_type);
        if (varyings_.at(id).white) {
            const Word one = out_[bound_word]++;
            emit(SpvOpConstant, std::array{inner_types_.at(type), one, std::bit_cast<Word>(1.0F)});
            emit(SpvOpConstantComposite, std::array{type, id, one, one, one, one});
        } else {
            emit(SpvOpConstantNull, std::array{type, id});
        }
    }

    /// Changes the decoration that was just copied.
    void renumber(Instruction decoration) {
        if (decoration[2] == SpvDecorationLocation) {
            const Varying& varying = varyings_.at(decoration[1]);
            out_.back() = varying.second_source ? 0 : varying.location;
            if (varying.second_source) {
                emit(SpvOpDecorate, std::array<Word, 3>{decoration[1], SpvDecorationIndex, 1});
            }
        } else if (decoration[2] == SpvDecorationBinding) {
            const auto is_here = [&](const ShaderSlot& slot) {
                return decoration[3] == (slot.shape == ResourceShape::counter
                                             ? spirv_counter_binding(slot.slot)
                                             : spirv_binding(slot.slot_class, slot.slot));
            };
            out_.back() = first_binding_ + static_cast<Word>(index_where(code_.slots, is_here));
        }
    }

    const LinkedStage& stage_;
    const ShaderCode& code_;
    const ShaderCode* earlier_;
    Word first_binding_;
    std::unordered_map<Word, Varying> varyings_;
    std::unordered_map<Word, Word> inner_types_; ///< What a pointer points to, or a vector is made of.
    std::vector<Word> out_;
};

} // namespace

std::vector<std::uint32_t> link_spirv(const LinkedStage& stage, const ShaderCode* earlier,
                                      std::uint32_t first_binding) {
    return Linker(stage, earlier, first_binding).run();
}

} // namespace southpaw::gpu::vulkan
