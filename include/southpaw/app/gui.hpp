#pragma once

#include <southpaw/app/input.hpp>
#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/render_target.hpp>

namespace southpaw {

class Window;

/// A context of Dear ImGui, fed from input events and drawn by a device. It reads and writes no file. An App
/// has one if AppDesc::gui is set. For ImGui's own functions, include <southpaw/app/imgui.hpp>.
class Gui {
public:
    /// Makes its context the current one. The window, if any, gives the clipboard, and must outlive it.
    explicit Gui(Device& device, Window* window = nullptr);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// For a program that has several.
    void make_current() const;

    /// Makes it current and starts a frame, in which positions are window units. Fonts that were added since
    /// the last frame are built, at the density that `scale` says.
    void begin_frame(Size pixels, float scale, float delta, std::span<const InputEvent> events);
    /// Asked of each of those events in turn: whether it is a press that was meant for a panel, and is to be
    /// kept from the rest of the program.
    bool takes(const InputEvent& event);

    /// For ImGui::Image, in this frame. Throws UsageError unless the texture is flat.
    void* texture_id(const Texture& texture);

    /// Ends the frame, and draws it over what the target holds. Throws UsageError if none has begun, or if a
    /// Begin or a Push was left open.
    void draw(const RenderTarget& target);

private:
    struct Impl;

    std::unique_ptr<Impl> impl_;
};

} // namespace southpaw
