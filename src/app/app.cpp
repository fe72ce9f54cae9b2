#include "app/capture.hpp"
#include "app/resources/program_folder.hpp"
#include "app/settings/settings_flow.hpp"
#include "app/units.hpp"
#include "core/at_scope_exit.hpp"

#include <southpaw/app/app.hpp>

#include <utility>

namespace southpaw {

namespace {

using HeadlessFrames = std::chrono::duration<std::uint64_t, std::ratio<1, 60>>;

AppDesc made_headless(AppDesc desc, bool headless) {
    desc.headless |= headless;
    return desc;
}

} // namespace

struct App::Impl {
    explicit Impl(const AppDesc& given) : desc(made_headless(given, capture.has_value())) {
        resources.set_watching(!desc.headless);
        if (const std::optional<std::filesystem::path> folder = app::program_folder()) {
            resources.add_folder(*folder);
        }
        if (desc.gui) {
            gui.emplace(screen.device(), screen.window());
        }
    }

    /// Ends whichever frame is open, and begins `next`. False once the program should end.
    bool advance(Frame& next);
    void end_frame();
    void gather_events(Window& window);
    bool is_idle(Window& window);
    /// Whether a load or a reload has ended since the last call, well or badly.
    bool take_resource_news();
    void begin_frame(Frame& next);
    void begin_gui(const Frame& next);

    std::optional<app::Capture> capture = app::Capture::from_environment();
    AppDesc desc;
    FrameLimiter limiter{desc.max_fps};
    app::Notices notices{desc.device.log};
    app::SettingsStore store{desc, notices};
    app::Screen screen{desc, store.load(desc), notices};
    app::SettingsFlow flow{desc, screen, store};
    Resources resources{screen.device()};
    std::optional<Gui> gui; ///< Unless the program asks for it, it comes with the first dialog or notice.
    Frame frame{screen.device(), {desc.fixed_step, desc.longest_step, !capture}};

