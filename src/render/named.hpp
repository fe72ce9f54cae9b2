#pragma once

#include "core/misuse.hpp"

#include <southpaw/core/log.hpp>
#include <southpaw/core/names.hpp>

#include <vector>

namespace southpaw::render {

/// Throws "<owner> has no <kind> '<name>'; did you mean ...?", with the nearest of the items' names.
template <class Items, class Projection>
[[noreturn]] void refuse_name(std::string_view owner, std::string_view kind, std::string_view name,
                              const Items& items, Projection name_of) {
    std::vector<std::string_view> known;
    known.reserve(std::size(items));
    for (const auto& item : items) {
        known.emplace_back(std::invoke(name_of, item));
    }
    misuse("{} has no {} '{}'{}", owner, kind, printable(name), suggest_names(name, known));
}

} // namespace southpaw::render
