#include "commands.hpp"
#include "file_kind.hpp"
#include "json.hpp"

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

} // namespace

int run(const InspectCommand& command) {
    const std::filesystem::path file = to_path(command.file);
    if (file_kind(file) != FileKind::effect) {
        throw FileError(file, "is not an effect; inspecting models, images and fonts is not supported");
    }
    const hlsl::EffectData effect = hlsl::load_effect(file, command.preprocessor.options());
    Json facts{{"techniques", Json::array()}, {"parameters", Json::array()}};
    for (const hlsl::Technique& technique : effect.techniques) {
        facts["techniques"].push_back(describe(technique));
    }
    for (const hlsl::Parameter& parameter : effect.parameters) {
        facts["parameters"].push_back(describe(parameter, effect));
    }
    print_json(facts);
    return 0;
}

} // namespace southpaw::tool
