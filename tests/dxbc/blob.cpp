#include "blob.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <sstream>
#include <stdexcept>

namespace southpaw::test::dxbc {

namespace {

/// By number, as `name:form`. `@n` goes on from number n, and `+n` marks what follows as new in model n.
constexpr std::string_view instruction_set = R"(
    +40 add:dff and:dbb break: breakc:s @6 case:s continue: continuec:s cut: default: deriv_rtx:df deriv_rty:df
    discard:s div:dff dp2:d22 dp3:d33 dp4:d44 else: emit: emit_then_cut: endif: endloop: endswitch: eq:dff exp:df
    frc:df ftoi:df ftou:df ge:dff iadd:dii if:s ieq:dii ige:dii ilt:dii imad:diii imax:dii imin:dii imul:nnii
    ine:dii ineg:di ishl:dbb ishr:dbb itof:di @45 ld:dat ld_ms:dats log:df loop: lt:dff mad:dfff min:dff max:dff
    dcl_data: mov:df movc:dbff mul:dff ne:dff nop: not:db or:dbb resinfo:dst ret: retc:s round_ne:df round_ni:df
    round_pi:df round_z:df rsq:df sample:datS sample_c:datSs sample_c_lz:datSs sample_l:datSs sample_d:datSaa
    sample_b:datSs sqrt:df switch:s sincos:nnf udiv:nnbb ult:dbb uge:dbb umul:nnbb umad:dbbb umax:dbb umin:dbb
    ushr:dbb utof:db xor:dbb dcl_resource:ow dcl_constantbuffer:o dcl_sampler:o @92 dcl_outputtopology:
    dcl_inputprimitive: dcl_maxout:w dcl_input:o dcl_input_sgv:ow dcl_input_siv:ow dcl_input_ps:o
    dcl_input_ps_sgv:ow dcl_input_ps_siv:ow dcl_output:o dcl_output_sgv:ow dcl_output_siv:ow dcl_temps:w
    dcl_indexabletemp:www dcl_globalflags:
    @155 dcl_thread_group:www @157 dcl_uav_raw:o dcl_uav_structured:ow @160 dcl_tgsm_structured:oww
    dcl_resource_raw:o dcl_resource_structured:ow @165 ld_raw:dst store_raw:usb ld_structured:dsst
    store_structured:ussb @190 sync:
    +41 @108 lod:datS gather4:datS @111 sampleinfo:dt
    +50 @117 emit_stream:m cut_stream:m @121 bufinfo:dt deriv_rtx_coarse:df deriv_rtx_fine:df deriv_rty_coarse:df
    deriv_rty_fine:df gather4_c:datSs gather4_po:da2tS gather4_po_c:da2tSs rcp:df f32tof16:df f16tof32:db
    @134 countbits:db firstbit_hi:db firstbit_lo:db firstbit_shi:db ubfe:dbbb ibfe:dbbb bfi:dbbbb bfrev:db
    @143 dcl_stream:o @156 dcl_uav_typed:ow @159 dcl_tgsm_raw:ow @163 ld_uav_typed:dat store_uav_typed:uab
    @169 atomic_and:uas atomic_or:uas atomic_xor:uas atomic_cmp_store:uass atomic_iadd:uas atomic_imax:uas
    atomic_imin:uas atomic_umax:uas atomic_umin:uas imm_atomic_alloc:du imm_atomic_consume:du imm_atomic_iadd:duas
    imm_atomic_and:duas imm_atomic_or:duas imm_atomic_xor:duas imm_atomic_exch:duas imm_atomic_cmp_exch:duass
    imm_atomic_imax:duas imm_atomic_imin:duas imm_atomic_umax:duas imm_atomic_umin:duas @206 dcl_gsinstances:w)";

/// The same for operands, whose form has a letter for each index.
constexpr std::string_view operand_types = R"(
    +40 r:i v:i o:i x:ii l: @6 s:i t:i cb:ii icb:i @11 vPrim: oDepth: null:
    @30 u:i g:i vThreadID: vThreadGroupID: vThreadIDInGroup: @36 vThreadIDInGroupFlattened:
    +41 @15 oMask:
    +50 m:i @35 vCoverage: @37 vGSInstanceID: oDepthGE: oDepthLE:)";

