#pragma once

#include "core/inlining.hpp"
#include "render/effect_values.hpp"
#include "render/scene/view.hpp"
#include "render/standard_semantics.hpp"

#include <southpaw/gpu/device.hpp>

namespace southpaw::render {

/// All that a standard value depends on, but for the world matrix.
struct Circumstances {
    const View& view;
    const Material& material;
    float time;
};

/// How the registers of a standard matrix follow from the world matrix.
class MatrixFormula {
public:
    MatrixFormula(const StandardUse& use, const View& view);

    SOUTHPAW_ALWAYS_INLINE Rows operator()(const Rows& world) const {
        const Rows product = !has_rest_ ? world : has_world_ ? world * rest_ : rest_;
        const Rows value = inverts_ ? product.inverse() : product;
        return transposes_ ? value.transposed() : value;
    }

private:
    Rows rest_; ///< What comes after the world matrix.
    bool has_world_;
    bool has_rest_;
    bool inverts_;
    bool transposes_;
};

/// The content of a use's registers, one in each row. Nothing if its initialiser stays.
std::optional<Matrix> standard_value(const StandardUse& use, const Circumstances& now, const Matrix& world);

/// Copies the chosen words of a register into the values.
void store_words(EffectValues& values, const hlsl::UniformRegister& place, const void* whole_register);

/// Gives an effect's standard parameters their values. Those that the program has set are left alone.
class StandardValues {
public:
    /// The files that the effect names are in `folder`.
    StandardValues(Device& device, const hlsl::EffectData& effect, std::filesystem::path folder)
        : device_(device), effect_(effect), folder_(std::move(folder)) {}

    std::span<const StandardUse> uses() const { return uses_; }

    void fill(EffectValues& values, const Circumstances& now, const Matrix& world);
    /// Only those that depend on `world`.
    void fill_for_object(EffectValues& values, const Circumstances& now, const Matrix& world) const;

private:
    void fill_one(EffectValues& values, const StandardUse& use, const Circumstances& now,
                  const Matrix& world) const;
    Texture make_fallback(const TextureUse& use) const;

    Device& device_;
    const hlsl::EffectData& effect_;
    std::filesystem::path folder_;
    std::vector<StandardUse> uses_ = find_standard_uses(effect_);
    std::vector<TextureUse> textures_ = find_texture_uses(effect_);
    /// For each of `textures_`, what it has if the material has no such map. Made when first needed.
    std::vector<std::optional<Texture>> fallbacks_{textures_.size()};
};

} // namespace southpaw::render
