// Bitmap and outline fonts: wrapping, alignment, four scripts, and a caret under the mouse.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Text", .size = {480, 360}});
    auto title = app.load<sp::Font>("stroke.fnt");
    auto body = sp::Font::system(app.device(), "sans-serif", 18);
    const sp::Text paragraph(body,
                             "A kept text is laid out once. It wraps by Unicode’s rules, mixes directions "
                             "(שלום 123 עולם), and knows which character is under the mouse.",
                             {.width = 440, .align = sp::TextAlign::center});
    const sp::Vec2 corner(20, 80);

    while (auto frame = app.next_frame()) {
        frame->clear(sp::Color::hex(0x00204d));
        sp::Canvas& canvas = frame->canvas();
        canvas.text(title, "Text", {240, 36}, {.color = sp::Color::hex(0xffc040), .anchor = {0.5F, 0.5F}});

        canvas.rectangle({corner.x, corner.y, 440, paragraph.size().y}, {.color = sp::Color::hex(0x10407d)});
        canvas.text(paragraph, corner);
        const sp::Vec2 caret =
            corner + paragraph.caret(paragraph.offset_at(frame->mouse().position - corner));
        canvas.rectangle({caret.x, caret.y, 1, static_cast<float>(body.line_height())});

        canvas.text(body, "Arabic\tمرحبا بالعالم\nHindi\tनमस्ते दुनिया\nJapanese\tこんにちは世界", {20, 175},
                    {.scale = 1.5F, .layout = {.line_spacing = 1.25F, .tab_size = 18}});
        canvas.text("The default font needs no file.", {20, 325});
    }
}
