#pragma once

#include <southpaw/core/error.hpp>
#include <southpaw/core/log.hpp>
#include <southpaw/hlsl/effect_data.hpp>

namespace southpaw::hlsl {

struct Define {
    std::string name;
    std::string value = "1";
};

struct Options {
    std::vector<Define> defines;
    std::vector<std::filesystem::path> include_folders;
    bool row_major = false; ///< How matrices are packed when the source does not say.
    bool warnings_as_errors = false;
    ShaderForms forms = native_shader_forms; ///< The code to make. A variant has the forms of its original.
    Log log;                                 ///< Takes the warnings.
};

/// HLSL text. `file` names it in messages, and its includes are looked for beside that.
struct Source {
    std::string text;
    std::filesystem::path file = "<source>";

    /// Throws FileError.
    static Source load(const std::filesystem::path& file);
};

struct EntryPoint {
    std::string name = "main";
    std::string profile; ///< Such as "ps_4_0".
};

/// The message lists every error, each with its file, line, column and source line.
class CompileError : public Error {
public:
    using Error::Error;
};

/// Compiles the shaders of every technique. Throws CompileError. Any number of threads may compile at once.
EffectData compile_effect(const Source& source, const Options& options = {});

/// Compiles one function, for use without an effect. Throws CompileError.
ShaderCode compile_shader(const Source& source, const EntryPoint& entry, const Options& options = {});

/// A function that runs after a vertex or pixel shader. By their semantics, its `inout` parameters are the
/// shader's outputs, `out` ones are further outputs, and `in` ones are inputs of the stage, which they can
/// make `nointerpolation` for the shader too. A `uniform` parameter gets the major number of the shader
/// model.
struct Epilogue {
    std::string text; ///< Goes behind the effect's. It must have been through the preprocessor.
    std::string function;
};

struct ShaderVariant {
    ShaderCode code;
    std::string profile; ///< In lower case.
};

/// Compiles one of `effect.shaders` again, with an epilogue. What it read before stays in the same slots, so
/// the epilogue's own resources need registers. Throws CompileError.
ShaderVariant compile_variant(const EffectData& effect, int shader, const Epilogue& epilogue);

/// The text after the preprocessor, with `#line` directives. Throws CompileError.
std::string preprocess(const Source& source, const Options& options = {});

/// For people to read: one function's constant layout, slots, signatures and code. Throws CompileError.
std::string list_shader(const Source& source, const EntryPoint& entry, const Options& options = {});

} // namespace southpaw::hlsl
