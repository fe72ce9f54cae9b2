find_package(SPIRV-Headers REQUIRED)
find_package(ZLIB REQUIRED)

southpaw_add_module(hlsl
    SOURCES
        check/accessors.cpp
        check/calls.cpp
        check/conversions.cpp
        check/declarations.cpp
        check/effects.cpp
        check/expressions.cpp
        check/intrinsic_calls.cpp
        check/names.cpp
        check/statements.cpp
        compiler.cpp
        diagnostics.cpp
        effect/pass_state.cpp
        effect/precompiled.cpp
        effect/reflection.cpp
        effect/state_table.cpp
        effect/techniques.cpp
        effect/validation.cpp
        ir/builder.cpp
        ir/listing.cpp
        ir/operations.cpp
        ir/prune.cpp
        lower/access.cpp
        lower/arithmetic.cpp
        lower/branches.cpp
        lower/entry.cpp
        lower/expressions.cpp
        lower/loops.cpp
        lower/math_intrinsics.cpp
        lower/places.cpp
        lower/profile.cpp
        lower/resource_intrinsics.cpp
        lower/resources.cpp
        lower/results.cpp
        lower/slots.cpp
        lower/statements.cpp
        preprocess/condition.cpp
        preprocess/lexer.cpp
        preprocess/macros.cpp
        preprocess/preprocessor.cpp
        spirv/code.cpp
        spirv/interface.cpp
        spirv/module.cpp
        spirv/resources.cpp
        syntax/layout.cpp
        syntax/parse_declarations.cpp
        syntax/parse_effects.cpp
        syntax/parse_expressions.cpp
        syntax/parse_statements.cpp
        syntax/parser.cpp
        syntax/types.cpp
    USES core
    LIBRARIES SPIRV-Headers::SPIRV-Headers ZLIB::ZLIB)
