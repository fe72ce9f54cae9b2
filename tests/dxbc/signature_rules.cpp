#include "blob.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace southpaw::test::dxbc {

namespace {

constexpr Word unnumbered = ~0U;
constexpr Word float_components = 3;

enum System : std::uint8_t {
    plain,
    position,
    clip,
    cull,
    layer,
    viewport,
    vertex_id,
    primitive_id,
    instance_id,
    front_face,
    sample_index
};

bool is_clip_or_cull(const Parameter& parameter) {
    return parameter.system == clip || parameter.system == cull;
}

/// What the name must mean in this place.
Word system_of(const std::string& name, Word program, bool is_output) {
    const bool is_vertex_input = program == vertex && !is_output;
    const bool is_pixel_input = program == pixel && !is_output;
    const bool is_rasterised = is_pixel_input || (program == geometry && is_output);
    const std::map<std::string, std::pair<System, bool>> names{
        {"SV_POSITION", {position, !is_vertex_input}},
        {"SV_CLIPDISTANCE", {clip, !is_vertex_input}},
        {"SV_CULLDISTANCE", {cull, !is_vertex_input}},
        {"SV_RENDERTARGETARRAYINDEX", {layer, is_rasterised}},
        {"SV_VIEWPORTARRAYINDEX", {viewport, is_rasterised}},
        {"SV_VERTEXID", {vertex_id, is_vertex_input}},
        {"SV_INSTANCEID", {instance_id, is_vertex_input}},
        {"SV_PRIMITIVEID", {primitive_id, program != vertex}},
        {"SV_ISFRONTFACE", {front_face, is_pixel_input}},
        {"SV_SAMPLEINDEX", {sample_index, is_pixel_input}}};
    const auto found = names.find(name);
    return found != names.end() && found->second.second ? found->second.first : plain;
}

/// The register type that an element without a number has.
std::string own_register(const std::string& name) {
    const std::map<std::string, std::string> names{{"SV_DEPTH", "oDepth"},
                                                   {"SV_DEPTHGREATEREQUAL", "oDepthGE"},
                                                   {"SV_DEPTHLESSEQUAL", "oDepthLE"},
                                                   {"SV_COVERAGE", "oMask"},
                                                   {"SV_PRIMITIVEID", "vPrim"}};
    need(names.contains(name), name + " has a register");
    return names.at(name);
}

Word register_limit(const Blob& blob, bool is_output) {
    if (blob.program == pixel || blob.program == compute) {
        return blob.program == compute ? 0 : is_output ? 8 : 32;
    }
    return blob.model > 40 || (blob.program == geometry && is_output) ? 32 : 16;
}

void check_element(const Blob& blob, const Parameter& element, bool is_output) {
    const std::string name = element.semantic();
    need(element.mask != 0 && std::has_single_bit((element.mask >> std::countr_zero(element.mask)) + 1),
         name + " has neighbouring components");
    need(element.type >= 1 && element.type <= float_components, name + " has a type");
    need(element.system == system_of(element.name, blob.program, is_output),
         name + " has the system value of its name");
    need(element.system != position || element.mask == 0xF, "a position has four components");
    need(element.system == plain || (element.type == float_components) == (element.system < layer),
         name + " has its system value's type");
    need(element.system < layer || std::has_single_bit(element.mask), name + " is a scalar");
    need(is_output ? (element.access | element.mask) == 0xF : (element.access & ~element.mask) == 0,
         name + " uses only its own components");
    if (element.number == unnumbered) {
        need((own_register(element.name)[0] == 'o') == is_output, name + " is on the right side");
        return;
    }
    need(element.number < register_limit(blob, is_output), name + " is within the stage's registers");
    if (blob.program == pixel && is_output) {
        need(element.name == "SV_TARGET" && element.number == element.index && (element.mask & 1) != 0,
             name + " is a target in its own register");
    }
}

void check_packing(const Blob& blob, const std::vector<Parameter>& elements, bool is_output) {
    std::set<std::string> names;
    std::set<Word> distance_registers;
    const Parameter* before = nullptr;
    for (const Parameter& element : elements) {
        const std::string name = element.semantic();
        check_element(blob, element, is_output);
        need(names.insert(name).second, name + " comes once");
        if (element.number == unnumbered) {
            continue;
        }
        if (is_clip_or_cull(element)) {
            distance_registers.insert(element.number);
        }
        need(before == nullptr || before->number <= element.number, name + " is in the order of registers");
        if (before != nullptr && before->number == element.number) {
            need(is_output || blob.program != vertex, "each input of a vertex shader has its own register");
            need(std::bit_width(before->mask) <= static_cast<Word>(std::countr_zero(element.mask)),
                 name + " follows its neighbour");
            need(before->system == plain || element.system != plain,
                 "system values are to the right of others");
            need(is_clip_or_cull(*before) == is_clip_or_cull(element),
                 "distances share a register only with distances");
        }
        before = &element;
    }
    need(distance_registers.size() <= 2, "distances take two registers at most");
}

void check_interpolation(const Statement& declaration, const Parameter& element,
                         std::map<Word, Word>& modes) {
    const Word mode = declaration.controls;
    need(mode >= 1 && mode <= 7 && modes.try_emplace(element.number, mode).first->second == mode,
         "a register is interpolated in one way");
    need(element.type == float_components || mode == 1, "integers are not interpolated");
    need(element.system != position || mode == 4 || mode == 5 || mode == 7, "a position has no perspective");
}

void check_declarations(const Blob& blob, const std::vector<Parameter>& elements, bool is_output) {
    const std::string family = is_output ? "dcl_output" : "dcl_input";
    std::map<const Parameter*, Word> declared;
    std::map<Word, Word> modes;
    for (const Statement& statement : blob.statements) {
        if (!statement.name.starts_with(family) || statement.operands.empty()) {
            continue;
        }
        const Operand& operand = statement.operands[0];
        const auto element = std::ranges::find_if(elements, [&](const Parameter& other) {
            return other.number == unnumbered
                       ? own_register(other.name) == operand.type
                       : !operand.indices.empty() && other.number == operand.indices.back() &&
                             (operand.mask() & ~other.mask) == 0;
        });
        if (element == elements.end()) {
            need(!is_output && operand.indices.empty() && operand.type != "vPrim",
                 "what is declared is in the signature");
            continue;
        }
        need(declared.emplace(&*element, operand.mask()).second, element->semantic() + " is declared once");
        if (element->number == unnumbered) {
            continue;
        }
        const bool is_interpolated = blob.program == pixel && !is_output;
        need(operand.has_mask() && operand.type == (is_output ? "o" : "v") &&
                 statement.name == family + (is_interpolated ? "_ps" : "") +
                                       (element->system == plain      ? ""
                                        : element->system < vertex_id ? "_siv"
                                                                      : "_sgv") &&
                 (element->system == plain || statement.words[0] == element->system),
             element->semantic() + " is declared as what it is");
        if (is_interpolated) {
            check_interpolation(statement, *element, modes);
            need(statement.controls < 6 || blob.model > 40, "shading each sample is in the shader's model");
        }
    }
    for (const Parameter& element : elements) {
        const Word used = is_output ? ~element.access & 0xF : element.access;
        need((used & ~declared[&element]) == 0 && (used == declared[&element] || blob.program == geometry),
             element.semantic() + " is declared as the signature says that it is used");
    }
}

} // namespace

void check_signatures(const Blob& blob) {
    for (const bool is_output : {false, true}) {
        check_packing(blob, is_output ? blob.outputs : blob.inputs, is_output);
        check_declarations(blob, is_output ? blob.outputs : blob.inputs, is_output);
    }
}

std::string linkage_faults(Span writer, Span reader) {
    const Blob first(writer);
    for (const Parameter& input : Blob(reader).inputs) {
        const auto output = std::ranges::find(first.outputs, input.semantic(), &Parameter::semantic);
        if (input.number == unnumbered) {
            continue;
        }
        if (output == first.outputs.end()) {
            const auto overlaps = [&](const Parameter& other) {
                return other.number == input.number && (other.mask & input.mask) != 0;
            };
            if (input.system < layer || std::ranges::any_of(first.outputs, overlaps)) {
                return input.semantic() + " is not written";
            }
        } else if (output->number != input.number || (input.mask & ~output->mask) != 0 ||
                   (input.access & output->access) != 0 || output->system != input.system ||
                   output->type != input.type) {
            return input.semantic() + " is written in another place or way than it is read";
        }
    }
    return {};
}

} // namespace southpaw::test::dxbc
