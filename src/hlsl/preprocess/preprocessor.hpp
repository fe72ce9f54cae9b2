#pragma once

#include "hlsl/preprocess/lexer.hpp"

namespace southpaw::hlsl {

/// Obeys the directives and expands the macros. The last token is the end. Throws CompileError.
Tokens preprocess_tokens(const Source& source, const Options& options, Diagnostics& diagnostics);

/// Text that gives the same tokens again, if matrices start as `row_major` says. With `files`, it has `#line`
/// directives.
std::string print_tokens(const Tokens& tokens, bool row_major, const Diagnostics* files);

} // namespace southpaw::hlsl
