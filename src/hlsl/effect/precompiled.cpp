#include "hlsl/effect/validation.hpp"
#include "hlsl/limits.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace southpaw::hlsl {

namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

/// As in PNG, the odd bytes show a transfer that took the file for text.
constexpr std::array<std::uint8_t, 8> signature{0x89, 'S', 'P', 'F', 'X', '\r', '\n', 0};

struct Header {
    std::array<std::uint8_t, 8> start = signature;
    std::uint32_t version = precompiled_version;
    std::uint32_t checksum = 0; ///< The CRC-32 of what follows the header.
    std::uint64_t size = 0;     ///< Of the same.
};

template <class T, class Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

// The layout, for both directions. A later version adds its fields here, under a test of the archive's
// version.
void fields(auto& archive, Is<ParameterType> auto& type) {
    archive(type.name, type.type_class, type.scalar, type.rows, type.columns, type.row_major, type.elements,
            type.stride, type.shape, type.members);
}
void fields(auto& archive, Is<Member> auto& member) {
    archive(member.name, member.semantic, member.type, member.offset);
}
void fields(auto& archive, Is<Annotation> auto& annotation) {
    archive(annotation.name, annotation.type, annotation.numbers, annotation.text);
}
void fields(auto& archive, Is<ConstantBuffer> auto& buffer) {
    archive(buffer.name, buffer.defaults);
}
void fields(auto& archive, Is<Step> auto& step) {
    archive(step.operation, step.operands[0], step.operands[1], step.operands[2]);
}
void fields(auto& archive, Is<SlotSource> auto& source) {
    archive(source.index, source.element);
}
void fields(auto& archive, Is<StateAssignment> auto& assignment) {
    archive(assignment.state, assignment.index, assignment.value.steps, assignment.value.results,
            assignment.choices);
}
void fields(auto& archive, Is<StateBlock> auto& block) {
    archive(block.direct3d9, block.states);
}
void fields(auto& archive, Is<Parameter> auto& parameter) {
    archive(parameter.name, parameter.semantic, parameter.type, parameter.annotations, parameter.shared,
            parameter.buffer, parameter.offset, parameter.text, parameter.blocks);
}
void fields(auto& archive, Is<SignatureElement> auto& element) {
    archive(element.semantic, element.index, element.kind, element.location);
}
void fields(auto& archive, Is<ShaderSlot> auto& slot) {
    archive(slot.name, slot.slot_class, slot.slot, slot.shape, slot.number_kind, slot.size, slot.compares);
}
void fields(auto& archive, Is<Shader> auto& shader) {
    auto& code = shader.code;
    archive(code.name, code.stage, code.direct3d9, code.input_primitive, code.thread_group[0],
            code.thread_group[1], code.thread_group[2], code.inputs, code.outputs, code.slots, code.spirv,
            shader.sources);
    if (archive.version >= 2) {
        archive(code.dxbc);
    }
}
void fields(auto& archive, Is<Pass> auto& pass) {
    archive(pass.name, pass.annotations, pass.states, pass.has_computed_blocks);
}
void fields(auto& archive, Is<Technique> auto& technique) {
    archive(technique.name, technique.annotations, technique.passes, technique.refusal);
}
void fields(auto& archive, Is<EffectData> auto& effect) {
    archive(effect.name, effect.source, effect.row_major, effect.buffers, effect.parameters, effect.shaders,
            effect.techniques);
}

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// A string or vector: its count, then its elements.
template <class T>
concept List = requires(T list) { list.resize(0); };

class Writer {
public:
    void operator()(const auto&... values) { (put(values), ...); }

    const std::uint32_t version = precompiled_version;
    Bytes bytes = Bytes(sizeof(Header));

private:
    void append(std::span<const std::byte> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

    void put(const std::optional<int>& index) { put(index.value_or(-1)); }

    template <class T>
    void put(const T& value) {
        if constexpr (Plain<T>) {
            append(std::as_bytes(std::span(&value, 1)));
        } else if constexpr (List<T>) {
            put(static_cast<std::uint32_t>(value.size()));
            if constexpr (Plain<typename T::value_type>) {
                append(std::as_bytes(std::span(value)));
            } else {
                std::ranges::for_each(value, [&](const auto& element) { put(element); });
            }
        } else {
            fields(*this, value);
        }
    }
};

/// Each takes many times as much memory as it takes of the file.
constexpr std::size_t max_parts = std::size_t{1} << 20;

class Reader {
public:
    Reader(std::span<const std::byte> content, std::uint32_t its_version, const std::filesystem::path& file)
        : version(its_version), rest_(content), file_(file) {}