    Frame* open_frame = nullptr;
    HeadlessFrames frames_begun{};
    TimePoint::duration slept{};
    bool quitting = false;
    std::vector<InputEvent> events;
    std::vector<InputEvent> injected;
    Cursor cursor = Cursor::normal;
    Cursor window_cursor = Cursor::normal;
    std::string headless_clipboard;
    std::pair<std::uint64_t, int> loads_seen; ///< Reloads, and background loads.
    std::vector<ReloadError> reload_errors;
};

bool App::Impl::advance(Frame& next) {
    end_frame();
    flow.settle();
    events.clear();
    if (Window* window = screen.window(); window != nullptr && !quitting) {
        limiter.wait();
        if (const Cursor wanted = flow.is_open() ? Cursor::normal : cursor; wanted != window_cursor) {
            window->set_cursor(window_cursor = wanted);
        }
        gather_events(*window);
    }
    if (quitting) {
        return false;
    }
    if (capture) { // Or the picture would depend on the machine's speed.
        resources.finish_loading();
    }
    if (&next == &frame) { // Only the program's own frames show what it still uses.
        resources.update();
    }
    take_resource_news();
    events.insert(events.end(), injected.begin(), injected.end());
    injected.clear();
    begin_frame(next);
    return true;
}

void App::Impl::gather_events(Window& window) {
    while (true) {
        const std::span<const InputEvent> polled = window.poll();
        events.assign(polled.begin(), polled.end());
        quitting = window.close_requested();
        if (quitting || !is_idle(window)) {
            return;
        }
        const TimePoint start = std::chrono::steady_clock::now();
        Window::wait(0.1); // The driver shares the display's connection, and may take the news off it.
        slept += std::chrono::steady_clock::now() - start;
    }
}

bool App::Impl::is_idle(Window& window) {
    // An event gets its frame, so that a game that loses the focus can pause before it sleeps.
    if (!events.empty() || !injected.empty()) {
        return false;
    }
    if (window.is_minimized()) {
        return true;
    }
    if (!desc.sleep_without_focus || window.has_focus() || window.take_damage()) {
        return false;
    }
    resources.poll(); // The focus may well be with the editor that saves them.
    return !take_resource_news();
}

bool App::Impl::take_resource_news() {
    const std::pair loads(resources.reloads(), resources.progress().done);
    std::vector<ReloadError> errors = resources.errors();
    const bool is_news = loads != loads_seen || errors != reload_errors;
    loads_seen = loads;
    reload_errors = std::move(errors);
    return is_news;
}

void App::Impl::begin_frame(Frame& next) {
    const TimePoint now = desc.headless ? TimePoint(std::chrono::round<TimePoint::duration>(frames_begun))
                                        : std::chrono::steady_clock::now();
    ++frames_begun;
    next.begin(screen.surface(), now, std::exchange(slept, {}));
    open_frame = &next;
    begin_gui(next);
    for (const InputEvent& event : events) {
        if (!gui || !gui->takes(event)) {
            next.receive(event);
        }
    }
}

void App::Impl::begin_gui(const Frame& next) {
    if (!gui && (flow.is_open() || !notices.empty() || !reload_errors.empty())) {
        gui.emplace(screen.device(), screen.window());
        if (const Mouse& mouse = frame.mouse(); mouse.inside) {
            events.emplace(events.begin(), PointerEvent{mouse.position});
        }
    }
    if (gui) {
        gui->begin_frame(next.target().size(), next.scale(), next.delta(), events);
    }
}

void App::Impl::end_frame() {
    Frame* ending = std::exchange(open_frame, nullptr);
    if (ending == nullptr) {
        return;
    }
    if (gui) {
        const auto delta = static_cast<float>(ending->stats().frame_ms / 1000);
        gui->make_current();
        flow.show(delta);
        notices.show(delta, reload_errors);
        gui->draw(ending->target());
    }
    ending->end();
    quitting |= capture && frames_begun.count() == capture->frames;
    if (capture && quitting) {
        capture->save(ending->target().texture());
    } else {
        screen.present(ending->target().texture());
    }
}

App::App(const AppDesc& desc) : impl_(std::make_unique<Impl>(desc)) {}

App::~App() {
    // A program that breaks out of its loop is captured too, but not one that an error has stopped.
    if (impl_->capture && std::uncaught_exceptions() == 0) {
        try {
            quit();
            impl_->end_frame();
        } catch (const std::exception& error) {
            device().log().error(error.what());
        }
    }
}

Resources& App::resources() {
    return impl_->resources;
}

Frame* App::next_frame() {
    return impl_->advance(impl_->frame) ? &impl_->frame : nullptr;
}

void App::run(States& states) {
    states.settle();
    for (Frame* frame = nullptr; !states.empty() && (frame = next_frame()) != nullptr;) {
        states.update(*frame);
        states.draw(*frame);
    }
    states.pop_all();
    states.settle();
}

void App::quit() {
    impl_->quitting = true;
}

void App::set_max_fps(double max_fps) {
    if (max_fps != impl_->desc.max_fps) { // A new limiter in each frame would never wait.
        impl_->limiter = FrameLimiter(max_fps);
        impl_->desc.max_fps = max_fps;
    }
}

void App::inject(InputEvent event) {
    Input().apply(event); // So that a bad one is refused here.
    impl_->injected.push_back(std::move(event));
}

void App::set_cursor(Cursor cursor) {
    impl_->cursor = cursor;
}

std::string App::clipboard() const {
    const Window* window = impl_->screen.window();
    return window != nullptr ? window->clipboard() : impl_->headless_clipboard;
}

void App::set_clipboard(const std::string& text) {
    if (window() != nullptr) {
        window()->set_clipboard(text);
    } else {
        impl_->headless_clipboard = text;
    }
}

GraphicsSettings App::settings() const {
    return impl_->flow.settings();
}

void App::apply_settings(const GraphicsSettings& settings) {
    app::check_window_size(settings.window_size);
    if (settings.samples < 1) {
        misuse("a frame cannot have {} samples; 1 is no antialiasing", settings.samples);
    }
    impl_->flow.request(settings);
}

void App::save_settings() {
    impl_->flow.save();
}

bool App::has_saved_settings() const {
    return impl_->store.has_saved();
}

void App::show_settings() {
    impl_->flow.open();
}

bool App::is_showing_settings() const {
    return impl_->flow.is_open();
}

bool App::ask_settings() {
    Impl& impl = *impl_;
    if (impl.desc.headless) {
        return true;
    }
    const TimePoint start = std::chrono::steady_clock::now();
    // A frame of its own, so that the program's keeps its number, its time and its notice to redraw.
    Frame backdrop(device());
    const AtScopeExit forget([&] { impl.open_frame = nullptr; });
    impl.end_frame();
    show_settings();
    while (is_showing_settings() && impl.advance(backdrop)) {
        impl.end_frame();
    }
    impl.flow.settle();
    impl.slept = std::chrono::steady_clock::now() - start;
    // The program has missed the releases of what was held.
    inject(FocusEvent{false});
    inject(FocusEvent{window()->has_focus()});
    return !impl.quitting && impl.flow.was_accepted();
}

void App::notify(std::string_view message) {
    impl_->notices.add(message);
}

Device& App::device() {
    return impl_->screen.device();
}

Window* App::window() {
    return impl_->screen.window();
}

Gui& App::gui() {
    if (!impl_->desc.gui) {
        misuse("this App has no Dear ImGui; make it with `.gui = true`");
    }
    return *impl_->gui;
}

} // namespace southpaw
