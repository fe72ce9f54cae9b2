#include "commands.hpp"
#include "demo/demo.hpp"
#include "window_setup.hpp"

namespace southpaw::tool {

int run_demo(const PictureArguments& arguments) {
    AppDesc desc = app_desc(arguments);
    // Saved settings would take the place of what the call asks for.
    if (!arguments.size && arguments.adapter.empty()) {
        desc.settings_name = "southpaw-demo";
    }
    App app(desc);
    demo::Demo demo(app, static_cast<float>(arguments.time));
    while (Frame* frame = app.next_frame()) {
        obey_window_keys(frame->keys(), app);
        demo.run(*frame);
    }
    return 0;
}

} // namespace southpaw::tool
