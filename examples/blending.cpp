// Six ways to blend one colour over another, on vertices that are already in pixels.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

namespace {

void fill(sp::Context& context, sp::Vec2 low, sp::Vec2 high, sp::Rgba8 color) {
    const auto corner = [&](float x, float y) { return sp::VertexTransformed{{x, y, 0, 1}, color}; };
    context.set_topology(sp::Topology::triangle_fan);
    context.draw_vertices(std::array{corner(low.x, low.y), corner(high.x, low.y), corner(high.x, high.y),
                                     corner(low.x, high.y)});
}

} // namespace

int main() {
    sp::App app({.title = "Blending", .size = {480, 360}});
    auto font = sp::Font::built_in(app.device(), 24);
    sp::FixedFunction fixed(app.device());
    using Blend = sp::BlendState;
    const std::vector<std::pair<std::string, Blend>> modes{
        {"alpha", Blend::alpha()},   {"add", Blend::add()},         {"subtract", Blend::subtract()},
        {"screen", Blend::screen()}, {"lighten", Blend::lighten()}, {"darken", Blend::darken()}};

    while (auto frame = app.next_frame()) {
        sp::Context& context = frame->context();
        fixed.attach(context);
        frame->clear(sp::Color::rgb(60, 60, 60));
        context.set_state({});
        fill(context, {240, 0}, {360, 360}, {40, 120, 220});

        float top = 10;
        for (const auto& [name, blend] : modes) {
            context.set_state({.blend = blend});
            fill(context, {160, top}, {440, top + 40}, {250, 100, 20, 153});
            frame->canvas().text(font, name, {20, top + 8});
            top += 60;
        }
    }
}
