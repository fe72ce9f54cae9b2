#include "gpu/spirv_words.hpp"

#include "core/misuse.hpp"

#include <spirv/unified1/spirv.h>

#include <unordered_map>
#include <unordered_set>

namespace southpaw::gpu {

void refuse_damaged_spirv(const ShaderCode& code) {
    misuse("the SPIR-V of {} does not match its description", code.name);
}

std::vector<SpirvInstruction> split_spirv(const ShaderCode& code) {
    if (code.spirv.size() < spirv_header_words || code.spirv[0] != SpvMagicNumber) {
        refuse_damaged_spirv(code);
    }
    std::vector<SpirvInstruction> instructions;
    for (SpirvInstruction rest = SpirvInstruction(code.spirv).subspan(spirv_header_words); !rest.empty();) {
        const std::size_t length = rest[0] >> SpvWordCountShift;
        if (length == 0 || length > rest.size()) {
            refuse_damaged_spirv(code);
        }
        instructions.push_back(rest.first(length));
        rest = rest.subspan(length);
    }
    return instructions;
}

std::vector<Sampling> find_samplings(const ShaderCode& code) {
    std::vector<Sampling> samplings;
    std::unordered_map<std::uint32_t, std::uint32_t>
        bindings; ///< Of variables, and of what is loaded from them.
    const auto slot = [&](std::uint32_t id, SlotClass slot_class) {
        return static_cast<int>(bindings[id] - spirv_binding(slot_class, 0));
    };
    for (const SpirvInstruction words : split_spirv(code)) {
        const std::uint32_t opcode = words[0] & SpvOpCodeMask;
        if (opcode == SpvOpDecorate && words.size() == 4 && words[2] == SpvDecorationBinding) {
            bindings[words[1]] = words[3];
        } else if (opcode == SpvOpLoad && words.size() >= 4 && bindings.contains(words[3])) {
            bindings[words[2]] = bindings[words[3]];
        } else if (opcode == SpvOpSampledImage && words.size() == 5) {
            samplings.push_back({slot(words[3], SlotClass::read), slot(words[4], SlotClass::sampler)});
        }
    }
    return samplings;
}

bool reads_written_texels(const ShaderCode& code, const ShaderSlot& slot) {
    if (slot.slot_class != SlotClass::write || slot.shape > ResourceShape::typed_buffer ||
        code.spirv.empty()) {
        return false;
    }
    std::uint32_t variable = 0;
    std::unordered_set<std::uint32_t> unread;
    for (const SpirvInstruction words : split_spirv(code)) {
        if ((words[0] & SpvOpCodeMask) != SpvOpDecorate || words.size() < 3) {
            continue;
        }
        if (words[2] == SpvDecorationNonReadable) {
            unread.insert(words[1]);
        } else if (words[2] == SpvDecorationBinding &&
                   words.back() == spirv_binding(slot.slot_class, slot.slot)) {
            variable = words[1];
        }
    }
    return !unread.contains(variable);
}

} // namespace southpaw::gpu
