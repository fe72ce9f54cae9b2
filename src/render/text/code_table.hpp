#pragma once

#include <cstdint>
#include <vector>

namespace southpaw::render {

/// A number for each character, at first 0. Scripts lie in blocks, so it keeps only the blocks in use.
class CodeTable {
public:
    static constexpr char32_t last_code = 0x10FFFF;

    std::uint32_t operator[](char32_t code) const {
        const std::size_t block = code / block_size;
        return block < starts_.size() ? numbers_[starts_[block] + code % block_size] : 0;
    }

    /// `code` is at most `last_code`.
    void set(char32_t code, std::uint32_t number) {
        const std::size_t block = code / block_size;
        if (block >= starts_.size()) {
            starts_.resize(block + 1);
        }
        if (starts_[block] == 0) {
            starts_[block] = static_cast<std::uint32_t>(numbers_.size());
            numbers_.resize(numbers_.size() + block_size);
        }
        numbers_[starts_[block] + code % block_size] = number;
    }

private:
    static constexpr std::size_t block_size = 256;

    std::vector<std::uint32_t> starts_;
    /// The first block stands for all that are not in use.
    std::vector<std::uint32_t> numbers_ = std::vector<std::uint32_t>(block_size);
};

} // namespace southpaw::render
