#pragma once

#include <southpaw/gpu/texture.hpp>

#include <filesystem>
#include <optional>

namespace southpaw::app {

/// What SOUTHPAW_CAPTURE and SOUTHPAW_FRAMES ask for.
struct Capture {
    std::filesystem::path file;
    std::uint64_t frames = 1;

    static std::optional<Capture> from_environment();

    /// As a window would show it: without alpha.
    void save(const Texture& picture) const;
};

} // namespace southpaw::app
