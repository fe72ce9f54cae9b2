#include "render/steady/heap.hpp"

#include <array>
#include <cstdlib>
#include <new>

namespace {

struct LargeBlock {
    void* start;
    std::size_t size;
};

thread_local std::size_t allocations = 0;
thread_local std::array<LargeBlock, 1024> large_blocks{};
thread_local LargeBlock* large_end = nullptr;

LargeBlock* end_of_large_blocks() {
    return large_end != nullptr ? large_end : large_blocks.data();
}

} // namespace

std::size_t southpaw::test::allocation_count() {
    return allocations;
}

std::size_t southpaw::test::large_block_bytes() {
    std::size_t total = 0;
    for (const LargeBlock* block = large_blocks.data(); block < end_of_large_blocks(); ++block) {
        total += block->size;
    }
    return total;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    void* start = std::malloc(size > 0 ? size : 1);
    if (size >= std::size_t{64} << 10) {
        large_end = end_of_large_blocks();
        large_blocks.at(large_end++ - large_blocks.data()) = {start, size};
    }
    return start;
}

void* operator new(std::size_t size) {
    void* start = operator new(size, std::nothrow);
    return start != nullptr ? start : throw std::bad_alloc();
}

void operator delete(void* start) noexcept {
    for (LargeBlock* block = large_blocks.data(); block < end_of_large_blocks(); ++block) {
        if (block->start == start) {
            *block = *--large_end;
            break;
        }
    }
    std::free(start);
}

void operator delete(void* start, std::size_t /*size*/) noexcept {
    operator delete(start);
}