std::map<Word, Statement> table_of(std::string_view text) {
    std::map<Word, Statement> table;
    std::istringstream entries{std::string(text)};
    Word number = 0;
    Word model = 0;
    for (std::string entry; entries >> entry;) {
        if (const std::size_t colon = entry.find(':'); colon != std::string::npos) {
            table[number++] = {entry.substr(0, colon), entry.substr(colon + 1), model};
        } else {
            (entry[0] == '@' ? number : model) = static_cast<Word>(std::stoi(entry.substr(1)));
        }
    }
    return table;
}

void md5_block(Vector& state, const Word* block) {
    constexpr std::array<std::array<int, 4>, 4> shifts{
        {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}};
    Vector v = state;
    for (int step = 0; step < 64; ++step) {
        const int round = step / 16;
        const Word x = v[1];
        const Word y = v[2];
        const Word z = v[3];
        const Word mixed = round == 0   ? z ^ (x & (y ^ z))
                           : round == 1 ? y ^ (z & (x ^ y))
                           : round == 2 ? x ^ y ^ z
                                        : y ^ (x | ~z);
        const int word = round == 0 ? step : round == 1 ? step * 5 + 1 : round == 2 ? step * 3 + 5 : step * 7;
        const auto sine = static_cast<Word>(std::ldexp(std::abs(std::sin(step + 1.0)), 32));
        v = {z, x + std::rotl(v[0] + mixed + sine + block[word % 16], shifts[round][step % 4]), x, y};
    }
    std::ranges::transform(state, v, state.begin(), std::plus());
}

Vector checksum_of(Span content) {
    const auto bits = static_cast<Word>(content.size_bytes() * 8);
    const std::size_t whole = content.size() / 16 * 16;
    Words padded(content.begin(), content.end());
    padded.push_back(0x80);
    if (content.size() - whole < 14) {
        padded.insert(padded.begin() + static_cast<std::ptrdiff_t>(whole), bits);
        padded.resize(whole + 16);
    } else {
        padded.resize(whole + 32);
        padded[whole + 16] = bits;
    }
    padded.back() = bits / 4 + 1;
    Vector state{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    for (std::size_t i = 0; i < padded.size(); i += 16) {
        md5_block(state, &padded[i]);
    }
    return state;
}

std::vector<Parameter> parameters_of(Span chunk, std::size_t stride) {
    const Span header = record_at(chunk, 0, 2);
    need(header[1] == 8, "a signature's elements follow its header");
    std::vector<Parameter> list;
    for (Word i = 0; i < header[0]; ++i) {
        const Span all = record_at(chunk, static_cast<Word>(8 + i * stride * 4), stride);
        const Span record = all.last(6);
        need(stride == 6 || all[0] == 0, "there is one stream");
        need((record[5] & ~0x0F0FU) == 0, "a signature's masks have four bits");
        list.push_back({upper_case(text_at(chunk, record[0])), record[1], record[2], record[3], record[4],
                        record[5] & 0xF, record[5] >> 8});
    }
    return list;
}

class Tokens {
public:
    Tokens(Span words, const Blob& blob) : words_(words), blob_(blob) {}

    bool at_end() const { return words_.empty(); }

    Statement statement() {
        static const std::map<Word, Statement> known = table_of(instruction_set);
        Word token = next();
        const std::size_t before = words_.size() + 1;
        need(known.contains(token & 0x7FF), "the opcode is known");
        Statement made = known.at(token & 0x7FF);
        need(made.model <= blob_.model, made.name + " is in the shader's model");
        made.controls = token >> 11 & 0x1FFF;
        if (made.name == "dcl_data") {
            for (Word left = next(); left > 2; --left) {
                made.words.push_back(next());
            }
            return made;
        }
        const Word length = token >> 24 & 0x7F;
        while (token >> 31 != 0) {
            token = next();
            made.extensions.push_back(token & 0x7FFFFFFF);
        }
        for (const char letter : made.form) {
            letter == 'w' ? made.words.push_back(next()) : made.operands.push_back(operand());
        }
        need(before - words_.size() == length, made.name + " has the length that it states");
        return made;
    }

private:
    Word next() {
        const Word word = record_at(words_, 0, 1)[0];
        words_ = words_.subspan(1);
        return word;
    }

    Operand operand() {
        static const std::map<Word, Statement> known = table_of(operand_types);
        Operand made{next()};
        need(known.contains(made.token >> 12 & 0xFF), "the operand's type is known");
        const Statement& type = known.at(made.token >> 12 & 0xFF);
        need(type.model <= blob_.model, type.name + " is in the shader's model");
        made.type = type.name;
        if (made.token >> 31 != 0) {
            const Word extension = next();
            need((extension & ~0xC0U) == 1, "an operand's extension holds modifiers");
            made.modifiers = extension >> 6;
        }
        const std::size_t count = type.form.size() + (type.name == "v" && blob_.program == geometry ? 1 : 0);
        need((made.token >> 20 & 3) == count, type.name + " has its number of indices");
        need((made.token & 3) != 3 && (made.token & 0xC) != 0xC &&
                 (made.components() == 4 || (made.token & 0xFFC) == 0),
             "an operand's selection is well formed");
        for (std::size_t i = 0; i < count; ++i) {
            const Word form = made.token >> (22 + 3 * i) & 7;
            need(form == 0 || ((form == 2 || form == 3) && (i + 1 == count || type.name == "v")),
                 "an index is well formed");
            made.indices.push_back(form == 2 ? 0 : next());
            if (form != 0) {
                made.relative.push_back(operand());
            }
        }
        while (type.name == "l" && made.literal.size() < made.components()) {
            made.literal.push_back(next());
        }
        return made;
    }

    Span words_;
    const Blob& blob_;
};

} // namespace

