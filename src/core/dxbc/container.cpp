#include "core/dxbc/container.hpp"

#include "core/align.hpp"

#include <southpaw/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace southpaw::dxbc {

namespace {

// The header, in words: the tag, the checksum, and then these.
constexpr std::size_t version_word = 5;
constexpr std::size_t size_word = 6;
constexpr std::size_t count_word = 7;
constexpr std::size_t header_words = 8;

constexpr std::size_t block_words = 16;
using Digest = std::array<std::uint32_t, 4>;

/// One round of MD5.
void digest_block(Digest& digest, WordSpan block) {
    static const std::array<std::uint32_t, 64> sines = [] {
        std::array<std::uint32_t, 64> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i] = static_cast<std::uint32_t>(std::abs(std::sin(static_cast<double>(i + 1))) * 0x1p32);
        }
        return table;
    }();
    constexpr std::array shifts{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    auto [a, b, c, d] = digest;
    for (std::size_t i = 0; i < sines.size(); ++i) {
        const std::array mixed{(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        const std::array place{i, 5 * i + 1, 3 * i + 5, 7 * i};
        const std::uint32_t sum = a + mixed[i / 16] + sines[i] + block[place[i / 16] % block_words];
        a = d;
        d = c;
        c = b;
        b += std::rotl(sum, shifts[i / 16 * 4 + i % 4]);
    }
    digest = {digest[0] + a, digest[1] + b, digest[2] + c, digest[3] + d};
}

/// MD5, but for the last block, which has the length at both its ends.
Digest checksum(WordSpan container) {
    WordSpan rest = container.subspan(version_word);
    const auto bits = static_cast<std::uint32_t>(rest.size() * 32);
    Digest digest{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    for (; rest.size() >= block_words; rest = rest.subspan(block_words)) {
        digest_block(digest, rest.first(block_words));
    }
    Words tail(rest.begin(), rest.end());
    tail.push_back(0x80);
    if (tail.size() > block_words - 2) {
        tail.resize(block_words);
        digest_block(digest, tail);
        tail.clear();
    }
    tail.insert(tail.begin(), bits);
    tail.resize(block_words);
    tail.back() = bits >> 2 | 1;
    digest_block(digest, tail);
    return digest;
}

} // namespace

void require(bool holds, std::string_view what) {
    if (!holds) {
        throw Error(fmt::format("the DXBC is damaged: {}", what));
    }
}

std::vector<Chunk> read_container(WordSpan container) {
    require(container.size() >= header_words && container[0] == tag("DXBC"), "it does not start with 'DXBC'");
    require(container[size_word] == container.size_bytes(), "its length is wrong");
    require(container[count_word] <= container.size() - header_words, "it has too many chunks");
    std::vector<Chunk> chunks;
    std::size_t end = header_words + container[count_word];
    for (const std::uint32_t offset : container.subspan(header_words, container[count_word])) {
        const std::size_t start = offset / 4 + 2;
        require(offset % 4 == 0 && start >= end + 2 && start <= container.size(), "a chunk is out of place");
        end = start + container[start - 1] / 4;
        require(end <= container.size(), "a chunk is cut short");
        const WordSpan content = container.subspan(start, end - start);
        chunks.push_back({container[start - 2], {content.begin(), content.end()}});
    }
    require(std::ranges::equal(checksum(container), container.subspan(1, 4)), "its checksum is wrong");
    return chunks;
}

Words write_container(std::span<const Chunk> chunks) {
    Words words(header_words + chunks.size());
    const auto bytes = [](const Words& list) { return static_cast<std::uint32_t>(list.size() * 4); };
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        words[header_words + i] = bytes(words);
        words.insert(words.end(), {chunks[i].tag, bytes(chunks[i].words)});
        words.insert(words.end(), chunks[i].words.begin(), chunks[i].words.end());
    }
    words[0] = tag("DXBC");
    words[version_word] = 1;
    words[size_word] = bytes(words);
    words[count_word] = static_cast<std::uint32_t>(chunks.size());
    std::ranges::copy(checksum(words), words.begin() + 1);
    return words;
}

const Chunk& find_chunk(std::span<const Chunk> chunks, std::initializer_list<std::string_view> tags) {
    const auto found = std::ranges::find_first_of(chunks, tags, {}, &Chunk::tag, tag);
    require(found != chunks.end(), fmt::format("it has no {} chunk", *tags.begin()));
    return *found;
}

std::uint32_t ChunkWriter::add(WordSpan record) {
    constexpr char padding = '\xAB';
    const auto offset = static_cast<std::uint32_t>(align_up(bytes_.size(), 4));
    bytes_.resize(offset + record.size_bytes(), padding);
    fill(offset, record);
    return offset;
}

std::uint32_t ChunkWriter::name(std::string_view text) {
    const auto [entry, is_new] =
        names_.try_emplace(std::string(text), static_cast<std::uint32_t>(bytes_.size()));
    if (is_new) {
        bytes_.append(text).push_back('\0');
    }
    return entry->second;
}

void ChunkWriter::fill(std::uint32_t offset, WordSpan record) {
    std::copy_n(reinterpret_cast<const char*>(record.data()), record.size_bytes(), bytes_.begin() + offset);
}

Words ChunkWriter::finish() {
    Words words(add({}) / 4);
    std::memcpy(words.data(), bytes_.data(), bytes_.size());
    return words;
}

std::string_view name_at(WordSpan chunk, std::uint32_t offset) {
    constexpr std::size_t longest_name = 4096; // Many records may share one.
    const std::string_view bytes(reinterpret_cast<const char*>(chunk.data()), chunk.size_bytes());
    const std::size_t end = bytes.find('\0', offset);
    require(end != std::string_view::npos, "a name is out of place");
    require(end - offset <= longest_name, "a name is longer than the limit of 4096 bytes");
    return bytes.substr(offset, end - offset);
}

} // namespace southpaw::dxbc
