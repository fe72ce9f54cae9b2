#pragma once

#include "assets/model/builder.hpp"

#include <string_view>
#include <vector>

namespace southpaw::assets {

/// A record of an FBX file. Its text lies in the file's content.
struct FbxRecord {
    std::string_view name;
    std::vector<double> numbers;        ///< Those of an array too.
    std::vector<std::int64_t> integers; ///< The whole numbers outside arrays, exactly: ids need all 64 bits.
    std::vector<std::string_view> strings; ///< Raw bytes too.
    std::vector<FbxRecord> children;
    bool has_reals = false; ///< Whether any number was written as one that may have a fraction.

    /// The first child of that name, or an empty record.
    const FbxRecord& operator[](std::string_view wanted) const;
    std::string_view text(std::size_t index = 0) const {
        return index < strings.size() ? strings[index] : "";
    }
};

bool is_binary_fbx(ByteView content);

/// The records of a text or binary file, as the children of one with no name. `content` must outlive it.
/// Throws BadContent or FileError.
FbxRecord parse_fbx(ByteView content, ModelBuilder& builder);

} // namespace southpaw::assets
