#include "support/gpu_test.hpp"

#include <southpaw/app/window.hpp>

#include <windows.h>

#include <bit>
#include <chrono>

namespace southpaw::test {
namespace {

class Win32Window : public testing::Test {
protected:
    /// Handles events until the condition holds, or for ten seconds.
    bool eventually(const std::function<bool()>& condition) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
        for (window.poll(); !condition(); window.poll()) {
            if (std::chrono::steady_clock::now() > deadline) {
                return false;
            }
            Window::wait(0.02);
        }
        return true;
    }

    /// Of the window's content, as the desktop shows it.
    COLORREF shown_at(POINT point) const {
        ClientToScreen(handle, &point);
        HDC screen = GetDC(nullptr);
        const COLORREF color = GetPixel(screen, point.x, point.y);
        ReleaseDC(nullptr, screen);
        return color;
    }

    Window window{{.title = "Été 日本語", .size = {200, 100}, .scale = 1}};
    HWND handle = std::bit_cast<HWND>(window.native().window);
};

TEST_F(Win32Window, ShowsAPictureUprightAtEachSize) {
    Device device(strict_device());
    SwapChain chain(device, window.native());
    const Texture picture(device,
                          paint({64, 64}, [](int x, int y) { return four_colors().at(x / 32, y / 32); }));
    for (const Size size : {Size{200, 100}, Size{320, 240}}) {
        window.set_windowed_size(size);
        EXPECT_TRUE(eventually([&] {
            chain.present(picture);
            return window.pixel_size() == size && shown_at({4, 4}) == RGB(255, 0, 0) &&
                   shown_at({4, size.height - 4}) == RGB(0, 0, 255) &&
                   shown_at({size.width - 4, size.height - 4}) == RGB(255, 255, 255);
        })) << size.width;
    }
}

TEST_F(Win32Window, HasAUnicodeTitleAndCanBeAskedToClose) {
    std::wstring title(32, L'\0');
    title.resize(GetWindowTextW(handle, title.data(), 32));
    EXPECT_EQ(title, L"Été 日本語");
    PostMessageW(handle, WM_CLOSE, 0, 0);
    EXPECT_TRUE(eventually([&] { return window.close_requested(); }));
}

TEST_F(Win32Window, BorderlessFillsTheMonitorButLetsOtherWindowsCoverIt) {
    window.place({.mode = WindowMode::borderless});
    EXPECT_TRUE(eventually([&] { return window.pixel_size() == list_monitors().at(0).current.size; }));
    EXPECT_EQ(GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_TOPMOST, 0);
    window.place({});
    EXPECT_TRUE(eventually([&] { return window.pixel_size() == Size{200, 100}; }));
}

} // namespace
} // namespace southpaw::test
