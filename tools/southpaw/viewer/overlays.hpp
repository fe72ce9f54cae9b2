#pragma once

#include "viewer/side_panel.hpp"

// What stands over and under the picture. `area` is the picture's, in window units.
namespace southpaw::tool {

/// Along the top of the picture, if there are any.
void show_errors(App& app, Document& document, const RectF& area);

/// The clock and the statistics, or for an image its zoom and the texel under the pointer.
class StatusBar {
public:
    static constexpr float height = 34;

    void show(const Frame& frame, const Document& document, ViewOptions& options, const RectF& area);
    /// Shows a word for a moment.
    void flash(std::string news) {
        news_ = std::move(news);
        news_seconds_ = 2;
    }

private:
    /// Means over half a second, so that they can be read.
    void measure(const Frame& frame, const FrameStats& picture);

    FrameStats sums_;
    int frames_ = 0;
    std::string figures_;
    std::string news_;
    float news_seconds_ = 0;
};

} // namespace southpaw::tool
