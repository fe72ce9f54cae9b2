#pragma once

#include "hlsl/ir/program.hpp"
#include "hlsl/syntax/tree.hpp"

namespace southpaw::hlsl {

// How the parameters and result of an entry point divide into registers, and what their semantics mean.

struct Semantic {
    std::string name; ///< In capitals; empty if there is none.
    std::string_view spelling;
    int index = 0;
    bool centroid = false;

    explicit Semantic(std::string_view written);
};

/// One register's worth of a parameter or result.
struct Port {
    Semantic semantic;
    const Variable* variable = nullptr;
    Modifiers modifiers;
    Base base = Base::floating;
    int first = 0; ///< Its scalars within the whole value.
    int step = 1;
    int count = 1;
    bool starts_register = false;
};

/// `type` is the variable's, or that of one vertex of it. Its scalars count from `first`.
std::vector<Port> ports_of(const Variable& variable, const Type& type, Diagnostics& diagnostics,
                           int first = 0);

/// Reports a semantic that the stage cannot have on that side. Throws Unsupported.
ir::Varying varying_of(const Port& source, ir::Profile profile, bool is_output, Diagnostics& diagnostics);

/// The index of the one that means the same, or the list's size.
std::size_t find_varying(const std::vector<ir::Varying>& list, const ir::Varying& wanted);

} // namespace southpaw::hlsl
