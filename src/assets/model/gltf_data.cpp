#include "assets/model/gltf_data.hpp"

#include "assets/model/base64.hpp"
#include "assets/named_file.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

namespace southpaw::assets {

namespace {

constexpr int max_json_depth = 64;

struct Chunks {
    ByteView json;
    ByteView binary;
};

Chunks chunks_of_glb(ByteReader reader) {
    reader.take(4);
    if (const std::uint32_t version = reader.u32(); version != 2) {
        refuse("is binary glTF {}; only version 2 is supported", version);
    }
    const std::size_t length = reader.u32();
    Chunks chunks;
    while (reader.position() < length) {
        const std::size_t size = reader.u32();
        const std::string_view type = as_chars(reader.take(4));
        const ByteView data = reader.take(size);
        if (type == "JSON") {
            chunks.json = data;
        } else if (type.starts_with("BIN")) {
            chunks.binary = data;
        }
    }
    return chunks;
}

/// Bounds the depth and the memory of what the parser would make of the text.
Json parse_json(std::string_view text, ModelBuilder& builder) {
    constexpr std::size_t numbers_per_value = 12;
    std::size_t values = 0;
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            at += c == '\\' ? 1 : 0;
        } else if (c == '[' || c == '{') {
            ++values;
            if (++depth > max_json_depth) {
                refuse("has JSON nested more than {} deep", max_json_depth);
            }
        } else {
            depth -= c == ']' || c == '}' ? 1 : 0;
            values += c == ',' ? 1 : 0;
        }
    }
    builder.spend(values * numbers_per_value);
    return Json::parse(text);
}

struct ComponentType {
    std::size_t code;
    std::size_t bytes;
    double largest; ///< What a normalised 1 is stored as.
    double (*read)(const std::byte*);
};

template <class T>
constexpr ComponentType integer_type(std::size_t code) {
    return {code, sizeof(T), std::numeric_limits<T>::max(),
            [](const std::byte* at) -> double { return little_endian<T>(at); }};
}

const ComponentType& component_type(const Json& code) {
    static constexpr std::array types{integer_type<std::int8_t>(5120),
                                      integer_type<std::uint8_t>(5121),
                                      integer_type<std::int16_t>(5122),
                                      integer_type<std::uint16_t>(5123),
                                      integer_type<std::uint32_t>(5125),
                                      ComponentType{5126, 4, 1, [](const std::byte* at) -> double {
                                                        return std::bit_cast<float>(
                                                            little_endian<std::uint32_t>(at));
                                                    }}};
    const auto found = std::ranges::find(types, whole_number(code), &ComponentType::code);
    if (found == types.end()) {
        refuse("is damaged: glTF has no componentType {}", whole_number(code));
    }
    return *found;
}

} // namespace

std::size_t whole_number(const Json& value) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (!is_index(number, std::uint64_t{1} << 32)) {
        refuse("is damaged: {:.40} stands where a count, an offset or an index is due", value.dump());
    }
    return static_cast<std::size_t>(number);
}

std::size_t whole_number(const Json& object, const char* key, std::size_t absent) {
    return object.contains(key) ? whole_number(object.at(key)) : absent;
}

std::span<const Json> list_in(const Json& object, const char* key) {
    if (!object.contains(key)) {
        return {};
    }
    if (!object.at(key).is_array()) {
        refuse("is damaged: '{}' is not a list", key);
    }
    return object.at(key).get_ref<const Json::array_t&>();
}

const Json& object_in(const Json& object, const char* key) {
    static const Json empty = Json::object();
    const auto& members = object.get_ref<const Json::object_t&>();
    const auto found = members.find(key);
    return found != members.end() ? found->second : empty;
}

std::optional<Bytes> data_in_uri(std::string_view uri) {
    return uri.starts_with("data:") ? std::optional(decode_base64(uri.substr(uri.find(',') + 1)))
                                    : std::nullopt;
}

std::string file_in_uri(std::string_view uri) {
    std::string name;
    while (!uri.empty()) {
        unsigned char code = 0;
        const bool is_escape =
            uri[0] == '%' && uri.size() >= 3 &&
            std::from_chars(uri.data() + 1, uri.data() + 3, code, 16).ptr == uri.data() + 3;
        name += is_escape ? static_cast<char>(code) : uri[0];
        uri.remove_prefix(is_escape ? 3 : 1);
    }
    return name;
}

GltfData::GltfData(ByteView content, ModelBuilder& builder) : builder_(builder) {
    const std::filesystem::path& file = builder.file();
    const bool is_binary = as_chars(content).starts_with("glTF");
    const Chunks chunks = is_binary ? chunks_of_glb(ByteReader(content)) : Chunks{content};
    document_ = parse_json(is_binary ? as_chars(chunks.json) : as_text(content, file), builder);
    const Json& stated = document_.at("asset").at("version");
    if (const std::string version = stated.is_string() ? stated.get<std::string>() : stated.dump();
        !version.starts_with('2')) {
        refuse("is glTF {:.40}; only version 2 is supported", version);
    }
    for (const Json& buffer : list_in(document_, "buffers")) {
        buffers_.push_back(load_buffer(buffer, chunks.binary, file));
    }
}

