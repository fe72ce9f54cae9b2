#pragma once

#include "cases.hpp"

namespace southpaw::bench {

struct Rules {
    /// Of the counts. With none it is 1, or 0.1 for what a software adapter has to draw.
    std::vector<double> scales;
    std::vector<std::string> peers; ///< Those that may take part.
    bool quick = false;
    bool json = false;
    std::filesystem::path picture_folder;
    std::filesystem::path chart;
};

/// Measures and prints. Returns whether Southpaw did every case, and every peer that ran drew the same.
bool hold_contest(const std::vector<Case>& cases, const Rules& rules);

} // namespace southpaw::bench
