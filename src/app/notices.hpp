#pragma once

#include <southpaw/app/resources.hpp>
#include <southpaw/core/log.hpp>

#include <span>
#include <vector>

namespace southpaw::app {

/// Messages over the picture, because the user of a game does not see its standard error.
class Notices {
public:
    explicit Notices(Log log) : log_(std::move(log)) {}

    void add(std::string_view message);
    /// It goes to the log too.
    void warn(std::string_view message);

    bool empty() const { return notices_.empty(); }
    /// Within a frame of ImGui. The errors are shown in this frame alone.
    void show(float delta, std::span<const ReloadError> errors);

private:
    struct Notice {
        std::string text;
        float seconds_left = 0;
    };

    Log log_;
    std::vector<Notice> notices_;
};

} // namespace southpaw::app
