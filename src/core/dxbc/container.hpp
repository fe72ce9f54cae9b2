#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <vector>

// Direct3D 11's shader files, which the compiler writes and the Direct3D back end links. Whatever reads one
// throws Error if it is damaged.
namespace southpaw::dxbc {

using Words = std::vector<std::uint32_t>;
using WordSpan = std::span<const std::uint32_t>;

constexpr std::uint32_t tag(std::string_view letters) {
    return letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24;
}

struct Chunk {
    std::uint32_t tag = 0;
    Words words;
};

/// Checks the sizes and the checksum.
std::vector<Chunk> read_container(WordSpan container);
Words write_container(std::span<const Chunk> chunks);

/// The first chunk that has one of the tags.
const Chunk& find_chunk(std::span<const Chunk> chunks, std::initializer_list<std::string_view> tags);

/// Throws an Error that says what is wrong, unless it holds.
void require(bool holds, std::string_view what);

/// The content of a chunk whose records refer to names, and to each other, by offsets in bytes.
class ChunkWriter {
public:
    /// These give the offset of what they add.
    std::uint32_t add(WordSpan record);
    std::uint32_t reserve(std::size_t words) { return add(Words(words)); }
    /// Each name is stored once.
    std::uint32_t name(std::string_view text);

    void fill(std::uint32_t offset, WordSpan record);
    Words finish();

private:
    std::string bytes_;
    std::map<std::string, std::uint32_t, std::less<>> names_;
};

/// The name at an offset in bytes.
std::string_view name_at(WordSpan chunk, std::uint32_t offset);

} // namespace southpaw::dxbc
