#pragma once

#include "assets/model/builder.hpp"
#include "assets/text.hpp"

#include <string>
#include <vector>

namespace southpaw::assets {

/// A data object of a .x file. Its template alone says what the numbers mean.
struct XObject {
    std::string type; ///< Empty for a reference to the object called `name`.
    std::string name;
    int line = 0; ///< 0 in a binary file.
    std::vector<double> numbers;
    std::vector<std::string> strings;
    std::vector<XObject> children;

    bool is(std::string_view wanted) const { return same_word(type, wanted); }
};

/// The file's objects, without its templates, as the children of one with no type. Takes the text and binary
/// forms, compressed or not. Throws BadContent or FileError.
XObject parse_x(ByteView content, ModelBuilder& builder);

} // namespace southpaw::assets
