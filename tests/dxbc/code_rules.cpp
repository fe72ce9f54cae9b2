#include "blob.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace southpaw::test::dxbc {

namespace {

constexpr Word raw = 11;
constexpr Word structured = 12;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

/// A register by its type and number. A vertex's index is no part of that.
using Name = std::pair<std::string, Word>;

Name register_name(const Operand& operand) {
    const bool is_one = operand.indices.empty() || operand.type == "icb";
    return {operand.type, is_one ? 0 : operand.type == "v" ? operand.indices.back() : operand.indices[0]};
}

struct Declared {
    Word mask = 0;
    Word length = 0; ///< Of an array, a constant buffer or a primitive.
    Word controls = 0;
    Word dimension = 0;
    Word stride = 0;
    Word return_types = 0x6666;
};

class CodeRules {
public:
    explicit CodeRules(const Blob& blob) : blob_(blob) {}

    void check() {
        const auto body = std::ranges::find_if_not(blob_.statements, &Statement::is_declaration);
        std::for_each(blob_.statements.begin(), body,
                      [&](const Statement& statement) { declare(statement); });
        check_stage();
        for (const Statement& statement : std::span(body, blob_.statements.end())) {
            try {
                check_instruction(statement);
            } catch (const std::runtime_error& error) {
                throw std::runtime_error(statement.name + ": " + error.what());
            }
        }
        need(open_.empty() && body != blob_.statements.end() && blob_.statements.back().name == "ret",
             "the code ends with ret");
        for (const auto& [name, declared] : declared_) {
            need(name.first[0] != 'o' || written_[name] == declared.mask, "each declared output is written");
        }
    }

private:
    void declare(const Statement& statement) {
        const Words& words = statement.words;
        if (!statement.operands.empty()) {
            declare(statement, statement.operands[0]);
        } else if (statement.name == "dcl_indexabletemp") {
            need(declared_.emplace(Name("x", words[0]), Declared{(1U << words[2]) - 1, words[1]}).second &&
                     words[1] > 0 && words[2] <= 4,
                 "an array is declared once, with a size");
            registers_ += words[1];
        } else {
            need(once_.emplace(statement.name, &statement).second, statement.name + " comes once");
        }
        if (statement.name == "dcl_temps") {
            registers_ += words[0];
        } else if (statement.name == "dcl_data") {
            need(statement.controls == 3 && words.size() % 4 == 0 && words.size() <= 4096 * 4,
                 "the table has whole registers, up to 4096");
            declared_[{"icb", 0}] = {0xF, static_cast<Word>(words.size() / 4), 1};
        }
        need(registers_ <= 4096, "there are at most 4096 temporaries");
    }

    void declare(const Statement& statement, const Operand& operand) {
        const Name name = register_name(operand);
        const std::string& type = name.first;
        const bool is_varying = type[0] == 'v' || type[0] == 'o';
        need(is_varying || !declared_.contains(name), type + " is declared once");
        Declared& made = declared_[name];
        made.mask |= is_varying ? operand.mask() : 0xF;
        made.length = operand.indices.size() < 2 ? 0 : operand.indices[type == "v" ? 0 : 1];
        made.controls = statement.controls;
        const std::map<std::string, Word> slots{
            {"cb", 14}, {"s", 16}, {"t", 128}, {"u", blob_.model < 50 ? 1 : 8}, {"m", 1}};
        need(!slots.contains(type) || name.second < slots.at(type), type + " is within its slots");
        need(type != "cb" || (made.length >= 1 && made.length <= 4096),
             "a constant buffer has up to 4096 registers");
        need(!(type == "g" || type.starts_with("vThread")) || blob_.program == compute,
             type + " is in a compute shader");
        need(!(type.starts_with("oD") || type == "oMask" || type == "vCoverage") || blob_.program == pixel,
             type + " is in a pixel shader");
        need(!is_among(type, {"vPrim", "vGSInstanceID", "m"}) || blob_.program == geometry,
             type + " is in a geometry shader");
        if (statement.name.ends_with("_raw")) {
            made.dimension = raw;
        } else if (statement.name.ends_with("_structured")) {
            made.dimension = structured;
            made.stride = statement.words[0];
            need(made.stride % 4 == 0 && made.stride > 0 && (made.stride <= 2048 || type == "g"),
                 "a structure has up to 2048 bytes");
        } else if (type == "t" || type == "u") {
            made.dimension = statement.controls & 0x1F;
            made.return_types = statement.words[0];
            const bool has_samples = made.dimension == 4 || made.dimension == 9;
            need(made.dimension >= 1 && made.dimension <= (blob_.model == 40 ? 9 : 10),
                 "the dimension is in the shader's model");
            need(!has_samples || blob_.model > 40 || made.controls >> 5 != 0, "model 4.0 states its samples");
        }
        if (type == "g") {
            shared_bytes_ += statement.words[0] * (made.dimension == raw ? 1 : statement.words[1]);
        }
        if (type == "u" && blob_.program != compute) {
            need(blob_.model == 50, "only model 5 writes resources while it draws");
            need(blob_.program == pixel || has_feature(4),
                 "writing resources before the pixel stage is asked for");
            need(blob_.program != pixel || std::ranges::none_of(blob_.outputs,
                                                                [&](const Parameter& output) {
                                                                    return output.number >= name.second &&
                                                                           output.number < 8;
                                                                }),
                 "u slots follow the targets");
        }
        if (made.dimension >= raw && blob_.model < 50 && blob_.program != compute) {
            need(has_feature(2) && once_.contains("dcl_globalflags") &&
                     (once_["dcl_globalflags"]->controls & 8) != 0,
                 "buffers in model 4 are asked for");
        }
    }