    void operator()(auto&... values) { (get(values), ...); }

    void expect_end() const { require(rest_.empty()); }

    const std::uint32_t version;

private:
    void require(bool holds) const {
        if (!holds) {
            throw FileError(file_, "is damaged: its parts do not add up to its length");
        }
    }

    void take(std::span<std::byte> target) {
        require(target.size() <= rest_.size());
        std::ranges::copy(rest_.first(target.size()), target.begin());
        rest_ = rest_.subspan(target.size());
    }

    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }

    void get(bool& value) { value = next<std::uint8_t>() != 0; }

    void get(std::optional<int>& index) {
        const int value = next<int>();
        index = value == -1 ? std::nullopt : std::optional(value);
    }

    template <class T>
    void get(T& value) {
        if constexpr (Plain<T>) {
            take(std::as_writable_bytes(std::span(&value, 1)));
        } else if constexpr (List<T>) {
            get_list(value, next<std::uint32_t>());
        } else {
            constexpr int deepest = 2 * limits::type_depth + 8;
            require(++depth_ <= deepest);
            fields(*this, value);
            --depth_;
        }
    }

    /// A count is never trusted with more memory than the bytes that are left could fill.
    template <class T>
    void get_list(T& list, std::uint32_t count) {
        if constexpr (Plain<typename T::value_type>) {
            require(count <= rest_.size() / sizeof(typename T::value_type));
            list.resize(count);
            take(std::as_writable_bytes(std::span(list)));
        } else {
            while (list.size() < count) {
                if (++parts_ > max_parts) {
                    throw FileError(file_, fmt::format("has more than the limit of {} parts", max_parts));
                }
                get(list.emplace_back());
            }
        }
    }

    std::span<const std::byte> rest_;
    const std::filesystem::path& file_;
    int depth_ = 0;
    std::size_t parts_ = 0;
};

std::uint32_t checksum(std::span<const std::byte> bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace

bool is_precompiled(std::span<const std::byte> content) {
    const std::span start = std::as_bytes(std::span(signature)).first(5);
    return content.size() >= start.size() && std::ranges::equal(content.first(start.size()), start);
}

Bytes encode_effect(const EffectData& effect) {
    Writer writer;
    writer(effect);
    const std::span body = std::span(writer.bytes).subspan(sizeof(Header));
    const Header header{.checksum = checksum(body), .size = body.size()};
    std::memcpy(writer.bytes.data(), &header, sizeof header);
    return std::move(writer.bytes);
}

EffectData decode_effect(std::span<const std::byte> content, const std::filesystem::path& file) {
    if (!is_precompiled(content)) {
        throw FileError(file, "is not a precompiled effect");
    }
    if (content.size() < sizeof(Header)) {
        throw FileError(file, "is cut short");
    }
    if (content.size() > limits::precompiled_bytes) {
        throw FileError(file, fmt::format("is {} bytes long; the limit is {}", content.size(),
                                          limits::precompiled_bytes));
    }
    Header header;
    std::memcpy(&header, content.data(), sizeof header);
    const std::span body = content.subspan(sizeof header);
    if (header.start != signature || header.version == 0) {
        throw FileError(file, "is damaged: its header is wrong");
    }
    if (header.version > precompiled_version) {
        throw FileError(
            file, fmt::format(
                      "is a precompiled effect of version {}, and this Southpaw reads those up to version {}",
                      header.version, precompiled_version));
    }
    if (body.size() < header.size) {
        throw FileError(file, "is cut short");
    }
    if (body.size() > header.size || checksum(body) != header.checksum) {
        throw FileError(file, "is damaged: its checksum is wrong");
    }
    EffectData effect;
    Reader reader(body, header.version, file);
    reader(effect);
    reader.expect_end();
    validate(effect, file);
    return effect;
}

} // namespace southpaw::hlsl
