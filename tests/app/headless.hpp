#pragma once

#include "support/gpu_test.hpp"

#include <southpaw/app/app.hpp>

namespace southpaw::test {

inline AppDesc headless_app(AppDesc desc) {
    desc.headless = true;
    desc.device = strict_device();
    return desc;
}

/// The frame as it is shown, with whatever the App draws over it. This ends the program.
inline Image finish_frame(App& app, const Frame& frame) {
    const Texture picture = frame.target().texture();
    app.quit();
    app.next_frame();
    return picture.read();
}

inline void tap(App& app, Key key) {
    app.inject(KeyEvent{key});
    app.inject(KeyEvent{key, false});
}

inline void click(App& app, Vec2 position) {
    app.inject(PointerEvent{position});
    app.inject(MouseButtonEvent{MouseButton::left});
    app.inject(MouseButtonEvent{MouseButton::left, false});
}

} // namespace southpaw::test
