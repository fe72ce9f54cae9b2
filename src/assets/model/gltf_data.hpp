#pragma once

#include "assets/model/builder.hpp"

#include <nlohmann/json.hpp>

namespace southpaw::assets {

using Json = nlohmann::json;

/// A count, an offset or an index.
std::size_t whole_number(const Json& value);
std::size_t whole_number(const Json& object, const char* key, std::size_t absent);

/// The list under `key`, or an empty one.
std::span<const Json> list_in(const Json& object, const char* key);

/// The object under `key`, or an empty one.
const Json& object_in(const Json& object, const char* key);

/// The content of a `data:` URI. Nothing if it is the name of a file.
std::optional<Bytes> data_in_uri(std::string_view uri);
std::string file_in_uri(std::string_view uri);

/// A glTF 2 document and its buffers, read with every range checked. All of this throws BadContent, FileError
/// or Json::exception.
class GltfData {
public:
    /// `content` must outlive it.
    GltfData(ByteView content, ModelBuilder& builder);

    const Json& document() const { return document_; }
    /// These check a reference into one of the document's lists.
    std::size_t index_in(const char* list, const Json& index) const;
    const Json& item(const char* list, const Json& index) const;

    ByteView view(const Json& index) const;
    const TextureSource& image(const Json& index) const;
    static std::size_t components_of(const Json& accessor);
    /// The numbers of an accessor, whatever their type, stride and sparseness. Its elements must have that
    /// many components.
    std::vector<double> numbers(const Json& index, std::size_t components) const;
    /// Scales the numbers of an accessor to fractions, if it says that they are normalised.
    static void normalize(const Json& accessor, std::vector<double>& numbers);

private:
    ByteView load_buffer(const Json& buffer, ByteView binary_chunk, const std::filesystem::path& file);
    std::vector<double> read(const Json& place, const Json& type, std::size_t count,
                             std::size_t components) const;

    ModelBuilder& builder_;
    Json document_;
    FileFinder finder_;
    std::map<std::string, Bytes> files_;
    std::size_t file_bytes_ = 0;
    mutable std::map<std::size_t, std::pair<TextureSource, Bytes>> images_; ///< With what their URIs hold.
    std::vector<Bytes> inline_buffers_;
    std::vector<ByteView> buffers_;
    std::size_t buffer_bytes_ = 0;
};

} // namespace southpaw::assets
