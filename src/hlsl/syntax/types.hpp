#pragma once

#include "core/resource_shape.hpp"
#include "hlsl/diagnostics.hpp"

#include <map>

namespace southpaw::hlsl {

/// What one scalar is, in the order of promotion. An object is a `handle`: its index in Unit::objects.
enum class Base : std::uint8_t {
    boolean,
    signed_integer,
    unsigned_integer,
    half,
    floating,
    double_precision,
    handle
};

constexpr bool is_real(Base base) {
    return base >= Base::half && base <= Base::double_precision;
}
constexpr NumberKind number_kind(Base base) {
    return is_real(base)                  ? NumberKind::floating
           : base == Base::signed_integer ? NumberKind::signed_integer
                                          : NumberKind::unsigned_integer;
}

/// An `error` has been reported already, and fits everywhere so that it is reported once.
enum class Form : std::uint8_t { error, nothing, scalar, vector, matrix, array, structure, object };

enum class Family : std::uint8_t {
    null,
    string,
    resource,
    sampler,
    shader,
    state,
    stream,
    interface_instance,
    view
};

/// One of the built-in object types.
struct ObjectKind {
    std::string_view name;
    Family family = Family::null;
    ResourceShape shape = ResourceShape::none;
    int dimensions = 0; ///< Of a texel's position, without the layer. For a stream, a primitive's vertices.
    bool writable = false;

    constexpr bool is_layered() const { return southpaw::is_layered(shape); }
    constexpr bool is_multisampled() const { return southpaw::is_multisampled(shape); }
    constexpr bool is_cube() const { return southpaw::is_cube(shape); }
    constexpr bool is_texture() const {
        return shape != ResourceShape::none && shape < ResourceShape::typed_buffer;
    }
    constexpr bool has_mips() const { return is_texture() && !is_multisampled() && !writable; }
    constexpr bool is_sampled() const { return family == Family::resource && has_mips(); }
    constexpr int coordinates() const { return dimensions + (is_layered() ? 1 : 0); }
};

/// The ways in which scalars are laid out, in words.
enum class Packing : std::uint8_t {
    flat,      ///< Row by row with no gaps: the order of an initialiser list.
    constants, ///< In the 4-word registers of a constant buffer.
    tight,     ///< With no gaps, but with each matrix as it is declared: a structured buffer.
};

struct Structure;

/// Types are unique, so that their addresses compare.
struct Type {
    Form form = Form::error;
    Base base = Base::handle;
    int rows = 1; ///< A vector has one.
    int columns = 1;
    int length = 0;   ///< Of an array.
    int size = 1;     ///< In scalars.
    int parts = size; ///< Its scalars, arrays and structures: what a walk over it costs.
    int depth = 0;    ///< Of the arrays and structures within it.
    bool has_objects = false;
    const Type* element = nullptr; ///< Of an array, a resource or a stream.
    const ObjectKind* object = nullptr;
    Structure* structure = nullptr;

    bool is_numeric() const { return form >= Form::scalar && form <= Form::matrix; }
    bool is_aggregate() const { return form == Form::array || form == Form::structure; }
    bool is(Family family) const { return form == Form::object && object->family == family; }
    /// Without its array dimensions.
    const Type& innermost() const { return form == Form::array ? element->innermost() : *this; }
    /// The number or object that holds one of its scalars.
    const Type& leaf(int scalar) const;
    std::string name() const;
};

/// The scalar of `from` that a conversion makes scalar `i` of `to` from. A matrix keeps its top left.
int source_scalar(const Type& from, const Type& to, int i);

struct Variable;
struct Function;

struct Field {
    const Variable* variable = nullptr;
    int first_scalar = 0;
    std::array<std::uint32_t, 3> offsets{}; ///< For each Packing.
};

struct Structure {
    std::string_view name;
    const Type* parent = nullptr;
    std::vector<Field> fields;
    std::map<std::string_view, int> field_indices;
    std::map<std::string_view, std::vector<Function*>> methods;
    std::array<std::uint32_t, 3> extents{}; ///< For each Packing.

    const Field& field_at(int scalar) const;
};

/// What a built-in type's name says, before any template arguments.
struct BuiltInType {
    enum class Template : std::uint8_t { none, vector, matrix, element, patch };

    Form form = Form::error;
    Base base = Base::floating;
    int rows = 1;
    int columns = 1;
    const ObjectKind* object = nullptr;
    Template arguments = Template::none;
};

std::optional<BuiltInType> find_built_in_type(std::string_view name);
/// Only the likes of `float`, `int2` and `half3x3`.
std::optional<BuiltInType> find_numeric_type(std::string_view name);

/// Makes and owns the types.
class Types {
public:
    const Type* error() const { return &error_; }
    const Type* nothing() const { return &nothing_; }
    const Type* numeric(Form form, Base base, int rows, int columns);
    const Type* scalar(Base base) { return numeric(Form::scalar, base, 1, 1); }
    /// A scalar if `columns` is 1.
    const Type* vector(Base base, int columns) {
        return numeric(columns == 1 ? Form::scalar : Form::vector, base, 1, columns);
    }
    const Type* with_base(const Type* shape, Base base) {
        return numeric(shape->form, base, shape->rows, shape->columns);
    }
    const Type* array(const Type* element, int length);
    const Type* object(const ObjectKind* kind, const Type* element = nullptr);
    const Type* object(std::string_view name) { return object(find_built_in_type(name)->object); }
    /// It has no fields yet.
    Type* structure(std::string_view name);

private:
    static constexpr std::size_t numeric_types = std::size_t{3} * 6 * 4 * 4;

    Type error_;
    Type nothing_{.form = Form::nothing, .size = 0};
    std::deque<Type> types_;
    std::deque<Structure> structures_;
    std::array<const Type*, numeric_types> numerics_{};
    std::map<std::pair<const Type*, int>, const Type*> arrays_;
    std::map<std::pair<const ObjectKind*, const Type*>, const Type*> objects_;
};

} // namespace southpaw::hlsl