void need(bool holds, std::string_view rule) {
    if (!holds) {
        throw std::runtime_error("it is not true that " + std::string(rule));
    }
}

Span record_at(Span chunk, Word offset, std::size_t words) {
    need(offset % 4 == 0 && offset / 4 + words <= chunk.size(), "a record is aligned, and within its chunk");
    return chunk.subspan(offset / 4, words);
}

std::string text_at(Span chunk, Word offset) {
    const char* const bytes = reinterpret_cast<const char*>(chunk.data());
    need(offset < chunk.size_bytes() &&
             std::memchr(bytes + offset, 0, chunk.size_bytes() - offset) != nullptr,
         "a name is within its chunk");
    return bytes + offset;
}

Word Operand::source(Word lane) const {
    return components() != 4 ? 0 : has_mask() ? lane : token >> (is_scalar() ? 4 : 4 + 2 * lane) & 3;
}

Blob::Blob(Span container) {
    const Span header = record_at(container, 0, 8);
    need(std::memcmp(header.data(), "DXBC", 4) == 0 && header[5] == 1 && header[6] == container.size_bytes(),
         "the header is right");
    need(std::ranges::equal(header.subspan(1, 4), checksum_of(container.subspan(5))),
         "the checksum is right");
    Word end = 32 + header[7] * 4;
    for (const Word offset : record_at(container, 32, header[7])) {
        const Span start = record_at(container, offset, 2);
        need(offset == end && start[1] % 4 == 0, "chunks follow one another");
        const std::string name(reinterpret_cast<const char*>(start.data()), 4);
        need(chunks.emplace(name, record_at(container, offset + 8, start[1] / 4)).second,
             "no chunk comes twice");
        end = offset + 8 + start[1];
    }
    need(end == header[6], "the last chunk ends the container");
    need(chunks.count("SHDR") + chunks.count("SHEX") == 1 &&
             chunks.count("OSGN") + chunks.count("OSG5") == 1 && chunks.contains("ISGN"),
         "there are code and two signatures");

    const Span code = chunks.at(chunks.contains("SHDR") ? "SHDR" : "SHEX");
    need(record_at(code, 0, 2)[1] == code.size(), "the code has the length that it states");
    program = code[0] >> 16;
    model = (code[0] >> 4 & 0xF) * 10 + (code[0] & 0xF);
    need((program <= geometry || program == compute) && (model == 40 || model == 41 || model == 50),
         "the profile is known");
    need(chunks.contains("SHEX") || (model < 50 && program != compute),
         "what Direct3D 10 cannot run is in SHEX");
    need(chunks.contains("OSG5") == (program == geometry && model == 50), "streams go with gs_5_0");
    inputs = parameters_of(chunks.at("ISGN"), 6);
    outputs =
        chunks.contains("OSG5") ? parameters_of(chunks.at("OSG5"), 7) : parameters_of(chunks.at("OSGN"), 6);
    for (Tokens tokens(code.subspan(2), *this); !tokens.at_end();) {
        statements.push_back(tokens.statement());
    }
}

std::string faults(Span container) {
    try {
        const Blob blob(container);
        check_signatures(blob);
        check_code(blob);
        check_definitions(blob);
#ifdef _WIN32
        check_disassembly(container);
#endif
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return {};
}

} // namespace southpaw::test::dxbc
