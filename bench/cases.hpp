#pragma once

#include "engine.hpp"

#include <functional>

namespace southpaw::bench {

/// An engine that is ready to be started on a scene, which it keeps alive.
struct Entrant {
    std::string name;
    std::function<std::unique_ptr<Engine>()> start;
};

struct Case {
    std::string name;
    std::string group; ///< "main", "wide" or "files".
    int count = 1;     ///< Of objects, at full scale.
    /// Makes the scene. Southpaw comes first.
    std::function<std::vector<Entrant>(int count)> enter;
};

std::vector<Case> all_cases();
/// Loading one of the user's files.
Case file_case(const std::filesystem::path& file);

} // namespace southpaw::bench
