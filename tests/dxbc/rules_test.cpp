#include "core/dxbc/code.hpp"
#include "dxbc/writing.hpp"

#include <algorithm>

// The checker is worth only as much as it refuses.
namespace southpaw::test::dxbc {
namespace {

namespace format = southpaw::dxbc;
using format::Opcode;
using testing::HasSubstr;

/// A sound pixel shader, taken apart to be spoiled.
struct Parts {
    std::vector<format::Chunk> chunks = format::read_container(standalone("ps_4_0", R"(
        Texture2D t; SamplerState s; float4 tint;
        float4 main(float2 uv : UV, float2 scale : SCALE, uint n : N) : SV_Target {
            return t.Sample(s, uv * scale) * tint + n;
        })")
                                                                   .code);
    format::Code code = format::read_code(chunks);
    format::Signature inputs = format::read_inputs(chunks);

    format::Instruction& first(Opcode opcode) {
        return *std::ranges::find(code.instructions, opcode, &format::Instruction::opcode);
    }
    void remove(Opcode opcode) {
        std::erase_if(code.instructions,
                      [&](const format::Instruction& one) { return one.opcode == opcode; });
    }
    Words joined() const {
        return format::write_container(
            std::array{chunks[0], format::write_inputs(inputs), chunks[2], format::write_code(code)});
    }
};

TEST(Rules, NameWhatIsBroken) {
    using Damage = void (*)(Parts&);
    const std::initializer_list<std::pair<Damage, std::string_view>> cases{
        {[](Parts& p) { p.remove(Opcode::dcl_output); }, "SV_TARGET0 is declared"},
        {[](Parts& p) { p.remove(Opcode::dcl_input_ps); }, "UV0 is declared"},
        {[](Parts& p) { p.remove(Opcode::dcl_sampler); }, "s is declared"},
        {[](Parts& p) { p.remove(Opcode::dcl_temps); }, "r is declared"},
        {[](Parts& p) { p.remove(Opcode::mul); }, "written before it is read"},
        {[](Parts& p) { p.remove(Opcode::ret); }, "ends with ret"},
        {[](Parts& p) { p.first(Opcode::dcl_temps).data[0] = 4097; }, "at most 4096"},
        {[](Parts& p) { p.first(Opcode::dcl_sampler).controls = 1; }, "the right mode"},
        {[](Parts& p) { p.first(Opcode::dcl_input_ps).controls = 1; }, "interpolated in one way"},
        {[](Parts& p) { p.first(Opcode::dcl_constant_buffer).operands[0].indices[0].offset = 14; },
         "within its slots"},
        {[](Parts& p) { p.first(Opcode::dcl_constant_buffer).operands[0].indices[1].offset = 2; },
         "all that the code reads"},
        {[](Parts& p) { p.first(Opcode::utof).opcode = Opcode::countbits; }, "in the shader's model"},
        {[](Parts& p) { p.first(Opcode::utof).operands[1].modifiers = format::absolute; }, "these modifiers"},
        {[](Parts& p) { p.inputs[1].mask = p.inputs[1].used = 6; }, "follows its neighbour"},
        {[](Parts& p) { p.inputs[1].name = "uv"; }, "comes once"},
        {[](Parts& p) { p.inputs[2].number = 32; }, "within the stage's registers"},
    };
    EXPECT_EQ(faults(Parts().joined()), "");
    for (const auto& [damage, rule] : cases) {
        Parts parts;
        damage(parts);
        EXPECT_THAT(faults(parts.joined()), HasSubstr(rule));
    }
}

TEST(Rules, IncludeTheChecksum) {
    Words changed = Parts().joined();
    changed[1] ^= 1;
    EXPECT_THAT(faults(changed), HasSubstr("checksum"));
#ifdef _WIN32
    EXPECT_THROW(check_disassembly(changed), std::runtime_error);
#endif
}

/// The last block is padded in two ways, by how full it is.
TEST(Rules, AgreeOnTheChecksumOfEveryLength) {
    std::vector<format::Chunk> chunks = Parts().chunks;
    chunks.push_back({format::tag("PRIV")});
    for (Word length = 0; length < 16; ++length) {
        EXPECT_EQ(faults(format::write_container(chunks)), "") << length;
        chunks.back().words.push_back(length);
    }
}

} // namespace
} // namespace southpaw::test::dxbc