    bool has_feature(Word bit) const {
        return blob_.chunks.contains("SFI0") && (blob_.chunks.at("SFI0")[0] & bit) != 0;
    }

    void check_stage() {
        for (const char* name : {"dcl_inputprimitive", "dcl_outputtopology", "dcl_maxout"}) {
            need(once_.contains(name) == (blob_.program == geometry),
                 std::string(name) + " goes with a geometry shader");
        }
        need(once_.contains("dcl_thread_group") == (blob_.program == compute),
             "a thread group goes with a compute shader");
        if (blob_.program == compute) {
            const Words& size = once_["dcl_thread_group"]->words;
            const Word threads = size[0] * size[1] * size[2];
            need(threads >= 1 && threads <= (blob_.model < 50 ? 768 : 1024) && size[2] <= 64,
                 "the thread group is within its limits");
            need(shared_bytes_ <= (blob_.model < 50 ? 16384 : 32768), "shared memory is within its limit");
        } else if (blob_.program == geometry) {
            const std::map<Word, Word> vertices{{1, 1}, {2, 2}, {3, 3}, {6, 4}, {7, 6}};
            const auto primitive = vertices.find(once_["dcl_inputprimitive"]->controls);
            need(primitive != vertices.end() && once_["dcl_outputtopology"]->controls % 2 == 1,
                 "the primitives are known");
            Word numbers = 0;
            for (const auto& [name, declared] : declared_) {
                need(name.first != "v" || declared.length == primitive->second,
                     "inputs have the primitive's vertices");
                numbers += name.first == "o" ? std::popcount(declared.mask) : 0;
            }
            need(numbers * once_["dcl_maxout"]->words[0] <= 1024,
                 "a geometry shader writes at most 1024 numbers");
        }
    }

    void check_instruction(const Statement& statement) {
        const std::string& name = statement.name;
        need(!statement.is_declaration(), "declarations come first");
        const bool needs_pixels =
            name.starts_with("deriv") || is_among(name, {"discard", "lod", "sample", "sample_b", "sample_c"});
        need(!needs_pixels || blob_.program == pixel, "it is in a pixel shader");
        need(!(name.starts_with("emit") || name.starts_with("cut")) || blob_.program == geometry,
             "it is in a geometry shader");
        need(name != "sync" || (blob_.program == compute ? statement.controls >= 2 : statement.controls == 8),
             "it has a fence of its stage");
        const bool gives_floats = statement.form.find_first_of("f234") != std::string::npos &&
                                  !is_among(name, {"eq", "ne", "lt", "ge", "ftoi", "ftou", "f32tof16"});
        need((statement.controls & 4) == 0 || gives_floats || name == "sync", "only floats saturate");
        need(blob_.model == 50 || !is_among(name, {"ishl", "ishr", "ushr"}) ||
                 statement.operands[2].is_scalar(),
             "model 4 shifts by one count");
        check_flow(name);

        const std::size_t place = statement.form.find_first_of("tu");
        const Declared resource =
            place != std::string::npos ? check_resource(statement, statement.operands[place]) : Declared();
        need(place != std::string::npos || statement.extensions.empty(),
             "only the use of a resource extends an opcode");
        Word lanes = 0;
        for (std::size_t i = 0; i < statement.form.size(); ++i) {
            lanes |= std::string_view("dnu").find(statement.form[i]) != std::string_view::npos &&
                             statement.operands[i].type != "null"
                         ? statement.operands[i].mask()
                         : 0;
        }
        // Sources first, since a result may be one of them.
        for (std::size_t i = statement.form.size(); i-- > 0;) {
            check_operand(statement, i, lanes, resource);
        }
    }

