#include "hlsl/check/checker.hpp"
#include "hlsl/dxbc/writer.hpp"
#include "hlsl/effect/reflection.hpp"
#include "hlsl/ir/instancing.hpp"
#include "hlsl/lower/entry.hpp"
#include "hlsl/preprocess/preprocessor.hpp"
#include "hlsl/recompile.hpp"
#include "hlsl/resource_listing.hpp"
#include "hlsl/shader_code.hpp"
#include "hlsl/syntax/parser.hpp"

#include <southpaw/core/encoding.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/hlsl/standalone.hpp>

#include <algorithm>

namespace southpaw::hlsl {

namespace {

/// One source on its way through the stages.
class Compilation {
public:
    Compilation(const Source& source, const Options& options)
        : source_(source), diagnostics_(options), context_{unit_, diagnostics_, options.forms},
          checker_(context_), tokens_(preprocess_tokens(source, options, diagnostics_)) {}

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

    ShaderVariant variant(const EffectData& effect, int shader, std::string_view epilogue,
                          const ProgramEditor& edit) {
        check();
        lay_out("");
        std::optional<ShaderVariant> made =
            build_variant(context_, effect, shader, epilogue.empty() ? nullptr : &find_entry(epilogue), edit);
        if (!made) {
            fail("the effect's text does not match its shaders");
        }
        return std::move(*made);
    }

    ShaderCode shader(const EntryPoint& entry) {
        return lower(entry, [&](const ir::Program& program, Location location) {
            return write_shader(program, context_, location);
        });
    }

    std::string listing(const EntryPoint& entry) {
        return lower(entry, [&](const ir::Program& program, Location) {
            return heading(program, entry.profile) + ir::listing(program);
        });
    }

    StandaloneShader standalone(const EntryPoint& entry, Semantics semantics) {
        return lower(entry, [&](ir::Program program, Location location) {
            if (program.profile.direct3d9()) {
                fail(fmt::format("Direct3D 9 bytecode, which {} asks for, is not supported; use {}s_4_0",
                                 entry.profile, stage_name(program.profile.stage)[0]));
            }
            if (semantics == Semantics::direct3d9) {
                dxbc::promote_positions(program);
            }
            dxbc::Written written = dxbc::write(program, unit_, dxbc::Host::any_program, location);
            if (!written.raised_by.empty()) {
                diagnostics_.warning(location, Warning::other_profile,
                                     fmt::format("the shader is written as {}, because of {}",
                                                 written.profile, written.raised_by));
            } else if (!equal_ignoring_case(entry.profile, written.profile)) {
                diagnostics_.warning(location, Warning::other_profile,
                                     fmt::format("the shader is written as {}, because Direct3D 9 bytecode, "
                                                 "which feature level 9 runs, is not supported",
                                                 written.profile));
            }
            diagnostics_.throw_if_failed();
            std::string text = heading(program, written.profile) + dxbc::listing(written.container);
            return StandaloneShader{std::move(written.container), std::move(text)};
        });
    }

private:
    /// Gives what `write` makes of the entry point's program and location.
    template <class Write>
    std::invoke_result_t<Write, ir::Program, Location> lower(const EntryPoint& entry, Write write) {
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
            return write(std::move(program), function.location);
        } catch (const Unsupported& unsupported) {
            if (unit_.buffers.empty()) { // It is the profile, which has no place in the source.
                fail(unsupported.message());
            }
            diagnostics_.fatal(unsupported.location, "{}", unsupported.message());
        }
    }

    std::string heading(const ir::Program& program, std::string_view profile) const {
        return fmt::format("// {} {}\n//\n{}", printable(program.name), profile,
                           list_resources(program, unit_));
    }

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

Source source_of(const EffectData& effect, std::string_view more) {
    return {effect.source + std::string(more), to_path(effect.name)};
}

/// Its warnings were given when it was first compiled.
Options options_of(const EffectData& effect, ShaderForms forms) {
    return {.row_major = effect.row_major, .forms = forms, .log = Log([](LogLevel, std::string_view) {})};
}

ShaderVariant edited_variant(const EffectData& effect, int shader, const Epilogue& epilogue,
                             const ProgramEditor& edit) {
    return Compilation(source_of(effect, '\n' + epilogue.text),
                       options_of(effect, forms_of(effect.shaders.at(shader).code)))
        .variant(effect, shader, epilogue.function, edit);
}

} // namespace

Source Source::load(const std::filesystem::path& file) {
    return {std::string(as_text(read_as_utf8(file, limits::source_bytes), file)), file};
}

EffectData compile_effect(const Source& source, const Options& options) {
    return Compilation(source, options).effect(options.row_major);
}

EffectData recompile(const EffectData& effect, std::string_view more, ShaderForms forms) {
    return compile_effect(source_of(effect, more), options_of(effect, forms));
}

ShaderCode compile_shader(const Source& source, const EntryPoint& entry, const Options& options) {
    return Compilation(source, options).shader(entry);
}

ShaderVariant compile_variant(const EffectData& effect, int shader, const Epilogue& epilogue) {
    return edited_variant(effect, shader, epilogue, [](ir::Program& /*program*/, const Unit& /*unit*/) {});
}

ShaderVariant compile_variant(const EffectData& effect, int shader, const Epilogue& epilogue,
                              std::span<const InstanceRegister> instanced) {
    Epilogue extended = epilogue;
    extended.text += fmt::format("\nStructuredBuffer<uint4> {};", instance_buffer_name);
    return edited_variant(effect, shader, extended, [&](ir::Program& program, const Unit& unit) {
        const auto buffer = std::ranges::find_if(unit.objects, [](const Object& object) {
            return object.variable != nullptr && object.variable->name == instance_buffer_name;
        });
        ir::take_from_instances(program, instanced,
                                static_cast<std::uint32_t>(buffer - unit.objects.begin()));
    });
}

UniformUse inspect_uniform_use(const EffectData& effect, int shader) {
    UniformUse use;
    edited_variant(effect, shader, {}, [&](const ir::Program& program, const Unit& /*unit*/) {
        use = ir::uniform_use(program, static_cast<int>(effect.buffers.size()));
    });
    return use;
}

std::string preprocess(const Source& source, const Options& options) {
    Diagnostics diagnostics(options);
    return print_tokens(preprocess_tokens(source, options, diagnostics), options.row_major, &diagnostics);
}

std::string list_shader(const Source& source, const EntryPoint& entry, const Options& options) {
    return Compilation(source, options).listing(entry);
}

StandaloneShader compile_standalone(const Source& source, const EntryPoint& entry, const Options& options,
                                    Semantics semantics) {
    return Compilation(source, options).standalone(entry, semantics);
}

} // namespace southpaw::hlsl
