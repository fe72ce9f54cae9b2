#include "hlsl/spirv/module.hpp"

#include <algorithm>
#include <string_view>

namespace southpaw::hlsl::spirv {

namespace {

Words literal(std::string_view text) {
    Words words(text.size() / 4 + 1);
    for (std::size_t i = 0; i < text.size(); ++i) {
        words[i / 4] |= static_cast<std::uint32_t>(text[i]) << i % 4 * 8;
    }
    return words;
}

} // namespace

Module::Module() {
    code_.reserve(2048);
    declarations_.reserve(512);
}

void Module::append(Words& section, spv::Op op, Operands operands, Operands more,
                    std::span<const std::uint32_t> rest) {
    const std::size_t length = 1 + operands.size() + more.size() + rest.size();
    section.push_back(static_cast<std::uint32_t>(length << spv::WordCountShift) |
                      static_cast<std::uint32_t>(op));
    for (const Operands& list : {operands, more}) {
        for (const Word word : list) {
            section.push_back(word.bits);
        }
    }
    section.insert(section.end(), rest.begin(), rest.end());
}

void Module::require(spv::Capability capability) {
    if (std::ranges::find(capabilities_, capability) == capabilities_.end()) {
        capabilities_.push_back(capability);
    }
}

void Module::execution_mode(spv::ExecutionMode mode, Operands operands) {
    append(modes_, spv::Op::OpExecutionMode, {main_, mode}, operands);
}

void Module::decorate(Id target, spv::Decoration decoration, Operands operands) {
    append(decorations_, spv::Op::OpDecorate, {target, decoration}, operands);
}

void Module::decorate_member(Id structure, spv::Decoration decoration, Operands operands) {
    append(decorations_, spv::Op::OpMemberDecorate, {structure, 0, decoration}, operands);
}

Id Module::type(spv::Op op, Operands operands) {
    std::array<std::uint32_t, 8> key{static_cast<std::uint32_t>(op)};
    std::ranges::transform(operands, key.begin() + 1, &Word::bits);
    Id& id = types_[key];
    id = id != 0 ? id : distinct_type(op, operands);
    return id;
}

Id Module::distinct_type(spv::Op op, Operands operands) {
    const Id id = new_id();
    append(declarations_, op, {id}, operands);
    return id;
}

Id Module::constant(spv::Op op, Id type, std::span<const std::uint32_t> operands) {
    const Id id = new_id();
    append(declarations_, op, {type, id}, {}, operands);
    return id;
}

Id Module::variable(spv::StorageClass storage, Id pointee, Id initialiser) {
    const Id type = pointer(storage, pointee);
    const Id id = interface_.emplace_back(new_id());
    append(declarations_, spv::Op::OpVariable, {type, id, storage}, {},
           {&initialiser, initialiser == 0 ? 0U : 1U});
    return id;
}

Id Module::local_variable(Id pointee) {
    const Id type = pointer(spv::StorageClass::Function, pointee);
    const Id id = new_id();
    append(locals_, spv::Op::OpVariable, {type, id, spv::StorageClass::Function});
    return id;
}

void Module::statement(spv::Op op, Operands operands) {
    append(code_, op, operands);
}

Id Module::value(spv::Op op, Id type, Operands operands, std::span<const std::uint32_t> more) {
    const Id id = new_id();
    append(code_, op, {type, id}, operands, more);
    return id;
}

Id Module::extended(Id type, std::uint32_t instruction, std::span<const Id> operands) {
    return value(spv::Op::OpExtInst, type, {extended_set_, instruction}, operands);
}

Words Module::finish(spv::ExecutionModel model) {
    constexpr std::uint32_t version_1_6 = 0x00010600;
    const Id nothing = type(spv::Op::OpTypeVoid);
    const Id signature = type(spv::Op::OpTypeFunction, {nothing});
    const Id first_block = new_id();

    Words words{spv::MagicNumber, version_1_6, 0, next_id_, 0};
    words.reserve(64 + interface_.size() + modes_.size() + decorations_.size() + declarations_.size() +
                  locals_.size() + code_.size());
    const auto add = [&](const Words& section) { words.insert(words.end(), section.begin(), section.end()); };
    for (const spv::Capability capability : capabilities_) {
        append(words, spv::Op::OpCapability, {capability});
    }
    append(words, spv::Op::OpExtInstImport, {extended_set_}, {}, literal("GLSL.std.450"));
    append(words, spv::Op::OpMemoryModel, {spv::AddressingModel::Logical, spv::MemoryModel::GLSL450});
    Words entry = literal("main");
    entry.insert(entry.end(), interface_.begin(), interface_.end());
    append(words, spv::Op::OpEntryPoint, {model, main_}, {}, entry);
    add(modes_);
    add(decorations_);
    add(declarations_);
    append(words, spv::Op::OpFunction, {nothing, main_, spv::FunctionControlMask::MaskNone, signature});
    append(words, spv::Op::OpLabel, {first_block});
    add(locals_);
    add(code_);
    append(words, spv::Op::OpReturn, {});
    append(words, spv::Op::OpFunctionEnd, {});
    return words;
}

} // namespace southpaw::hlsl::spirv
