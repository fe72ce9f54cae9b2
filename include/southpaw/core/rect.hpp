#pragma once

namespace southpaw {

/// A size in whole pixels.
struct Size {
    int width = 0;
    int height = 0;

    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
    bool operator==(const Size&) const = default;
};

/// A rectangle in whole pixels, from the top left.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    constexpr bool empty() const { return width <= 0 || height <= 0; }
    bool operator==(const Rect&) const = default;
};

} // namespace southpaw
