#pragma once

#include <span>
#include <string>

namespace southpaw::bench {

struct Bar {
    std::string scene;
    std::string engine;
    double ms = 0;
    double cpu_ms = 0;
};

/// An SVG picture with a group of bars for each run of one scene, each group to its own scale.
std::string draw_chart(std::span<const Bar> bars, std::string_view adapter);

} // namespace southpaw::bench
