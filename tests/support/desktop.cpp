#include "support/desktop.hpp"

#include "support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>
#include <thread>

// Xlib defines many short macros, so it comes last.
#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <X11/extensions/Xrandr.h>

namespace southpaw::test {

using namespace std::chrono_literals;

struct Desktop::Connection {
    Atom atom(const char* name) const { return XInternAtom(display, name, 0); }
    Window root() const { return DefaultRootWindow(display); }
    Window make_window() const { return XCreateSimpleWindow(display, root(), 0, 0, 1, 1, 0, 0, 0); }

    void send(Window window, const char* type, const std::vector<unsigned long>& data) const {
        XEvent event{
            .xclient = {.type = ClientMessage, .window = window, .message_type = atom(type), .format = 32}};
        std::ranges::copy(data, event.xclient.data.l);
        XSendEvent(display, window, 0, 0, &event);
        XSync(display, 0);
    }

    void write(Window window, Atom property, Atom type, const std::string& text) const {
        XChangeProperty(display, window, property, type, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
        XSync(display, 0);
    }

    XEvent wait_for(int type) const {
        XEvent event{};
        EXPECT_TRUE(eventually([&] { return XCheckTypedEvent(display, type, &event) != 0; }));
        return event;
    }

    Window own(const char* selection) const {
        const Window owner = make_window();
        XSetSelectionOwner(display, atom(selection), owner, CurrentTime);
        XSync(display, 0);
        return owner;
    }

    /// Answers the next request for a selection.
    void serve(const std::string& text) const {
        const XSelectionRequestEvent request = wait_for(SelectionRequest).xselectionrequest;
        write(request.requestor, request.property, request.target, text);
        XEvent answer{.xselection = {.type = SelectionNotify,
                                     .requestor = request.requestor,
                                     .selection = request.selection,
                                     .target = request.target,
                                     .property = request.property,
                                     .time = request.time}};
        XSendEvent(display, request.requestor, 0, 0, &answer);
        XSync(display, 0);
    }

    std::unique_ptr<Display, decltype(&XCloseDisplay)> owned{XOpenDisplay(nullptr), XCloseDisplay};
    Display* display = owned.get();
};

namespace {

/// Starts a program that ends when this one does, however that comes about. It is silent but for `output`.
void start_companion(std::vector<const char*> arguments, int output = -1) {
    arguments.push_back(nullptr);
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(output >= 0 ? output : nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        execvp(arguments[0], const_cast<char* const*>(arguments.data()));
        _exit(127);
    }
}

void start_server() {
    std::array<int, 2> ends{};
    std::array<char, 16> number{};
    if (pipe(ends.data()) == 0) {
        start_companion(
            {"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x900x24"},
            ends[1]);
        close(ends[1]);
    }
    // The pipe stays open, as the server writes the end of the line apart.
    if (read(ends[0], number.data(), number.size() - 1) <= 0) {
        throw std::runtime_error("Xvfb did not start");
    }
    setenv("DISPLAY", (":" + std::to_string(std::stoi(number.data()))).c_str(), 1);
    setenv("SOUTHPAW_ADAPTER", "llvmpipe", 1); // A hardware driver cannot show anything there.
}

void add_mode(Display* display, Size size, int hertz) {
    std::string name = "at " + std::to_string(hertz);
    XRRModeInfo mode{.name = name.data(), .nameLength = static_cast<unsigned>(name.size())};
    mode.width = mode.hTotal = size.width;
    mode.height = mode.vTotal = size.height;
    mode.dotClock = size.width * size.height * hertz;
    XRRScreenResources* resources = XRRGetScreenResources(display, DefaultRootWindow(display));
    XRRAddOutputMode(display, resources->outputs[0],
                     XRRCreateMode(display, DefaultRootWindow(display), &mode));
    XRRFreeScreenResources(resources);
}

/// Openbox may sleep through a request that comes as it starts, and GLFW would wait for that window for ever.
bool shows_windows(Display* display) {
    const Window probe = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const bool is_shown = eventually([&] {
        XMapWindow(display, probe);
        XWindowAttributes attributes{};
        XGetWindowAttributes(display, probe, &attributes);
        return attributes.map_state == IsViewable;
    });
    XDestroyWindow(display, probe);
    XSync(display, 0);
    return is_shown;
}

void start_window_manager(Display* display) {
    // It takes none of the user's configuration, and writes no log among their files.
    start_companion(
        {"env", "XDG_CONFIG_HOME=/dev/null", "XDG_CACHE_HOME=/dev/null", "openbox", "--sm-disable"});
    // GLFW looks for a window manager only once.
    if (!eventually([] { return run_program({{"xdotool", "get_desktop"}}).status == 0; }) ||
        !shows_windows(display)) {
        throw std::runtime_error("Openbox did not start");
    }
}

} // namespace

Desktop::Desktop() {
    static std::once_flag started;
    std::call_once(started, [] {
        start_server();
        const Connection connection;
        add_mode(connection.display, {800, 600}, 60);
        add_mode(connection.display, {800, 600}, 75);
        start_window_manager(connection.display);
    });
    connection_ = std::make_unique<Connection>();
}

Desktop::~Desktop() = default;

std::optional<Image> Desktop::screenshot(Id window) const {
    Display* display = connection_->display;
    XGrabServer(display); // So that nothing changes between the questions.
    XWindowAttributes whole{};
    XWindowAttributes part{};
    Window child = 0;
    XGetWindowAttributes(display, connection_->root(), &whole);
    XGetWindowAttributes(display, window, &part);
    XTranslateCoordinates(display, window, connection_->root(), 0, 0, &part.x, &part.y, &child);
    const bool on_show = part.map_state == IsViewable && part.x >= 0 && part.y >= 0 &&
                         part.x + part.width <= whole.width && part.y + part.height <= whole.height;
    XImage* shot =
        on_show ? XGetImage(display, window, 0, 0, part.width, part.height, AllPlanes, ZPixmap) : nullptr;
    XUngrabServer(display);
    XSync(display, 0);
    if (shot == nullptr) {
        return std::nullopt;
    }
    Image image(Size{part.width, part.height}, black);
    Rgba8* pixel = image.pixels().data();
    for (const char* bgr = shot->data; bgr != shot->data + 4 * part.width * part.height; bgr += 4) {
        *pixel++ = Rgba8(bgr[2], bgr[1], bgr[0]);
    }
    XDestroyImage(shot);
    return image;
}

void Desktop::ask_to_close(Id window) const {
    connection_->send(window, "WM_PROTOCOLS", {connection_->atom("WM_DELETE_WINDOW")});
}

Size Desktop::mode() const {
    XRRScreenResources* resources = XRRGetScreenResourcesCurrent(connection_->display, connection_->root());
    XRRCrtcInfo* monitor = XRRGetCrtcInfo(connection_->display, resources, resources->crtcs[0]);
    const Size size{static_cast<int>(monitor->width), static_cast<int>(monitor->height)};
    XRRFreeCrtcInfo(monitor);
    XRRFreeScreenResources(resources);
    return size;
}

void Desktop::set_dpi(int dpi) const {
    connection_->write(connection_->root(), XA_RESOURCE_MANAGER, XA_STRING,
                       "Xft.dpi: " + std::to_string(dpi) + "\n");
}

std::future<void> Desktop::copy(const std::string& text) const {
    connection_->own("CLIPBOARD");
    return std::async(std::launch::async, [this, text] { connection_->serve(text); });
}

std::future<std::string> Desktop::paste() const {
    return std::async(std::launch::async, [&x = *connection_] {
        const Window window = x.make_window();
        XConvertSelection(x.display, x.atom("CLIPBOARD"), x.atom("UTF8_STRING"), XA_WM_NAME, window,
                          CurrentTime);
        x.wait_for(SelectionNotify);
        XTextProperty property{};
        XGetWMName(x.display, window, &property);
        std::string text(property.value, property.value + property.nitems);
        XFree(property.value);
        return text;
    });
}

std::future<void> Desktop::drop(Id window, const std::string& uri_list) const {
    constexpr unsigned long version = 5;
    const Connection& x = *connection_;
    const Window source = x.own("XdndSelection");
    x.send(window, "XdndEnter", {source, version << 24, x.atom("text/uri-list")});
    x.send(window, "XdndDrop", {source});
    return std::async(std::launch::async, [&x, uri_list] { x.serve(uri_list); });
}

std::string Desktop::xdotool(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    return run_program({arguments}).out;
}

Desktop::Id Desktop::window_called(const std::string& title) {
    return std::stoul(xdotool({"search", "--sync", "--onlyvisible", "--name", title}));
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

} // namespace southpaw::test
