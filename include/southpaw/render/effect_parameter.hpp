#pragma once

#include <southpaw/core/matrix.hpp>
#include <southpaw/core/sampler_state.hpp>
#include <southpaw/gpu/buffer.hpp>
#include <southpaw/gpu/texture.hpp>
#include <southpaw/hlsl/effect_data.hpp>

#include <ranges>

namespace southpaw {

namespace render {
class EffectState;
}

/// A handle to a parameter of an Effect, or to an element or member of one, so that a hot loop looks nothing
/// up. It keeps the effect alive. A wrong name, index or type throws UsageError and changes nothing.
class EffectParameter {
public:
    EffectParameter operator[](int element) const;
    EffectParameter operator[](std::string_view member) const;

    /// The whole parameter that this is, or is a part of: its name, semantic and annotations.
    const hlsl::Parameter& declaration() const;
    /// For an element, the type of its array.
    const hlsl::ParameterType& type() const { return *type_; }
    /// 0 unless it is an array.
    int elements() const { return is_array_ ? type_->elements : 0; }
    bool takes_textures() const;

    /// A number fits any scalar that can hold it: 1 fits a `float`, but 0.5 does not fit an `int`.
    void set(double value) const;
    void set(const Vec2& value) const;
    void set(const Vec3& value) const;
    void set(const Vec4& value) const;
    /// Fits a `float4` or a `float3`.
    void set(const Color& value) const;
    /// A smaller matrix takes the top left part. No transposing is needed, however the shader packs it.
    void set(const Matrix& value) const;

    /// Fits a texture, or a Direct3D 9 sampler. Until it is set, its slot keeps what the caller bound there.
    void set(const Texture& texture) const;
    /// Fits a `Buffer`, `StructuredBuffer` or `ByteAddressBuffer`, or one of their writable forms.
    void set(const BufferSlice& buffer) const;
    /// Replaces the states that the effect gave a sampler.
    void set(const SamplerState& sampler) const;

    /// The first elements of an array.
    template <std::ranges::sized_range Range>
        requires(!std::is_convertible_v<Range, std::string_view>)
    void set(const Range& values) const {
        check_elements(std::ranges::size(values));
        int element = 0;
        for (const auto& value : values) {
            (*this)[element++].set(value);
        }
    }

    /// From a structure that has the same members in the same order, each made of 4-byte numbers and with its
    /// matrices row by row. It needs none of a constant buffer's padding. Arrays of them work too.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    void set_struct(const T& value) const {
        set_packed(std::as_bytes(std::span(&value, 1)));
    }
    /// The same from its bytes.
    void set_packed(std::span<const std::byte> bytes) const;

    /// All the numbers of any type: element by element, member by member, row by row.
    void set_numbers(std::span<const double> numbers) const;
    std::vector<double> numbers() const;
    Texture texture() const;

private:
    friend class Effect;
    friend render::EffectState;

    EffectParameter(std::shared_ptr<render::EffectState> effect, int index);

    template <class Next>
    void write_numbers(Next next) const;
    void check_elements(std::size_t count) const;
    template <class Write>
    void write_bytes(Write write) const;
    template <std::size_t Count>
    void set_vector(std::span<const float, Count> components, std::string_view given) const;
    [[noreturn]] void refuse(std::string_view given) const;
    std::string label() const;
    /// In the effect as it is now, which may have been replaced.
    int index() const;
    std::uint32_t offset() const { return declaration().offset + offset_; }
    bool is_one(hlsl::TypeClass type_class) const { return !is_array_ && type_->type_class == type_class; }

    std::shared_ptr<render::EffectState> effect_;
    std::shared_ptr<const hlsl::Parameter> original_; ///< As it was declared when the handle was made.
    const hlsl::ParameterType* type_;                 ///< Within `original_`.
    mutable int index_;
    mutable std::uint64_t revision_; ///< Of the effect, when `index_` was found.
    int element_ = 0;                ///< Of an array of resources or samplers.
    std::uint32_t offset_ = 0;       ///< From the start of the whole parameter.
    bool is_array_;
};

} // namespace southpaw
