#include "hlsl/check/checker.hpp"
#include "hlsl/effect/reflection.hpp"
#include "hlsl/lower/entry.hpp"
#include "hlsl/preprocess/preprocessor.hpp"
#include "hlsl/spirv/writer.hpp"
#include "hlsl/syntax/parser.hpp"

#include <southpaw/core/names.hpp>

namespace southpaw::hlsl {

namespace {

/// One source on its way through the stages.
class Compilation {
public:
    Compilation(const Source& source, const Options& options)
        : source_(source), diagnostics_(options), context_{unit_, diagnostics_}, checker_(context_),
          tokens_(preprocess_tokens(source, options, diagnostics_)) {
        if (options.forms != ShaderForms::spirv) {
            fail("DXBC is not supported");
        }
    }

    EffectData effect(bool row_major) {
        std::string text = print_tokens(tokens_, row_major, nullptr);
        check();
        lay_out("");
        EffectData made = build_effect(context_);
        made.name = to_utf8(source_.file.filename());
        made.source = std::move(text);
        made.row_major = row_major;
        return made;
    }

    ShaderVariant variant(const EffectData& effect, int shader, std::string_view epilogue) {
        check();
        lay_out("");
        std::optional<ShaderVariant> made = build_variant(context_, effect, shader, find_entry(epilogue));
        if (!made) {
            fail("the effect's text does not match its shaders");
        }
        return std::move(*made);
    }

    ir::Program shader(const EntryPoint& entry) {
        try {
            const std::optional<ir::Profile> profile = find_profile(entry.profile, {});
            if (!profile) {
                fail(fmt::format("unknown profile '{}'", entry.profile));
            }
            check();
            const Function& function = find_entry(entry.name);
            const std::vector<Expr*> arguments = checker_.expose_uniform_parameters(function);
            lay_out(entry.profile);
            ir::Program program =
                lower_shader(context_, {&function, entry.profile, *profile, function.location, arguments});
            diagnostics_.throw_if_failed();
            return program;
        } catch (const Unsupported& unsupported) {
            if (unit_.buffers.empty()) { // It is the profile, which has no place in the source.
                fail(unsupported.message());
            }
            diagnostics_.fatal(unsupported.location, "{}", unsupported.message());
        }
    }

    std::string constant_layout(const ir::Program& program) const {
        std::string text;
        for (const ir::Resource& resource : program.resources) {
            if (resource.slot.slot_class != SlotClass::constants) {
                continue;
            }
            text += fmt::format("// cbuffer {} : register(b{})\n", resource.slot.name, resource.slot.slot);
            for (const Variable* member : unit_.buffers[resource.object].members) {
                const bool is_row_major = member->row_major && member->type->innermost().form == Form::matrix;
                text += fmt::format("//   {:<40} Offset: {:>5} Size: {:>5}\n",
                                    fmt::format("{}{} {}", is_row_major ? "row_major " : "",
                                                member->type->name(), member->name),
                                    member->offset * 4,
                                    Layout{Packing::constants, member->row_major}.extent(*member->type) * 4);
            }
            text += "//\n";
        }
        return text;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw CompileError(printable(fmt::format("{}: error: {}", to_utf8(source_.file), cause)));
    }

    void check() {
        Parser(std::move(tokens_), unit_, diagnostics_).parse();
        checker_.check();
        diagnostics_.throw_if_failed();
    }

    void lay_out(std::string_view profile) {
        for (BufferSyntax& buffer : unit_.buffers) {
            lay_out_buffer(buffer, profile, diagnostics_);
        }
        diagnostics_.throw_if_failed();
    }

    /// As in fxc, the last of several overloads is taken.
    const Function& find_entry(std::string_view name) const {
        std::vector<std::string_view> known;
        for (const auto& [other, overloads] : unit_.functions) {
            if (overloads.back()->definition != nullptr && other == name) {
                return *overloads.back()->definition;
            }
            known.push_back(other == name ? "" : other);
        }
        fail(fmt::format("there is no function '{}'{}", name, suggest_names(name, known)));
    }

    const Source& source_;
    Diagnostics diagnostics_;
    Unit unit_;
    Context context_;
    Checker checker_;
    Tokens tokens_;
};

} // namespace

Source Source::load(const std::filesystem::path& file) {
    return {std::string(as_text(read_file(file, limits::source_bytes), file)), file};
}

EffectData compile_effect(const Source& source, const Options& options) {
    return Compilation(source, options).effect(options.row_major);
}

ShaderCode compile_shader(const Source& source, const EntryPoint& entry, const Options& options) {
    return spirv::write(Compilation(source, options).shader(entry));
}

ShaderVariant compile_variant(const EffectData& effect, int shader, const Epilogue& epilogue) {
    const Source source{effect.source + '\n' + epilogue.text, to_path(effect.name)};
    return Compilation(source, {.row_major = effect.row_major, .log = Log([](LogLevel, std::string_view) {})})
        .variant(effect, shader, epilogue.function);
}

std::string preprocess(const Source& source, const Options& options) {
    Diagnostics diagnostics(options);
    return print_tokens(preprocess_tokens(source, options, diagnostics), options.row_major, &diagnostics);
}

std::string list_shader(const Source& source, const EntryPoint& entry, const Options& options) {
    Compilation compilation(source, options);
    const ir::Program program = compilation.shader(entry);
    return fmt::format("// {} {}\n//\n{}{}", printable(program.name), entry.profile,
                       compilation.constant_layout(program), ir::listing(program));
}

} // namespace southpaw::hlsl
