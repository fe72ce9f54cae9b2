#pragma once

#include "assets/font/system_faces.hpp"

#include <gtest/gtest.h>

namespace southpaw::test {

/// Empty if the family is not installed.
inline std::filesystem::path installed_font(std::string_view family) {
    const assets::SystemFaces faces(family, 400, false);
    return faces.has_family() ? faces.face(0).file : std::filesystem::path();
}

} // namespace southpaw::test

/// Declares the path `file`, or skips the test.
#define NEED_FONT(file, family)                                                                              \
    const std::filesystem::path file = southpaw::test::installed_font(family);                               \
    if ((file).empty())                                                                                      \
    GTEST_SKIP() << "the font " << (family) << " is not installed"