ByteView GltfData::load_buffer(const Json& buffer, ByteView binary_chunk, const std::filesystem::path& file) {
    const std::string uri = buffer.value("uri", "");
    std::string name = std::to_string(buffers_.size());
    ByteView content = binary_chunk;
    if (std::optional<Bytes> data = data_in_uri(uri)) {
        content = inline_buffers_.emplace_back(std::move(*data));
    } else if (!uri.empty()) {
        name = file_in_uri(uri);
        builder_.spend(lookup_cost);
        const auto found = find_named_file(file, name, finder_);
        if (!found) {
            refuse("its buffer '{}' is missing", name);
        }
        const auto [entry, is_new] = files_.try_emplace(to_utf8(*found));
        if (is_new) {
            entry->second = read_file(*found, max_file_size - file_bytes_);
            file_bytes_ += entry->second.size();
            builder_.allow_for(entry->second.size());
        }
        content = entry->second;
    }
    const std::size_t length = whole_number(buffer.at("byteLength"));
    if (content.size() < length) {
        refuse("its buffer '{}' is cut short: it has {} bytes of {}", name, content.size(), length);
    }
    buffer_bytes_ += length;
    return content.first(length);
}

std::size_t GltfData::index_in(const char* list, const Json& index) const {
    const std::size_t number = whole_number(index);
    if (number >= list_in(document_, list).size()) {
        refuse("is damaged: '{}' has no item {}", list, number);
    }
    return number;
}

const Json& GltfData::item(const char* list, const Json& index) const {
    return list_in(document_, list)[index_in(list, index)];
}

ByteView GltfData::view(const Json& index) const {
    const Json& view = item("bufferViews", index);
    const std::size_t buffer = whole_number(view.at("buffer"));
    const std::size_t offset = whole_number(view, "byteOffset", 0);
    const std::size_t length = whole_number(view.at("byteLength"));
    if (buffer >= buffers_.size() || offset + length > buffers_[buffer].size()) {
        refuse("is damaged: buffer view {} lies outside its buffer", whole_number(index));
    }
    return buffers_[buffer].subspan(offset, length);
}

const TextureSource& GltfData::image(const Json& index) const {
    const auto [entry, is_new] = images_.try_emplace(whole_number(index));
    auto& [source, inline_content] = entry->second;
    if (is_new) {
        const Json& image = item("images", index);
        const std::string uri = image.value("uri", "");
        source = {builder_.file(), fmt::format("image {}", entry->first)};
        if (uri.empty()) {
            source.embedded = view(image.at("bufferView"));
        } else if (std::optional<Bytes> content = data_in_uri(uri)) {
            source.embedded = inline_content = std::move(*content);
        } else {
            source.name = file_in_uri(uri);
        }
    }
    return source;
}

std::size_t GltfData::components_of(const Json& accessor) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 5> types{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
    const auto name = accessor.at("type").get<std::string>();
    for (const auto& [known, components] : types) {
        if (name == known) {
            return components;
        }
    }
    refuse("is damaged: an accessor has the type '{:.40}'", name);
}

std::vector<double> GltfData::read(const Json& place, const Json& type, std::size_t count,
                                   std::size_t components) const {
    const ComponentType& stored = component_type(type);
    const Json& index = place.at("bufferView");
    const ByteView bytes = view(index);
    const std::size_t size = stored.bytes * components;
    const std::size_t stride = std::max(whole_number(item("bufferViews", index), "byteStride", 0), size);
    const std::size_t offset = whole_number(place, "byteOffset", 0);
    if (count > 0 && (offset + size > bytes.size() || count - 1 > (bytes.size() - offset - size) / stride)) {
        refuse("is damaged: an accessor lies outside buffer view {}", whole_number(index));
    }
    std::vector<double> values(count * components);
    for (std::size_t element = 0; element < count; ++element) {
        for (std::size_t i = 0; i < components; ++i) {
            values[element * components + i] =
                stored.read(&bytes[offset + element * stride + i * stored.bytes]);
        }
    }
    return values;
}

std::vector<double> GltfData::numbers(const Json& index, std::size_t components) const {
    const Json& accessor = item("accessors", index);
    const Json& type = accessor.at("componentType");
    const std::size_t count = whole_number(accessor.at("count"));
    if (components_of(accessor) != components) {
        refuse("is damaged: accessor {} has the wrong type for its use", whole_number(index));
    }
    if (count > buffer_bytes_) {
        refuse("is damaged: an accessor has {} elements, more than all buffers can hold", count);
    }
    builder_.spend(count * components);
    std::vector<double> values = accessor.contains("bufferView") ? read(accessor, type, count, components)
                                                                 : std::vector<double>(count * components);
    if (accessor.contains("sparse")) {
        const Json& sparse = accessor.at("sparse");
        const std::size_t changed = whole_number(sparse.at("count"));
        builder_.spend(changed * components);
        const std::vector places =
            read(sparse.at("indices"), sparse.at("indices").at("componentType"), changed, 1);
        const std::vector changes = read(sparse.at("values"), type, changed, components);
        for (std::size_t i = 0; i < changed; ++i) {
            if (!is_index(places[i], count)) {
                refuse("is damaged: a sparse accessor changes element {} of {}", places[i], count);
            }
            std::copy_n(&changes[i * components], components,
                        &values[static_cast<std::size_t>(places[i]) * components]);
        }
    }
    normalize(accessor, values);
    return values;
}

void GltfData::normalize(const Json& accessor, std::vector<double>& numbers) {
    if (accessor.value("normalized", false)) {
        const double largest = component_type(accessor.at("componentType")).largest;
        std::ranges::transform(numbers, numbers.begin(),
                               [&](double number) { return std::max(number / largest, -1.0); });
    }
}

} // namespace southpaw::assets
