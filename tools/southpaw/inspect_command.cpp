#include "commands.hpp"
#include "file_kind.hpp"
#include "json.hpp"

#include <southpaw/assets/font_file.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/assets/model_file.hpp>
#include <southpaw/core/encoding.hpp>
#include <southpaw/hlsl/effect_file.hpp>
#include <southpaw/hlsl/numbers.hpp>

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace southpaw::tool {

namespace {

/// In the fewest digits that give the same float, so that 0.1 does not become 0.10000000149011612.
Json describe(double number) {
    if (number == std::floor(number) && std::abs(number) <= UINT32_MAX) {
        return static_cast<std::int64_t>(number);
    }
    const std::string digits = fmt::format("{}", static_cast<float>(number));
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

Json describe(const std::vector<double>& numbers) {
    Json list = Json::array();
    for (const double number : numbers) {
        list.push_back(describe(number));
    }
    return list.size() == 1 ? list[0] : list;
}

Json describe(const std::vector<hlsl::Annotation>& annotations) {
    Json json = Json::object();
    for (const hlsl::Annotation& annotation : annotations) {
        json[annotation.name] =
            annotation.numbers.empty() ? Json(annotation.text) : describe(annotation.numbers);
    }
    return json;
}

Json describe(const std::string& name, const hlsl::ParameterType& type, const std::string& semantic) {
    Json json{{"name", name}, {"type", type.name}, {"elements", type.elements}, {"semantic", semantic}};
    for (const hlsl::Member& member : type.members) {
        Json& entry = json["members"].emplace_back(describe(member.name, member.type, member.semantic));
        entry["offset"] = member.offset;
    }
    return json;
}

Json describe(const hlsl::Parameter& parameter, const hlsl::EffectData& effect) {
    Json json = describe(parameter.name, parameter.type, parameter.semantic);
    json["shared"] = parameter.shared;
    if (parameter.buffer) {
        const hlsl::ConstantBuffer& buffer = effect.buffers[*parameter.buffer];
        json["buffer"] = buffer.name;
        json["offset"] = parameter.offset;
        json["default"] = describe(
            hlsl::read_numbers(buffer.defaults, parameter.type, parameter.type.elements, parameter.offset));
    } else if (parameter.type.type_class == hlsl::TypeClass::string) {
        json["default"] = parameter.text;
    }
    json["annotations"] = describe(parameter.annotations);
    return json;
}

Json describe(const hlsl::Technique& technique) {
    Json passes = Json::array();
    for (const hlsl::Pass& pass : technique.passes) {
        passes.push_back({{"name", pass.name}, {"annotations", describe(pass.annotations)}});
    }
    return {{"name", technique.name},
            {"usable", technique.refusal.empty()},
            {"refusal", technique.refusal},
            {"annotations", describe(technique.annotations)},
            {"passes", passes}};
}

Json describe(const hlsl::EffectData& effect) {
    Json facts{{"techniques", Json::array()}, {"parameters", Json::array()}};
    for (const hlsl::Technique& technique : effect.techniques) {
        facts["techniques"].push_back(describe(technique));
    }
    for (const hlsl::Parameter& parameter : effect.parameters) {
        facts["parameters"].push_back(describe(parameter, effect));
    }
    return facts;
}

Json describe(const ImageDesc& image) {
    constexpr std::array kinds{"flat", "cube", "volume"};
    constexpr std::array alpha_modes{"straight", "premultiplied", "opaque"};
    return {{"width", image.size.width},
            {"height", image.size.height},
            {"depth", image.depth},
            {"layers", image.layers},
            {"mips", image.mips},
            {"format", format_info(image.format).name},
            {"kind", kinds.at(static_cast<std::size_t>(image.kind))},
            {"alpha", alpha_modes.at(static_cast<std::size_t>(image.alpha))}};
}

Json describe(const FontDescriptor& descriptor) {
    const FontData& font = descriptor.font;
    return {{"face", font.face},
            {"size", font.size},
            {"line_height", font.line_height},
            {"base", descriptor.states_base ? Json(font.base) : Json()},
            {"pages", descriptor.page_files.size()},
            {"glyphs", font.glyphs.size() + (font.replacement ? 1 : 0)},
            {"kerning_pairs", font.kerning.size()}};
}

Json describe(const ModelData& model) {
    const ModelCounts counts = counts_of(model);
    return {{"meshes", counts.meshes},
            {"triangles", counts.triangles},
            {"materials", counts.materials},
            {"bones", counts.bones},
            {"animations", counts.animations}};
}

} // namespace

int run(const InspectCommand& command) {
    const std::filesystem::path file = to_path(command.file);
    const FileKind kind = file_kind(file);
    if (kind != FileKind::effect && !command.preprocessor.empty()) {
        throw WrongCall("-D or -I is only for an effect");
    }
    switch (kind) {
    case FileKind::effect:
        print_json(describe(hlsl::load_effect(file, command.preprocessor.options())));
        break;
    case FileKind::image: print_json(describe(load_image(file).desc())); break;
    case FileKind::font: print_json(describe(decode_font_descriptor(read_as_utf8(file), file))); break;
    case FileKind::scene:
        throw FileError(file, "is a scene; inspect takes an image, a BMFont font, a model or an effect");
    case FileKind::model: print_json(describe(load_model_data(file))); break;
    }
    return 0;
}

} // namespace southpaw::tool
