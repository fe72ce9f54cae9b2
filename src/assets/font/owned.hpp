#pragma once

#include <memory>

namespace southpaw::assets {

template <auto destroy>
struct DestroyWith {
    void operator()(auto* object) const { destroy(object); }
};

/// An object of a C library, and the function that frees it.
template <class Object, auto destroy>
using Owned = std::unique_ptr<Object, DestroyWith<destroy>>;

} // namespace southpaw::assets
