#include "app/gui/gui_input.hpp"

#include <imgui.h>

#include <algorithm>

namespace southpaw::app {

namespace {

constexpr std::array<Key, ImGuiKey_COUNT> gui_keys{
    Key::tab,       Key::left,  Key::right,  Key::up,        Key::down, Key::page_up,
    Key::page_down, Key::home,  Key::end,    Key::insert,    Key::del,  Key::backspace,
    Key::space,     Key::enter, Key::escape, Key::pad_enter, Key::a,    Key::c,
    Key::v,         Key::x,     Key::y,      Key::z};

bool holds_either(const Keyboard& keys, Key left, Key right) {
    return keys.held(left) || keys.held(right);
}

/// Whether it changes a button that ImGui watches. Plain letters reach it as text, and it repeats keys
/// itself.
bool is_command(const InputEvent& event, const Keyboard& keys) {
    if (const auto* key = std::get_if<KeyEvent>(&event); key != nullptr && key->key <= Key::menu) {
        const bool is_watched = key->key >= Key::escape || key->key == Key::space ||
                                holds_either(keys, Key::left_control, Key::right_control);
        return is_watched && key->down != keys.held(key->key);
    }
    return std::holds_alternative<MouseButtonEvent>(event) ||
           std::holds_alternative<GamepadButtonEvent>(event);
}

} // namespace

GuiInput::GuiInput(ImGuiIO& io) : io_(io) {
    std::ranges::transform(gui_keys, io.KeyMap, [](Key key) { return static_cast<int>(key); });
    io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
}

void GuiInput::feed(std::span<const InputEvent> events) {
    waiting_.insert(waiting_.end(), events.begin(), events.end());
    fed_.begin_frame();
    // A frame takes any number of moves and letters, and ends at the first command. That may not follow
    // letters, as ImGui would carry it out before them.
    for (bool command = false; !command && !waiting_.empty(); waiting_.pop_front()) {
        command = is_command(waiting_.front(), fed_.keys);
        if (command && !fed_.text.empty()) {
            break;
        }
        fed_.apply(waiting_.front());
    }
    write_keyboard();
    write_mouse();
    write_gamepad();
}

void GuiInput::write_keyboard() {
    const Keyboard& keys = fed_.keys;
    for (std::size_t key = 0; key < Keyboard::count; ++key) {
        io_.KeysDown[key] = keys.held(static_cast<Key>(key));
    }
    io_.KeyCtrl = holds_either(keys, Key::left_control, Key::right_control);
    io_.KeyShift = holds_either(keys, Key::left_shift, Key::right_shift);
    io_.KeyAlt = holds_either(keys, Key::left_alt, Key::right_alt);
    io_.KeySuper = holds_either(keys, Key::left_super, Key::right_super);
    io_.AddInputCharactersUTF8(fed_.text.c_str());
}

void GuiInput::write_mouse() {
    const Mouse& mouse = fed_.mouse;
    io_.MousePos = mouse.inside ? ImVec2(mouse.position.x, mouse.position.y) : ImVec2(-FLT_MAX, -FLT_MAX);
    for (std::size_t button = 0; button < Mouse::count; ++button) {
        io_.MouseDown[button] = mouse.held(static_cast<MouseButton>(button));
    }
    io_.MouseWheelH = mouse.wheel.x;
    io_.MouseWheel = mouse.wheel.y;
}

void GuiInput::write_gamepad() {
    using enum GamepadButton;
    // In the order of ImGuiNavInput.
    constexpr std::array buttons{a, b, y, x, left, right, up, down};
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        const auto holds = [&](const Gamepad& gamepad) { return gamepad.held(buttons[i]); };
        io_.NavInputs[i] = std::ranges::any_of(fed_.gamepads, holds) ? 1.0F : 0.0F;
    }
}

bool GuiInput::takes(const InputEvent& event) {
    if (const auto* key = std::get_if<KeyEvent>(&event); key != nullptr && key->key <= Key::menu) {
        const bool taken = key->down && (io_.WantCaptureKeyboard || taken_keys_.held(key->key));
        taken_keys_.set(key->key, taken);
        return taken;
    }
    if (const auto* button = std::get_if<MouseButtonEvent>(&event)) {
        return button->down && io_.WantCaptureMouse;
    }
    if (const auto* button = std::get_if<GamepadButtonEvent>(&event)) {
        return button->down && io_.NavActive && (io_.ConfigFlags & ImGuiConfigFlags_NavEnableGamepad) != 0;
    }
    if (std::holds_alternative<FocusEvent>(event)) {
        taken_keys_.release_all();
    }
    return (std::holds_alternative<TextEvent>(event) && io_.WantCaptureKeyboard) ||
           (std::holds_alternative<WheelEvent>(event) && io_.WantCaptureMouse);
}

} // namespace southpaw::app
