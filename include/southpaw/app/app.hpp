#pragma once

#include <southpaw/app/gui.hpp>
#include <southpaw/app/resources.hpp>
#include <southpaw/app/settings.hpp>
#include <southpaw/app/states.hpp>

namespace southpaw {

struct AppDesc {
    std::string title = "Southpaw";
    Size size{1280, 720}; ///< In window units.
    int samples = 1;      ///< A count that the adapter lacks falls to the next lower one.
    bool vsync = true;
    int back_buffers = 2; ///< As in SwapChainDesc.
    WindowMode mode = WindowMode::windowed;
    bool resizable = true;
    /// Pixels to a window unit, in place of the desktop's, or of 1 when headless.
    std::optional<float> scale;

    std::optional<double> fixed_step; ///< This and the next are as in FrameDesc.
    double longest_step = 0.25;
    double max_fps = 0;               ///< 0 is no limit.
    bool sleep_without_focus = false; ///< A minimised program always sleeps.

    bool gui = false; ///< Dear ImGui may be called anywhere in a frame, and is drawn over it.
    /// The program's folder for settings. With a name, what the user has saved there takes the place of
    /// `size`, `samples`, `vsync` and `mode`, and the dialog saves there. A headless program neither reads
    /// nor saves.
    std::string settings_name;

    /// No window, and a clock that steps by 1/60 s. Frames go on until quit() is called.
    bool headless = false;
    DeviceDesc device;
};

/// A window, a device and a loop of frames. It belongs to the main thread. Every member works headless too.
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

    /// As in Resources: a Texture, Model, Font, Effect or Properties, or a type of the program's own. Throws
    /// FileError, or hlsl::CompileError.
    template <class T>
    Shared<T> load(const std::filesystem::path& file, const LoadOptions<T>& options = {}) {
        return resources().load<T>(file, options);
    }
    template <class T>
    [[nodiscard]] Pending<T> load_async(const std::filesystem::path& file,
                                        const LoadOptions<T>& options = {}) {
        return resources().load_async<T>(file, options);
    }
    /// They are updated before each frame, and their errors are shown over it. After the working folder, they
    /// look in the program's own. They watch their files unless the App is headless.
    Resources& resources();

    /// Shows the frame before, and starts the next. The frame is good until the next call. Null once the
    /// program should end. A program that sleeps does so here, and wakes for one frame at each event. Throws
    /// DeviceError if a lost device stays lost.
    Frame* next_frame();
    /// Updates and draws the states until there are none or the program ends, and then leaves any that
    /// remain.
    void run(States& states);
    /// The present frame is the last.
    void quit();
    /// 0 is no limit. Throws UsageError for anything else below 0.1.
    void set_max_fps(double max_fps);

    /// The event comes in the next frame, after those of the window.
    void inject(InputEvent event);
    /// While the settings dialog is open, the cursor is normal.
    void set_cursor(Cursor cursor);
    /// A headless program has one of its own.
    std::string clipboard() const;
    void set_clipboard(const std::string& text);

    /// Those in force, or about to be.
    GraphicsSettings settings() const;
    /// They hold from the next frame. What the machine cannot do falls back to what it can, with a notice.
    void apply_settings(const GraphicsSettings& settings);
    /// Saves `settings()` if there is a `settings_name`. A failure gives a notice.
    void save_settings();
    bool has_saved_settings() const;
    /// Opens the dialog over the frames that follow. What the user accepts is applied and saved.
    void show_settings();
    bool is_showing_settings() const;
    /// Shows the dialog alone until it is closed, and says whether it was accepted. The time does not count.
    /// It ends the present frame, if there is one. A headless program gets true at once.
    bool ask_settings();

    /// Shows a line over the picture for some seconds.
    void notify(std::string_view message);

    Device& device();
    /// Null when headless.
    Window* window();
    /// Throws UsageError unless AppDesc::gui was set.
    Gui& gui();

private:
    struct Impl;

    std::unique_ptr<Impl> impl_;
};

} // namespace southpaw
