#pragma once

#include <cstddef>

// What the calling thread has done with operator new.
namespace southpaw::test {

std::size_t allocation_count();
/// Held now, in blocks of 64 KiB or more.
std::size_t large_block_bytes();

} // namespace southpaw::test
