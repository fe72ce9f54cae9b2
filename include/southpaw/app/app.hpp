#pragma once

#include <southpaw/app/frame.hpp>
#include <southpaw/app/window.hpp>
#include <southpaw/render/texture_file.hpp>

namespace southpaw {

struct AppDesc {
    std::string title = "Southpaw";
    Size size{1280, 720};
    int samples = 1; ///< A count that the adapter lacks falls to the next lower one.
    bool vsync = true;
    bool resizable = true;
    /// No window, and a clock that steps by 1/60 s. Frames go on until quit() is called.
    bool headless = false;
    DeviceDesc device;
};

/// A window, a device and a loop of frames. It belongs to the main thread.
///
/// If SOUTHPAW_CAPTURE names a PNG file, the program runs headless for SOUTHPAW_FRAMES frames, one by
/// default, and the last is saved there.
class App {
public:
    /// Throws DeviceError if there is no usable adapter, or no display for the window.
    explicit App(const AppDesc& desc = {});
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    /// Reads a Texture, Model, Font or Effect, or any type with a `static T load(Device&, const path&, ...)`.
    /// The path may use backslashes and any letter case. Throws FileError.
    template <class T, class... Options>
    T load(const std::filesystem::path& file, const Options&... options) {
        if constexpr (std::is_same_v<T, Texture>) {
            return load_texture(device_, locate(file), options...);
        } else {
            return T::load(device_, locate(file), options...);
        }
    }

    /// Shows the frame before, and starts the next. Null once the program should end.
    Frame* next_frame();
    /// The present frame is the last.
    void quit() { quitting_ = true; }

    Device& device() { return device_; }
    /// Null when headless.
    Window* window() { return window_ ? &*window_ : nullptr; }

private:
    struct Capture {
        std::filesystem::path file;
        std::uint64_t frames = 1;
    };

    static std::optional<Capture> capture_from_environment();
    static std::optional<Window> open_window(const AppDesc& desc, bool headless);
    static std::filesystem::path locate(const std::filesystem::path& file);
    void end_frame();

    AppDesc desc_;
    std::optional<Capture> capture_;
    std::optional<Window> window_;
    Device device_;
    std::optional<SwapChain> swap_chain_;
    Frame frame_;
    bool in_frame_ = false;
    bool quitting_ = false;
};

} // namespace southpaw
