#include "render/fixed_function/shader_variants.hpp"

#include "render/fixed_function/shader_cache.hpp"
#include "shaders/fixed_function_epilogue.hpp"

#include <algorithm>

namespace southpaw::render::fixed {

const Shader& ShaderVariants::original(int index) {
    if (!shaders_[index]) {
        const ShaderCode& code = effect_.shaders[index].code;
        const bool changes = std::ranges::any_of(instanced_, [&](const hlsl::InstanceRegister& instanced) {
            return instanced.for_pixels || code.stage == ShaderStage::vertex;
        });
        shaders_[index] =
            Shader(device_, changes ? hlsl::compile_variant(effect_, index, {}, instanced_).code : code);
    }
    return shaders_[index];
}

const Shader& ShaderVariants::original_of(const Shader& shader) const {
    const auto found = std::ranges::find(variants_, shader, &Variant::shader);
    return found != variants_.end() ? found->original : shader;
}

bool ShaderVariants::has(const Shader& shader) const {
    return std::ranges::find(shaders_, shader) != shaders_.end();
}

const Shader& ShaderVariants::variant(const Shader& original, FinishKey finish) {
    const auto known = std::ranges::find_if(
        variants_, [&](const Variant& made) { return made.original == original && made.finish == finish; });
    if (known != variants_.end()) {
        return known->shader;
    }

    hlsl::Options options{
        .defines = {key_macro(std::as_bytes(std::span(&finish, 1))), shading_macro(finish)}};
    if (original.code().stage == ShaderStage::vertex) {
        options.defines.push_back({"VERTEX_STAGE"});
    }
    const std::string epilogue =
        hlsl::preprocess({shaders::fixed_function_epilogue_fx, "<epilogue>"}, options);
    const auto index = static_cast<int>(std::ranges::find(shaders_, original) - shaders_.begin());
    hlsl::ShaderVariant made =
        hlsl::compile_variant(effect_, index, {epilogue, "SouthpawEpilogue"}, instanced_);
    // Later shaders project by themselves, and ignore the state.
    if (finish.projects && made.profile < "ps_1_4") {
        throw Error(made.code.name + ": the texture transform flag Projected is not supported with " +
                    made.profile);
    }
    return variants_.emplace_back(Variant{original, finish, Shader(device_, std::move(made.code))}).shader;
}

} // namespace southpaw::render::fixed
