#include "blob.hpp"

#include <algorithm>
#include <cstring>

namespace southpaw::test::dxbc {

namespace {

/// Checks RDEF against the declarations, and the layouts in it against the rules of packing.
class DefinitionRules {
public:
    explicit DefinitionRules(const Blob& blob) : blob_(blob), chunk_(blob.chunks.at("RDEF")) {}

    void check() {
        const Span header = record_at(chunk_, 0, 7);
        const std::map<Word, Word> stages{
            {pixel, 0xFFFF}, {vertex, 0xFFFE}, {geometry, 0x4753}, {compute, 0x4353}};
        need(header[4] >> 16 == stages.at(blob_.program) && (header[4] >> 8 & 0xFF) == blob_.model / 10,
             "RDEF has the code's profile");
        need(!text_at(chunk_, header[6]).empty(), "RDEF names its maker");
        need(blob_.model < 50 || std::memcmp(record_at(chunk_, 28, 8).data(), "RD11", 4) == 0,
             "RDEF of model 5 has its second header");
        for (Word i = 0; i < header[0]; ++i) {
            check_buffer(record_at(chunk_, header[1] + i * 24, 6));
        }
        const auto is_slot = [](const Statement& statement) {
            const std::string type =
                statement.is_declaration() && !statement.operands.empty() ? statement.operands[0].type : "";
            return type == "cb" || type == "s" || type == "t" || type == "u";
        };
        std::vector<Statement> slots;
        std::ranges::copy_if(blob_.statements, std::back_inserter(slots), is_slot);
        for (Word i = 0; i < header[2]; ++i) {
            check_binding(record_at(chunk_, header[3] + i * 32, 8), slots);
        }
        need(slots.empty(), "each declared slot is in RDEF");
    }

private:
    void check_binding(Span binding, std::vector<Statement>& slots) {
        constexpr std::array kinds{"dcl_constantbuffer", "dcl_resource",       "dcl_resource",
                                   "dcl_sampler",        "dcl_uav_typed",      "dcl_resource_structured",
                                   "dcl_uav_structured", "dcl_resource_raw",   "dcl_uav_raw",
                                   "dcl_uav_structured", "dcl_uav_structured", "dcl_uav_structured"};
        constexpr std::array<Word, 11> dimensions{0, 1, 2, 7, 3, 8, 4, 9, 5, 6, 10};
        const std::string name = text_at(chunk_, binding[0]);
        need(binding[1] < kinds.size() && binding[3] < dimensions.size(), name + " is of a known kind");
        const auto found = std::ranges::find_if(slots, [&](const Statement& slot) {
            return slot.name == kinds[binding[1]] && slot.operands[0].indices[0] == binding[5];
        });
        need(found != slots.end(), name + " is declared");
        if (found->name == "dcl_constantbuffer") {
            need(sizes_.contains(name) && found->operands[0].indices[1] * 16 <= sizes_[name],
                 name + " has all that the code reads");
        } else if (found->name == "dcl_sampler") {
            need((binding[7] >> 1 & 1) == found->controls, name + " has its declared mode");
        } else if (found->name.ends_with("structured")) {
            need(binding[4] == found->words[0] && (blob_.model < 50 || sizes_[name] == binding[4]),
                 name + " has its declared stride");
        } else if (!found->name.ends_with("raw")) {
            need(dimensions[binding[3]] == (found->controls & 0x1F) && binding[2] * 0x1111 == found->words[0],
                 name + " has its declared type");
        }
        slots.erase(found);
    }

    void check_buffer(Span buffer) {
        const std::string name = text_at(chunk_, buffer[0]);
        const bool has_registers = buffer[5] == 0;
        const Word stride = blob_.model < 50 ? 6 : 10;
        need(!has_registers || (buffer[3] % 16 == 0 && buffer[3] <= 65536), name + " has whole registers");
        sizes_[name] = std::max(sizes_[name], buffer[3]);
        for (Word i = 0; i < buffer[1]; ++i) {
            const Span variable = record_at(chunk_, buffer[2] + i * stride * 4, stride);
            const std::string member = text_at(chunk_, variable[0]);
            need(variable[1] + variable[2] <= buffer[3], member + " is within its buffer");
            need(size_of(variable[4], variable[1], has_registers) == variable[2],
                 member + " has its type's size");
            record_at(chunk_, variable[5], variable[5] != 0 ? variable[2] / 4 : 0);
        }
    }

    Word size_of(Word type_offset, Word start, bool has_registers) {
        const Span type = record_at(chunk_, type_offset, blob_.model < 50 ? 4 : 9);
        const Word type_class = type[0] & 0xFFFF;
        const Word elements = type[2] & 0xFFFF;
        const auto padded = [&](Word bytes) { return has_registers ? (bytes + 15) / 16 * 16 : bytes; };
        const Word lines = type_class == 3 ? type[1] >> 16 : type[1] & 0xFFFF;
        const Word line = 4 * (type_class == 3 ? type[1] & 0xFFFF : type[1] >> 16);
        Word size = type_class == 5 ? 0 : padded(line) * (lines - 1) + line;
        for (Word i = 0; i < type[2] >> 16; ++i) {
            const Span member = record_at(chunk_, type[3] + i * 12, 3);
            need(member[2] >= size, text_at(chunk_, member[0]) + " follows the member before it");
            size = member[2] + size_of(member[1], start + member[2], has_registers);
        }
        need(!has_registers || start % 16 == 0 ||
                 (type_class != 5 && elements == 0 && start % 16 + size <= 16),
             "nothing straddles a register");
        return elements == 0 ? size : padded(size) * (elements - 1) + size;
    }

    const Blob& blob_;
    Span chunk_;
    std::map<std::string, Word> sizes_;
};

} // namespace

void check_definitions(const Blob& blob) {
    if (blob.chunks.contains("RDEF")) {
        DefinitionRules(blob).check();
    }
    if (blob.chunks.contains("STAT")) {
        const Span counts = blob.chunks.at("STAT");
        const auto temporaries = std::ranges::find(blob.statements, "dcl_temps", &Statement::name);
        need(counts.size() == (blob.model < 50 ? 29 : 37), "STAT has its model's size");
        need(counts[0] == blob.statements.size() -
                              std::ranges::count_if(blob.statements, &Statement::is_declaration) &&
                 counts[1] == (temporaries != blob.statements.end() ? temporaries->words[0] : 0),
             "STAT counts the instructions and temporaries");
    }
}

} // namespace southpaw::test::dxbc
