#pragma once

#include <cstdint>
#include <string_view>

namespace southpaw::hlsl::ir {

/// Integers have no sign; the operations on them do.
enum class Kind : std::uint8_t { none, boolean, integer, real };

/// The operations have Direct3D 11's meaning, for every operand. Precompiled effects hold the numbers of
/// those up to `last_scalar`, so a new one among them needs a new version of that format.
enum class Op : std::uint8_t {
    constant, ///< `immediate`
    uniform,  ///< Only in a state's expression: the word `immediate` of the buffer `resource`.

    add,
    subtract,
    multiply,
    divide,
    minimum,
    maximum,
    negate,
    absolute,
    saturate,
    floor,
    ceiling,
    truncate,
    round_to_even,
    fraction,
    square_root,
    inverse_square_root,
    exp2,
    log2,
    sine,
    cosine,
    equal,
    not_equal,
    less,
    greater_equal,

    integer_add,
    integer_subtract,
    integer_multiply,
    unsigned_divide,
    unsigned_remainder,
    signed_minimum,
    signed_maximum,
    unsigned_minimum,
    unsigned_maximum,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    signed_shift_right,
    unsigned_shift_right,
    count_bits,
    reverse_bits,
    lowest_bit,
    highest_bit,
    integer_equal,
    integer_not_equal,
    signed_less,
    signed_greater_equal,
    unsigned_less,
    unsigned_greater_equal,

    logical_and,
    logical_or,
    logical_not,
    select,

    real_to_signed,
    real_to_unsigned,
    signed_to_real,
    unsigned_to_real,
    real_to_bits,
    bits_to_real,
    real_to_half,
    half_to_real,

    compose, ///< A vector, for an operation below.
    extract, ///< Component `immediate`.
    invalid, ///< An error, should it prove to be needed. No Program has one.

    load_input,     ///< Input `resource` of vertex `immediate`: four components.
    store_output,   ///< Output `resource` takes four components.
    load_constants, ///< Register `immediate`, plus operand 0 if there is one.
    load_variable,  ///< Variable `immediate`; operand 0 indexes an array.
    store_variable, ///< The same, with the value in operand 1.
    load_buffer,    ///< `width` words from byte operand 1 of structure operand 0, which a byte buffer lacks.
    store_buffer,   ///< The same for one word, with the value in operand 2.
    load_texel,     ///< At operand 0; operand 1 is the level or sample, if the resource has those.
    store_texel,    ///< At operand 0; operand 1 has four components.
    /// At operand 0, with `sampler` and the offsets in `immediate`. Operand 1 is the bias, level or x
    /// gradient, operand 2 the y gradient, and operand 3 a depth to compare with.
    sample,
    sample_level,
    sample_gradient,
    gather,          ///< The same, but operand 1 is a computed offset and operand 2 the constant channel.
    level_of_detail, ///< Clamped and unclamped.
    resource_size,   ///< Of level operand 0: its dimensions, then layers. A buffer's elements, or bytes.
    level_count,     ///< Or samples.
    derivative,      ///< `immediate` is a Derivative.
    /// `immediate` is an Atomic. Operands 0 and 1 are the address, as for a load; 2 is the value and 3 what
    /// to compare with. It gives the old value.
    atomic,
    atomic_variable, ///< The same; `resource` is a variable.
    count,   ///< Adds `immediate`, 1 or -1, to a buffer's counter, and gives the lower of its two values.
    barrier, ///< `immediate` holds the `barrier_` bits.
    discard, ///< If operand 0.
    emit_vertex,
    end_primitive,

    begin_if,
    begin_else,
    end_if,
    begin_loop,
    end_loop,
    break_loop,
    continue_loop,
    nothing,
};

inline constexpr Op first_scalar = Op::add;
inline constexpr Op last_scalar = Op::half_to_real;

enum class Derivative : std::uint8_t { x, y, x_coarse, y_coarse, x_fine, y_fine };
enum class Atomic : std::uint8_t {
    add,
    bit_and,
    bit_or,
    bit_xor,
    signed_minimum,
    signed_maximum,
    unsigned_minimum,
    unsigned_maximum,
    exchange,
    compare_exchange
};

inline constexpr std::uint32_t barrier_group_memory = 1;
inline constexpr std::uint32_t barrier_device_memory = 2;
inline constexpr std::uint32_t barrier_threads = 4;

constexpr bool is_scalar(Op op) {
    return op >= first_scalar && op <= last_scalar;
}

bool commutes(Op op);
/// Of a scalar operation other than `select`.
Kind result_kind(Op op);
std::string_view op_name(Op op);

/// The one evaluator: it folds constants, and computes states at run time. Booleans are 0 and 1.
std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c);

} // namespace southpaw::hlsl::ir