    void check_flow(const std::string& name) {
        if (is_among(name, {"if", "loop", "switch"})) {
            open_.push_back(name);
            need(open_.size() <= 64, "flow nests at most 64 deep");
        } else if (name == "else") {
            need(!open_.empty() && open_.back() == "if", "it is within an if");
            open_.back() = name;
        } else if (name.starts_with("end")) {
            need(!open_.empty() && (open_.back() == "else" ? "if" : open_.back()) == name.substr(3),
                 "it ends what is open");
            open_.pop_back();
        } else if (name.starts_with("break") || name.starts_with("continue")) {
            need(std::ranges::count(open_, "loop") + std::ranges::count(open_, "switch") > 0,
                 "it is within a loop");
        }
    }

    const Declared& declaration_of(const Operand& operand) {
        const auto found = declared_.find(register_name(operand));
        need(found != declared_.end(), operand.type + " is declared");
        return found->second;
    }

    Declared check_resource(const Statement& statement, const Operand& operand) {
        const std::string& name = statement.name;
        const Declared resource = declaration_of(operand);
        const bool is_atomic = name.find("atomic") != std::string::npos;
        const bool filters = statement.form.find('S') != std::string::npos;
        // A letter for each dimension.
        const std::string_view dimensions = name.ends_with("_raw")                                    ? "k"
                                            : name.ends_with("_structured") || statement.form == "du" ? "l"
                                            : name.ends_with("_typed")                ? "abcegh"
                                            : is_atomic                               ? "abceghkl"
                                            : name == "ld"                            ? "abcegh"
                                            : name == "ld_ms" || name == "sampleinfo" ? "di"
                                            : name == "bufinfo"                       ? "akl"
                                            : name == "resinfo"                       ? "bcdefghij"
                                            : name.starts_with("gather4_po")          ? "ch"
                                            : name.starts_with("gather")              ? "cfhj"
                                            : name.starts_with("sample_c")
                                                ? (blob_.model == 40 ? "bcf" : "bcfghj")
                                                : "bcefghj";
        need(resource.dimension != 0 &&
                 dimensions.find(static_cast<char>('a' + resource.dimension - 1)) != std::string_view::npos,
             "it takes a resource of this dimension");
        const bool is_written = is_atomic || name.starts_with("store") || name == "ld_uav_typed";
        need(is_written ? operand.type != "t"
                        : operand.type == "t" || !(filters || name == "ld" || name == "ld_ms"),
             "it takes this class of slot");
        need(!name.starts_with("sample") || !filters || (resource.return_types & 0xF) % 5 < 3,
             "only floats are filtered");
        need(!is_atomic || resource.dimension >= raw || resource.return_types == 0x3333 ||
                 resource.return_types == 0x4444,
             "atomics take integers");
        if (name.starts_with("store")) {
            need(operand.has_mask() && (name.ends_with("typed") ? operand.mask() == 0xF
                                                                : std::has_single_bit(operand.mask() + 1)),
                 "it stores from x on");
        }
        if (name.ends_with("_structured") && statement.operands[2].type == "l") {
            Word last = 0;
            for (Word lane = 0; lane < 4; ++lane) {
                last = (statement.operands[0].mask() >> lane & 1) != 0 ? std::max(last, operand.source(lane))
                                                                       : last;
            }
            need(statement.operands[2].literal[0] + last * 4 < resource.stride,
                 "it stays within the structure");
        }
        for (const Word extension : statement.extensions) {
            const Word kind = extension & 0x3F;
            const Word content = extension >> 6;
            need(kind == 1
                     ? resource.dimension != 6 && resource.dimension != 10 && (content & ~0x7FF8U) == 0
                     : blob_.model == 50 && content == (kind == 2 ? resource.dimension | resource.stride << 5
                                                                  : resource.return_types),
                 "its extensions fit the resource");
        }
        return resource;
    }

