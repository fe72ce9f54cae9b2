#include "hlsl/syntax/types.hpp"

#include "hlsl/syntax/tree.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::hlsl {

namespace {

using enum ResourceShape;

constexpr auto object_kinds = std::to_array<ObjectKind>({
    {"NULL", Family::null},
    {"string", Family::string},
    {"texture", Family::resource},
    {"Texture1D", Family::resource, texture_2d, 1},
    {"Texture1DArray", Family::resource, texture_2d_array, 1},
    {"Texture2D", Family::resource, texture_2d, 2},
    {"Texture2DArray", Family::resource, texture_2d_array, 2},
    {"Texture2DMS", Family::resource, texture_2d_multisample, 2},
    {"Texture2DMSArray", Family::resource, texture_2d_multisample_array, 2},
    {"Texture3D", Family::resource, texture_3d, 3},
    {"TextureCube", Family::resource, texture_cube, 3},
    {"TextureCubeArray", Family::resource, texture_cube_array, 3},
    {"Buffer", Family::resource, typed_buffer, 1},
    {"StructuredBuffer", Family::resource, structured_buffer, 1},
    {"ByteAddressBuffer", Family::resource, byte_buffer, 1},
    {"RWTexture1D", Family::resource, texture_2d, 1, true},
    {"RWTexture1DArray", Family::resource, texture_2d_array, 1, true},
    {"RWTexture2D", Family::resource, texture_2d, 2, true},
    {"RWTexture2DArray", Family::resource, texture_2d_array, 2, true},
    {"RWTexture3D", Family::resource, texture_3d, 3, true},
    {"RWBuffer", Family::resource, typed_buffer, 1, true},
    {"RWStructuredBuffer", Family::resource, structured_buffer, 1, true},
    {"RWByteAddressBuffer", Family::resource, byte_buffer, 1, true},
    {"AppendStructuredBuffer", Family::resource, structured_buffer, 1, true},
    {"ConsumeStructuredBuffer", Family::resource, structured_buffer, 1, true},
    {"sampler", Family::sampler},
    {"sampler1D", Family::sampler, texture_2d, 1},
    {"sampler2D", Family::sampler, texture_2d, 2},
    {"sampler3D", Family::sampler, texture_3d, 3},
    {"samplerCUBE", Family::sampler, texture_cube, 3},
    {"SamplerState", Family::sampler},
    {"SamplerComparisonState", Family::sampler},
    {"VertexShader", Family::shader},
    {"PixelShader", Family::shader},
    {"GeometryShader", Family::shader},
    {"ComputeShader", Family::shader},
    {"HullShader", Family::shader},
    {"DomainShader", Family::shader},
    {"vertexfragment", Family::shader},
    {"pixelfragment", Family::shader},
    {"BlendState", Family::state},
    {"DepthStencilState", Family::state},
    {"RasterizerState", Family::state},
    {"stateblock", Family::state},
    {"RenderTargetView", Family::view},
    {"DepthStencilView", Family::view},
    {"PointStream", Family::stream, none, 1},
    {"LineStream", Family::stream, none, 2},
    {"TriangleStream", Family::stream, none, 3},
    {"interface", Family::interface_instance},
});

/// Direct3D 9 effects spell these in any case.
constexpr auto caseless_objects = std::to_array<std::string_view>(
    {"string", "texture", "Texture1D", "Texture2D", "Texture3D", "TextureCube", "sampler", "sampler1D",
     "sampler2D", "sampler3D", "samplerCUBE", "VertexShader", "PixelShader", "vertexfragment",
     "pixelfragment", "stateblock"});

/// The first six are in the order of Base.
constexpr auto base_names = std::to_array<std::pair<std::string_view, Base>>({
    {"bool", Base::boolean},
    {"int", Base::signed_integer},
    {"uint", Base::unsigned_integer},
    {"half", Base::half},
    {"float", Base::floating},
    {"double", Base::double_precision},
    {"dword", Base::unsigned_integer},
    {"DWORD", Base::unsigned_integer},
    {"FLOAT", Base::floating},
    {"min16float", Base::half},
    {"min10float", Base::half},
    {"min16int", Base::signed_integer},
    {"min12int", Base::signed_integer},
    {"min16uint", Base::unsigned_integer},
});

} // namespace

std::optional<BuiltInType> find_numeric_type(std::string_view name) {
    const auto is_count = [](char c) { return c >= '1' && c <= '4'; };
    for (const auto& [prefix, base] : base_names) {
        if (!name.starts_with(prefix[0]) || !name.starts_with(prefix)) {
            continue;
        }
        const std::string_view shape = name.substr(prefix.size());
        if (shape.empty()) {
            return BuiltInType{Form::scalar, base};
        }
        if (shape.size() == 1 && is_count(shape[0])) {
            return BuiltInType{Form::vector, base, 1, shape[0] - '0'};
        }
        if (shape.size() == 3 && is_count(shape[0]) && shape[1] == 'x' && is_count(shape[2])) {
            return BuiltInType{Form::matrix, base, shape[0] - '0', shape[2] - '0'};
        }
    }
    return std::nullopt;
}

