#pragma once

#include <nlohmann/json.hpp>

#include <cstdio>

namespace southpaw::tool {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as old files have in their strings, become U+FFFD.
inline void print_json(const Json& json) {
    std::puts(json.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
}

} // namespace southpaw::tool
