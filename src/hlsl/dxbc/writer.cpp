#include "hlsl/dxbc/draft.hpp"

#include <southpaw/hlsl/standalone.hpp>

#include <algorithm>

namespace southpaw::hlsl::dxbc {

namespace {

/// The optional features of a device that the shader needs.
std::uint32_t features_of(const Draft& draft) {
    constexpr std::uint32_t compute_in_model_4 = 2;
    constexpr std::uint32_t writing_in_every_stage = 4;
    const bool writes_early =
        draft.stage() < ShaderStage::pixel &&
        std::ranges::any_of(
            draft.bindings, [](const Binding& binding) { return binding.where.file == File::writable; });
    return (has_buffers_in_model_4(draft) && draft.stage() != ShaderStage::compute ? compute_in_model_4 : 0) |
           (writes_early ? writing_in_every_stage : 0);
}

} // namespace

Written write(const ir::Program& program, const Unit& unit, Host host, Location location) {
    Draft draft{program, unit, host, location};
    draft.inputs = lay_out_interface(draft, false);
    draft.outputs = lay_out_interface(draft, true);
    draft.bindings = find_bindings(draft);
    const ir::Profile& profile = program.profile;
    const Model asked =
        profile.direct3d9() ? Model::v4_0 : static_cast<Model>(profile.major << 4 | profile.minor);
    const auto [needed, reason] = needed_model(draft);
    draft.model = std::max(asked, needed);
    select_instructions(draft);
    mark_read_inputs(draft);

    Code code{profile.stage, draft.model, declarations(draft)};
    std::ranges::move(draft.body.instructions, std::back_inserter(code.instructions));
    std::vector<Chunk> chunks;
    chunks.push_back(resource_definitions(draft));
    chunks.push_back(write_inputs(draft.inputs.signature));
    chunks.push_back(write_outputs(draft.outputs.signature, code.has_streams()));
    chunks.push_back(write_code(code));
    if (const std::uint32_t features = features_of(draft); features != 0) {
        chunks.push_back({tag("SFI0"), {features, 0}});
    }
    chunks.push_back(statistics(code));
    return {write_container(chunks), profile_name(code), std::string(needed > asked ? reason : "")};
}

std::string profile_name(const Code& code) {
    const auto model = static_cast<int>(code.model);
    return fmt::format("{}s_{}_{}", stage_name(code.stage)[0], model >> 4, model & 0xF);
}

} // namespace southpaw::hlsl::dxbc

std::vector<std::uint32_t> southpaw::hlsl::strip_reflection(std::span<const std::uint32_t> code) {
    using namespace southpaw::dxbc;
    std::vector<Chunk> chunks = read_container(code);
    std::erase_if(chunks,
                  [](const Chunk& chunk) { return chunk.tag == tag("RDEF") || chunk.tag == tag("STAT"); });
    return write_container(chunks);
}
