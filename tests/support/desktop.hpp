#pragma once

#include "support/pictures.hpp"

#include <future>
#include <memory>
#include <string>
#include <vector>

namespace southpaw::test {

/// A display of this process's own, Xvfb with the window manager Openbox, as another program sees it. The
/// first Desktop starts it and points DISPLAY at it, so it must come before any window. It ends with the
/// process.
class Desktop {
public:
    using Id = std::uintptr_t;

    /// The monitor also has 800x600 at 60 and 75 Hz.
    static constexpr Size screen{1400, 900};

    Desktop();
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    /// Nothing unless the window is wholly on show.
    std::optional<Image> screenshot(Id window) const;
    /// As the close button does.
    void ask_to_close(Id window) const;
    /// The size of the monitor's present mode.
    Size mode() const;
    /// For programs that start from now on.
    void set_dpi(int dpi) const;

    /// These are answered as the other side handles its events.
    std::future<void> copy(const std::string& text) const;
    std::future<std::string> paste() const;
    std::future<void> drop(Id window, const std::string& uri_list) const;

    static std::string xdotool(std::vector<std::string> arguments);
    /// Waits for it to appear.
    static Id window_called(const std::string& title);

private:
    struct Connection;

    std::unique_ptr<Connection> connection_;
};

/// The display works at its own pace, so tests ask until it has caught up.
bool eventually(const std::function<bool()>& condition);

} // namespace southpaw::test
