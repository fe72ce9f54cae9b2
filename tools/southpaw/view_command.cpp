#include "commands.hpp"
#include "viewer/viewer.hpp"
#include "window_setup.hpp"

namespace southpaw::tool {

int run(const ViewCommand& command) {
    const PictureArguments& arguments = command.picture;
    check_subject(arguments);
    if (arguments.file.empty()) {
        return run_demo(arguments);
    }
    WarningInbox inbox;
    AppDesc desc = app_desc(arguments);
    desc.samples = 1; // The picture has a target of its own.
    desc.gui = true;
    desc.device.log = inbox.log();
    auto app = open_for<App>(arguments, desc);
    Viewer viewer(app, inbox, arguments);
    while (Frame* frame = app.next_frame()) {
        viewer.run(*frame);
    }
    return 0;
}

} // namespace southpaw::tool
