#include "commands.hpp"

#include <southpaw/assets/font_bake.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/encoding.hpp>

namespace southpaw::tool {

int run(const ConvertCommand& command) {
    check_png_output(command.file, command.output);
    save_png(load_image(to_path(command.file)), to_path(command.output));
    return 0;
}

int run(const FontCommand& command) {
    refuse_overwriting(command.file, command.output);
    BakeOptions options{.size = command.size,
                        .characters = command.characters,
                        .outline = command.outline,
                        .padding = command.padding,
                        .page_side = command.page_side,
                        .face = command.face};
    if (!command.characters_file.empty()) {
        const std::filesystem::path list = to_path(command.characters_file);
        options.characters += as_text(read_as_utf8(list), list);
    }
    const FontForm form = command.form == "xml"      ? FontForm::xml
                          : command.form == "binary" ? FontForm::binary
                                                     : FontForm::text;
    save_font(bake_font(to_path(command.file), options), to_path(command.output), form);
    return 0;
}

} // namespace southpaw::tool
