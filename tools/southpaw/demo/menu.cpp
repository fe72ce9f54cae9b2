#include "menu.hpp"

namespace southpaw::demo {

namespace {

RectF row(std::size_t index) {
    return {48, 440 + 52 * static_cast<float>(index), 270, 46};
}

} // namespace

void Menu::update(const Frame& frame) {
    const auto pressed = [&](Key key, GamepadButton button) {
        return frame.keys().pressed(key) || frame.gamepad().pressed(button);
    };
    if (pressed(Key::down, GamepadButton::down)) {
        chosen = (chosen + 1) % choices.size();
    }
    if (pressed(Key::up, GamepadButton::up)) {
        chosen = (chosen + choices.size() - 1) % choices.size();
    }
    bool confirmed = pressed(Key::enter, GamepadButton::a);
    const Mouse& mouse = frame.mouse();
    const bool clicked = mouse.pressed(MouseButton::left);
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if ((clicked || mouse.motion != Vec2(0)) && row(i).contains(mouse.position / Page::scale(frame))) {
            chosen = i;
            confirmed = confirmed || clicked;
        }
    }
    if (confirmed) {
        choices[chosen].act();
    }
}

void Menu::draw(Frame& frame, const Lettering& lettering) const {
    const Page page(frame);
    Canvas& canvas = page.canvas;
    canvas.text(lettering.title, heading, {44, 30}, {.color = Lettering::plain});
    canvas.text(lettering.small, caption, {52, 146}, {.color = Lettering::plain});
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const RectF area = row(i);
        canvas.rectangle(
            area, {.color = i == chosen ? Lettering::bright : Lettering::panel, .radius = area.height / 2});
        canvas.text(
            lettering.large, choices[i].label, {area.x + 24, area.center().y},
            {.color = i == chosen ? Lettering::panel.with_alpha(1) : Lettering::plain, .anchor = {0, 0.5F}});
    }
    canvas.text(lettering.small, "WASD walks, Space jumps, a click shoots, P pauses, Esc quits",
                {52, page.size.y - 16}, {.color = Lettering::plain.with_alpha(0.8F), .anchor = {0, 1}});
}

} // namespace southpaw::demo
