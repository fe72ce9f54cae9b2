#pragma once

#include <southpaw/gpu/context.hpp>
#include <southpaw/hlsl/compiler.hpp>
#include <southpaw/render/effect_parameter.hpp>

namespace southpaw {

/// The passes of a technique, for a range-based `for`. Each turn starts from the context as the loop found
/// it, with the states of the passes so far on top. Parameters may change between draws. When the loop is
/// left, the context is again as it was.
///
/// A Direct3D 9 pass has fixed function for a stage that has no shader. Its fixed-function states go on top
/// of those of the context's FixedFunction, or of the defaults.
class PassLoop {
public:
    class Iterator {
    public:
        explicit Iterator(PassLoop& loop) : loop_(&loop) {}

        const hlsl::Pass& operator*() const;
        Iterator& operator++();
        bool operator==(std::default_sentinel_t /*end*/) const;

    private:
        PassLoop* loop_;
    };

    ~PassLoop();
    PassLoop(const PassLoop&) = delete;
    PassLoop& operator=(const PassLoop&) = delete;

    Iterator begin();
    static std::default_sentinel_t end() { return {}; }

private:
    friend class Effect;

    PassLoop(std::shared_ptr<render::EffectState> effect, Context& context);

    std::shared_ptr<render::EffectState> effect_;
    Context& context_;
    int pass_ = 0;
};

/// Effects of one pool keep their `shared` parameters equal.
class EffectPool {
private:
    friend render::EffectState;

    std::shared_ptr<std::vector<render::EffectState*>> members_ =
        std::make_shared<std::vector<render::EffectState*>>();
};

/// An effect, ready to draw with. Copies share its parameters and its choice of technique, and belong to
/// its device's thread. Asking for something that it does not have throws UsageError, which lists the near
/// matches.
class Effect {
public:
    /// The textures that its annotations name are looked for beside `file`, or else in the present folder.
    Effect(Device& device, hlsl::EffectData data, const std::filesystem::path& file = {});
    /// Takes HLSL or a precompiled effect. Throws FileError or hlsl::CompileError.
    static Effect load(Device& device, const std::filesystem::path& file, const hlsl::Options& options = {});

    /// The same shaders, with parameters of its own.
    Effect clone() const;
    /// Its `shared` parameters take the pool's values, and follow them from now on.
    void join(const EffectPool& pool) const;

    bool operator==(const Effect&) const = default;

    /// For reloading: it, its copies and its clones take the shaders and defaults of `fresh`. What the
    /// program has set or chosen stays, and so do EffectParameters; references into `data()` end. Throws
    /// UsageError, and changes nothing, if `fresh` lacks one of those parameters or techniques, or gives it
    /// another type.
    void replace(const Effect& fresh) const;
    /// How often it has been replaced.
    std::uint64_t revision() const;
    /// How many copies, clones and EffectParameters there are.
    long use_count() const;

    /// Techniques, passes, parameters and annotations, as they were declared.
    const hlsl::EffectData& data() const;

    /// `name` may lead to a part: "Lights[2].color".
    EffectParameter parameter(std::string_view name) const;
    EffectParameter parameter(int index) const;
    /// The first with that semantic, in any letter case.
    EffectParameter parameter_by_semantic(std::string_view semantic) const;
    bool has_parameter(std::string_view name) const;

    /// Takes whatever EffectParameter::set does, and looks the name up each time.
    template <class T>
    void set(std::string_view name, const T& value) const {
        parameter(name).set(value);
    }

    /// At first, the first usable technique is chosen, of those that a script lists if there is one. Choosing
    /// one that is not usable throws Error with the reason.
    void set_technique(std::string_view name) const;
    void set_technique(int index) const;
    const hlsl::Technique& technique() const;

    /// `for (const auto& pass : effect.passes(context)) context.draw(...);` The context must outlive the
    /// loop.
    PassLoop passes(Context& context) const;

    /// Sets one pass up for good, with the parameters as they are now, as Direct3D 11's Apply does. Throws
    /// UsageError if that would leave a stage to fixed function, which must see each draw. A
    /// FixedFunction must be attached again afterwards.
    void apply(Context& context, int pass = 0) const;

private:
    friend render::EffectState;

    explicit Effect(std::shared_ptr<render::EffectState> state) : state_(std::move(state)) {}

    std::shared_ptr<render::EffectState> state_;
};

/// These look a name up in any letter case. They throw UsageError, which lists the near matches.
const hlsl::Annotation& annotation(std::span<const hlsl::Annotation> annotations, std::string_view name);
const hlsl::Pass& pass_named(const hlsl::Technique& technique, std::string_view name);

/// Null if there is none.
const hlsl::Annotation* find_annotation(std::span<const hlsl::Annotation> annotations, std::string_view name);

} // namespace southpaw