    void check_operand(const Statement& statement, std::size_t index, Word lanes, const Declared& resource) {
        const Operand& operand = statement.operands[index];
        const char letter = statement.form[index];
        const bool takes_floats = std::string_view("f234").find(letter) != std::string_view::npos;
        need(operand.modifiers <= (takes_floats    ? 3
                                   : letter == 'i' ? 1
                                                   : 0) &&
                 (operand.modifiers == 0 || operand.type != "l"),
             "its operand may have these modifiers");
        if (letter == 'd' || letter == 'n') {
            if (letter == 'd' || operand.type != "null") {
                check_write(operand);
            }
        } else if (letter == 'S') {
            const bool compares = statement.name.find("_c") != std::string::npos;
            need(operand.type == "s" && declaration_of(operand).controls == (compares ? 1 : 0),
                 "its sampler has the right mode");
            need(operand.is_scalar() == statement.name.starts_with("gather") &&
                     (blob_.model == 50 || operand.source(0) == 0),
                 "only a gather chooses a channel");
        } else if (letter == 'm') {
            need(operand.type == "m" && declaration_of(operand).mask != 0, "it names a stream");
        } else if (letter == 'a') {
            constexpr std::array<Word, 13> coordinates{0, 1, 1, 3, 3, 7, 7, 3, 7, 7, 15, 1, 3};
            constexpr std::array<Word, 13> gradients{0, 0, 1, 3, 0, 7, 7, 1, 3, 0, 7, 0, 0};
            const bool has_level = statement.name == "ld" && resource.dimension != 1;
            check_read(operand,
                       (index > 3 || statement.name == "lod" ? gradients : coordinates)[resource.dimension] |
                           (has_level ? 8 : 0));
        } else if (letter != 't' && letter != 'u') {
            need(letter != 's' || operand.is_scalar(), "its operand is one component");
            check_read(operand, letter == 's' ? 1 : letter < 'A' ? (1U << (letter - '0')) - 1 : lanes);
        }
    }

    /// Gives the components that are declared.
    Word check_register(const Operand& operand) {
        for (const Operand& index : operand.relative) {
            need(index.type == "r" && index.is_scalar() && index.modifiers == 0,
                 "an index is one component of a temporary");
            check_read(index, 1);
        }
        if (operand.type == "r") {
            need(operand.relative.empty() && once_.contains("dcl_temps") &&
                     operand.indices[0] < once_["dcl_temps"]->words[0],
                 "r is declared");
            return 0xF;
        }
        const Declared& declared = declaration_of(operand);
        need(declared.length == 0 ||
                 operand.indices[operand.type == "v" ? 0 : operand.indices.size() - 1] < declared.length,
             "an index of " + operand.type + " is within its declaration");
        need(operand.relative.empty() ||
                 (operand.type == "cb" ? declared.controls == 1 : declared.length != 0),
             operand.type + " may be indexed");
        return declared.mask;
    }

    void check_read(const Operand& operand, Word lanes) {
        if (operand.type == "l") {
            need(!operand.literal.empty(), "a literal has a value");
            return;
        }
        need((operand.type[0] == 'v' || is_among(operand.type, {"r", "x", "cb", "icb"})) &&
                 !operand.has_mask(),
             operand.type + " is read as a source");
        Word read = 0;
        for (Word lane = 0; lane < 4; ++lane) {
            read |= (lanes >> lane & 1) << operand.source(lane);
        }
        need((read & ~check_register(operand)) == 0, "the components that it reads are declared");
        need(operand.type != "r" || (read & ~written_[register_name(operand)]) == 0,
             "a temporary is written before it is read");
    }

    void check_write(const Operand& operand) {
        need(operand.type[0] == 'o' || operand.type == "r" || operand.type == "x",
             operand.type + " may be written");
        need(operand.indices.empty() ? operand.components() == 1 : operand.has_mask() && operand.mask() != 0,
             "a result has a mask");
        need((operand.mask() & ~check_register(operand)) == 0, "the components that it writes are declared");
        written_[register_name(operand)] |= operand.mask();
    }

    const Blob& blob_;
    std::map<Name, Declared> declared_;
    std::map<std::string, const Statement*> once_;
    std::map<Name, Word> written_;
    std::vector<std::string> open_;
    Word registers_ = 0;
    Word shared_bytes_ = 0;
};

} // namespace

void check_code(const Blob& blob) {
    CodeRules(blob).check();
}

} // namespace southpaw::test::dxbc
