#include "assets/font/system_faces.hpp"

#include <southpaw/assets/system_font.hpp>
#include <southpaw/core/error.hpp>

namespace southpaw {

std::optional<std::filesystem::path> find_system_font(std::string_view family) {
    constexpr int regular = 400;
    try {
        return assets::SystemFaces(family, regular, false).face(0).file;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace southpaw
