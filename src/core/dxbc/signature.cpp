#include "core/dxbc/signature.hpp"

#include <algorithm>

namespace southpaw::dxbc {

namespace {

constexpr std::size_t element_words = 6;
constexpr std::size_t most_elements = 1024;
constexpr std::uint32_t float_type = 3; ///< The others count down from it, in the order of NumberKind.

/// An output lists the components that are not written.
constexpr std::uint32_t flip_if(bool is_output, std::uint32_t mask) {
    return is_output ? ~mask & 0xF : mask;
}

Signature read_signature(const Chunk& chunk, bool is_output) {
    const bool has_precision = chunk.tag == tag("ISG1") || chunk.tag == tag("OSG1");
    const std::size_t before = has_precision || chunk.tag == tag("OSG5") ? 1 : 0;
    const std::size_t stride = before + element_words + (has_precision ? 1 : 0);
    const WordSpan words = chunk.words;
    require(words.size() >= 2 && words[1] == 8 && words[0] <= (words.size() - 2) / stride,
            "a signature is cut short");
    require(words[0] <= most_elements, "a signature has more than the limit of 1024 elements");
    Signature signature;
    for (std::size_t i = 0; i < words[0]; ++i) {
        const WordSpan record = words.subspan(2 + i * stride + before, element_words);
        const std::uint32_t mask = record[5] & 0xF;
        require(record[3] >= 1 && record[3] <= float_type && mask != 0 &&
                    (record[4] < 32 || record[4] == no_register),
                "an element of a signature is out of range");
        signature.push_back({std::string(name_at(words, record[0])), record[1],
                             static_cast<SystemName>(record[2]),
                             static_cast<NumberKind>(float_type - record[3]), record[4], mask,
                             flip_if(is_output, record[5] >> 8 & 0xF)});
    }
    return signature;
}

Words write_signature(Signature signature, bool is_output, bool with_streams) {
    std::ranges::stable_sort(signature, {},
                             [](const Element& element) { return std::pair(element.number, element.mask); });
    const std::size_t before = with_streams ? 1 : 0;
    ChunkWriter chunk;
    chunk.add(Words{static_cast<std::uint32_t>(signature.size()), 8});
    std::uint32_t next = chunk.reserve(signature.size() * (before + element_words));
    for (const Element& element : signature) {
        next += static_cast<std::uint32_t>(before * 4);
        chunk.fill(next,
                   Words{chunk.name(element.name), element.index, static_cast<std::uint32_t>(element.system),
                         float_type - static_cast<std::uint32_t>(element.kind), element.number,
                         element.mask | flip_if(is_output, element.used) << 8});
        next += element_words * 4;
    }
    return chunk.finish();
}

} // namespace

Signature read_inputs(std::span<const Chunk> chunks) {
    return read_signature(find_chunk(chunks, {"ISGN", "ISG1"}), false);
}

Signature read_outputs(std::span<const Chunk> chunks) {
    return read_signature(find_chunk(chunks, {"OSGN", "OSG5", "OSG1"}), true);
}

Chunk write_inputs(Signature inputs) {
    return {tag("ISGN"), write_signature(std::move(inputs), false, false)};
}

Chunk write_outputs(Signature outputs, bool with_streams) {
    return {tag(with_streams ? "OSG5" : "OSGN"), write_signature(std::move(outputs), true, with_streams)};
}

std::uint32_t register_count(const Signature& signature) {
    std::uint32_t count = 0;
    for (const Element& element : signature) {
        count = element.number == no_register ? count : std::max(count, element.number + 1);
    }
    return count;
}

} // namespace southpaw::dxbc