std::optional<BuiltInType> find_built_in_type(std::string_view name) {
    using Template = BuiltInType::Template;
    if (const std::optional<BuiltInType> numeric = find_numeric_type(name)) {
        return numeric;
    }
    if (name == "void") {
        return BuiltInType{Form::nothing};
    }
    if (name == "vector" || name == "VECTOR") {
        return BuiltInType{.form = Form::vector, .columns = 4, .arguments = Template::vector};
    }
    if (name == "matrix" || name == "MATRIX" || name == "Matrix") {
        return BuiltInType{.form = Form::matrix, .rows = 4, .columns = 4, .arguments = Template::matrix};
    }
    if (name == "InputPatch" || name == "OutputPatch") {
        return BuiltInType{.form = Form::array, .arguments = Template::patch};
    }
    for (const std::string_view caseless : caseless_objects) {
        if (name.size() == caseless.size() && equal_ignoring_case(name, caseless)) {
            name = caseless;
        }
    }
    for (const ObjectKind& kind : object_kinds) {
        if (kind.name == name) {
            const bool has_element =
                kind.family == Family::stream ||
                (kind.family == Family::resource && kind.shape != none && kind.shape != byte_buffer);
            return BuiltInType{.form = Form::object,
                               .object = &kind,
                               .arguments = has_element ? Template::element : Template::none};
        }
    }
    return std::nullopt;
}

const Field& Structure::field_at(int scalar) const {
    return *std::prev(std::ranges::upper_bound(fields, scalar, {}, &Field::first_scalar));
}

const Type& Type::leaf(int scalar) const {
    if (form == Form::array) {
        return element->leaf(scalar % element->size);
    }
    if (form == Form::structure) {
        const Field& field = structure->field_at(scalar);
        return field.variable->type->leaf(scalar - field.first_scalar);
    }
    return *this;
}

std::string Type::name() const {
    const std::string_view base_name = is_numeric() ? base_names[static_cast<int>(base)].first : "";
    switch (form) {
    case Form::error: return "<error>";
    case Form::nothing: return "void";
    case Form::scalar: return std::string(base_name);
    case Form::vector: return fmt::format("{}{}", base_name, columns);
    case Form::matrix: return fmt::format("{}{}x{}", base_name, rows, columns);
    case Form::structure: return std::string(structure->name);
    case Form::object: return std::string(object->name);
    case Form::array: break;
    }
    std::string text = innermost().name();
    for (const Type* level = this; level->form == Form::array; level = level->element) {
        text += fmt::format("[{}]", level->length);
    }
    return text;
}

int source_scalar(const Type& from, const Type& to, int i) {
    const bool crops = from.form == Form::matrix && to.form == Form::matrix && to.rows <= from.rows &&
                       to.columns <= from.columns;
    return from.size == 1 ? 0 : crops ? i / to.columns * from.columns + i % to.columns : i;
}

const Type* Types::numeric(Form form, Base base, int rows, int columns) {
    const int shape = static_cast<int>(form) - static_cast<int>(Form::scalar);
    const Type*& type = numerics_[((shape * 6 + static_cast<int>(base)) * 4 + rows - 1) * 4 + columns - 1];
    if (type == nullptr) {
        type = &types_.emplace_back(Type{form, base, rows, columns, 0, rows * columns});
    }
    return type;
}

const Type* Types::array(const Type* element, int length) {
    const Type*& type = arrays_[{element, length}];
    if (type == nullptr) {
        type = &types_.emplace_back(Type{.form = Form::array,
                                         .length = length,
                                         .size = element->size * length,
                                         .parts = element->parts * length + 1,
                                         .depth = element->depth + 1,
                                         .has_objects = element->has_objects,
                                         .element = element});
    }
    return type;
}

const Type* Types::object(const ObjectKind* kind, const Type* element) {
    const Type*& type = objects_[{kind, element}];
    if (type == nullptr) {
        type = &types_.emplace_back(
            Type{.form = Form::object, .has_objects = true, .element = element, .object = kind});
    }
    return type;
}

Type* Types::structure(std::string_view name) {
    Structure* const fields = &structures_.emplace_back(Structure{.name = name});
    return &types_.emplace_back(Type{.form = Form::structure, .size = 0, .parts = 1, .structure = fields});
}

} // namespace southpaw::hlsl
