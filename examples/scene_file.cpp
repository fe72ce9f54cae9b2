// All of the picture is described by garden.toml. Edit that while this runs, and save it.
#include <southpaw/southpaw.hpp>

namespace sp = southpaw;

int main() {
    sp::App app({.title = "Scene file", .size = {480, 360}, .samples = 4});
    const auto garden = app.load<sp::SceneFile>("garden.toml");

    while (auto frame = app.next_frame()) {
        garden->draw(frame->target(), frame->time());
    }
}
