#include "render/effect_state.hpp"
#include "render/named.hpp"
#include "render/post/implied_technique.hpp"
#include "render/post/script.hpp"

#include <southpaw/hlsl/effect_file.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

namespace southpaw {

using render::EffectState;
using render::refuse_name;

namespace {

std::shared_ptr<EffectState> make_state(Device& device, hlsl::EffectData compiled,
                                        const std::filesystem::path& file) {
    auto program =
        std::make_shared<render::EffectProgram>(device, render::with_implied_technique(std::move(compiled)),
                                                file.empty() ? file : absolute(file).parent_path());
    const hlsl::EffectData& data = program->data;
    return std::make_shared<EffectState>(program, render::EffectValues(data), render::first_technique(data));
}

/// The item whose name is the same, or else the same but for letter case. Null if there is none.
template <class Item>
const Item* find_named(std::span<const Item> items, std::string_view name,
                       std::string Item::* field = &Item::name) {
    auto found = std::ranges::find(items, name, field);
    if (found == items.end()) {
        found = std::ranges::find_if(
            items, [&](const Item& item) { return equal_ignoring_case(item.*field, name); });
    }
    return found != items.end() ? &*found : nullptr;
}

template <class Item>
const Item& named(std::span<const Item> items, std::string_view name, std::string_view owner,
                  std::string_view kind, std::string Item::* field = &Item::name) {
    const Item* item = find_named(items, name, field);
    if (item == nullptr) {
        refuse_name(owner, kind, name, items, field);
    }
    return *item;
}

/// Takes the name at the front of a path.
std::string_view take_name(std::string_view& path) {
    const std::string_view name = path.substr(0, path.find_first_of(".["));
    path.remove_prefix(name.size());
    return name;
}

} // namespace

Effect::Effect(Device& device, hlsl::EffectData data, const std::filesystem::path& file)
    : state_(make_state(device, std::move(data), file)) {}

Effect Effect::load(Device& device, const std::filesystem::path& file, const hlsl::Options& options) {
    return {device, hlsl::load_effect(file, options), file};
}

Effect Effect::clone() const {
    return Effect(state_->clone());
}

void Effect::join(const EffectPool& pool) const {
    state_->join(pool);
}

void Effect::replace(const Effect& fresh) const {
    state_->replace(*fresh.state_);
}

std::uint64_t Effect::revision() const {
    return state_->revision();
}

long Effect::use_count() const {
    return state_.use_count() + static_cast<long>(state_->program().states.size()) - 1;
}

const hlsl::EffectData& Effect::data() const {
    return state_->data();
}

EffectParameter Effect::parameter(std::string_view name) const {
    std::string_view path = name;
    // A texture or sampler within a structure is a parameter of its own, whose name has the whole path.
    const std::string_view head = has_parameter(name) ? std::exchange(path, {}) : take_name(path);
    const std::optional<int> index = state_->program().find_parameter(head);
    if (!index) {
        refuse_name(data().name, "parameter", head, data().parameters, &hlsl::Parameter::name);
    }
    EffectParameter part(state_, *index);
    while (!path.empty()) {
        const char separator = path.front();
        path.remove_prefix(1);
        if (separator == '.') {
            part = part[take_name(path)];
            continue;
        }
        int element = 0;
        const auto [end, error] = std::from_chars(path.data(), path.data() + path.size(), element);
        path.remove_prefix(end - path.data());
        if (separator != '[' || error != std::errc() || !path.starts_with(']')) {
            misuse("'{}' is not a name such as Lights[2].color", printable(name));
        }
        path.remove_prefix(1);
        part = part[element];
    }
    return part;
}

EffectParameter Effect::parameter(int index) const {
    if (index < 0 || index >= std::ssize(data().parameters)) {
        misuse("{} has {} parameters, and none at index {}", data().name, data().parameters.size(), index);
    }
    return {state_, index};
}

EffectParameter Effect::parameter_by_semantic(std::string_view semantic) const {
    const std::span<const hlsl::Parameter> all = data().parameters;
    return parameter(static_cast<int>(
        &named(all, semantic, data().name, "parameter with the semantic", &hlsl::Parameter::semantic) -
        all.data()));
}

bool Effect::has_parameter(std::string_view name) const {
    return state_->program().find_parameter(name).has_value();
}

void Effect::set_technique(std::string_view name) const {
    const std::span<const hlsl::Technique> all = data().techniques;
    set_technique(static_cast<int>(&named(all, name, data().name, "technique") - all.data()));
}

void Effect::set_technique(int index) const {
    state_->set_technique(index);
}

const hlsl::Technique& Effect::technique() const {
    return state_->technique();
}

PassLoop Effect::passes(Context& context) const {
    return {state_, context};
}

void Effect::apply(Context& context, int pass) const {
    state_->apply(context, pass);
}

const hlsl::Annotation* find_annotation(std::span<const hlsl::Annotation> annotations,
                                        std::string_view name) {
    return find_named(annotations, name);
}

const hlsl::Annotation& annotation(std::span<const hlsl::Annotation> annotations, std::string_view name) {
    return named(annotations, name, "the declaration", "annotation");
}

const hlsl::Pass& pass_named(const hlsl::Technique& technique, std::string_view name) {
    return named(std::span(technique.passes), name, "technique '" + technique.name + "'", "pass");
}

PassLoop::PassLoop(std::shared_ptr<EffectState> effect, Context& context)
    : effect_(std::move(effect)), context_(context) {
    effect_->begin_loop(context_);
}

PassLoop::~PassLoop() {
    effect_->end_loop(context_);
}

PassLoop::Iterator PassLoop::begin() {
    pass_ = -1;
    return ++Iterator(*this);
}

const hlsl::Pass& PassLoop::Iterator::operator*() const {
    return loop_->effect_->technique().passes[loop_->pass_];
}

PassLoop::Iterator& PassLoop::Iterator::operator++() {
    ++loop_->pass_;
    if (*this != std::default_sentinel) {
        loop_->effect_->begin_pass(loop_->context_, loop_->pass_);
    }
    return *this;
}

bool PassLoop::Iterator::operator==(std::default_sentinel_t /*end*/) const {
    return loop_->pass_ >= std::ssize(loop_->effect_->technique().passes);
}

} // namespace southpaw
