#pragma once

#include <southpaw/core/file.hpp>

namespace southpaw::assets {

/// Throws BadContent.
Bytes decode_base64(std::string_view text);

} // namespace southpaw::assets
