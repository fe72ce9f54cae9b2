#include "viewer/document.hpp"

#include "file_kind.hpp"
#include "subject/image_content.hpp"
#include "subject/model_content.hpp"
#include "subject/text_content.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::tool {

namespace {

/// An image is here to be examined.
void prepare_for_viewing(Content& content, bool has_background) {
    if (auto* image = dynamic_cast<ImageContent*>(&content)) {
        image->choose({.sharp = true, .chequered = !has_background});
    }
}

/// Calls `keep` if both are of its type.
template <class Kind, class Keep>
void if_both(Content& fresh, const Content& old, Keep keep) {
    auto* to = dynamic_cast<Kind*>(&fresh);
    if (const auto* from = dynamic_cast<const Kind*>(&old); to && from) {
        keep(*to, *from);
    }
}

void keep_choices(Content& fresh, const Content& old) {
    if_both<ImageContent>(fresh, old, [](auto& to, auto& from) { to.choose(from.choice()); });
    if_both<ModelContent>(fresh, old, [](auto& to, auto& from) {
        if (!from.clips().empty() && from.clip() < std::ssize(to.clips())) {
            to.play(from.clip());
        }
    });
}

bool has_new_default(const std::string& name, const AppliedEffect& fresh, const AppliedEffect& old) {
    const EffectParameter now = fresh.original().parameter(name);
    const EffectParameter before = old.original().parameter(name);
    return now.declaration().buffer && before.declaration().buffer && now.numbers() != before.numbers();
}

} // namespace

Document::Document(Device& device, WarningInbox& inbox, const PictureArguments& arguments)
    : device_(device), inbox_(inbox), options_(arguments.preprocessor.options()),
      has_background_(arguments.background.has_value()), frame_(std::in_place, device) {
    options_.log = device.log();
    content_.reload = [this](Subject& next) { load_content(next, next.content_name); };
    effect_.reload = [this](Subject& next) {
        if (next.effect) {
            reload_effect(next, next.effect->settings());
        }
    };
    const FileTrace trace;
    subject_ = load_subject(device, arguments);
    prepare_for_viewing(*subject_.content, has_background_);
    surface_.samples = arguments.samples;
    draw_subject(subject_);
    check_samples(frame_->target(), arguments.samples, device.log());
    content_.watch = effect_.watch = FileWatch(trace.files()); // Each finds its own at the first reload.
    collect_warnings(subject_.effect ? effect_ : content_);
}

void Document::load_content(Subject& subject, const std::string& name) const {
    const Subject old = subject;
    subject.load_content(device_, name);
    prepare_for_viewing(*subject.content, has_background_);
    if_both<TextContent>(*subject.content, *old.content, [](auto& to, auto& from) { to.text = from.text; });
    if (name == old.content_name) {
        keep_choices(*subject.content, *old.content);
    }
}

void Document::load_effect(Subject& subject, const std::filesystem::path& file) const {
    subject.effect = std::make_shared<AppliedEffect>(device_, file, options_);
    subject.prefers_post = subject.effect->suits_pictures();
    const bool is_built_in = subject.is_built_in();
    const bool was_chosen =
        is_built_in && subject.content_name != "sphere" && subject.content_name != "still-life";
    const bool fits =
        subject.prefers_post ? !is_built_in : subject.content->has_surface() && (!is_built_in || was_chosen);
    if (!fits) {
        subject.choose_content(device_);
    }
}

void Document::reload_effect(Subject& subject, const std::vector<Setting>& settings) const {
    const std::shared_ptr<AppliedEffect> old = subject.effect;
    subject.effect = std::make_shared<AppliedEffect>(device_, old->file(), options_);
    AppliedEffect& fresh = *subject.effect;
    const auto keep = [&](const std::string& what, const std::function<void()>& again) {
        try {
            again();
        } catch (
            const UsageError& error) { // The effect has changed. A texture that cannot be read is an error.
            device_.log().warning(fmt::format("{} is dropped: {}", what, error.what()));
        }
    };
    if (const std::string& technique = old->effect().technique().name;
        technique != old->original().technique().name) {
        keep("the choice of technique", [&] { fresh.effect().set_technique(technique); });
    }
    for (const Setting& setting : settings) {
        keep(fmt::format("the value of '{}'", setting.name), [&] {
            if (!has_new_default(setting.name, fresh, *old)) {
                fresh.set(setting);
            }
        });
    }
}

void Document::open(const std::filesystem::path& file) {
    const std::optional<FileKind> kind = kind_by_ending(file);
    const bool worked = attempt(kind == FileKind::effect ? effect_ : content_, [this, file](Subject& next) {
        if (file_kind(file) == FileKind::effect) {
            load_effect(next, file);
            return;
        }
        const bool was_post = next.is_post();
        load_content(next, to_utf8(file));
        if (!was_post && !next.content->has_surface()) {
            next.effect.reset();
        }
        next.prefers_post = was_post;
    });
    if (worked) {
        dismiss_errors();
    }
}

void Document::show(const std::string& content) {
    attempt(content_, [this, content](Subject& next) { load_content(next, content); });
}

void Document::close_effect() {
    attempt(effect_, [](Subject& next) { next.effect.reset(); });
}

void Document::set_technique(int index) {
    if (subject_.effect->effect().data().techniques.at(index).refusal.empty()) {
        subject_.effect->effect().set_technique(index);
    }
}

void Document::set(const Setting& setting) {
    const FileTrace trace;
    FileTrace::note(effect_.watch.files());
    try {
        subject_.effect->set(setting);
    } catch (const Error& error) {
        report(error);
        effect_.error = error.what();
        return;
    }
    effect_.watch = FileWatch(trace.files());
    if (!effect_.failed) {
        effect_.error.clear();
    }
}

/// Only a fresh effect has the scene fill the parameter in again.
void Document::unset(const std::optional<std::string>& parameter) {
    const std::string_view part_marks = ".[";
    std::vector<Setting> kept = subject_.effect->settings();
    std::erase_if(kept, [&](const Setting& setting) {
        return !parameter || setting.name == parameter ||
               (setting.name.starts_with(*parameter) &&
                part_marks.find(setting.name[parameter->size()]) != std::string::npos);
    });
    attempt(effect_, [this, kept](Subject& next) {
        if (next.effect) {
            reload_effect(next, kept);
        }
    });
}

void Document::reload() {
    for (Part* part : {&content_, &effect_}) {
        attempt(*part, part->failed ? part->failed : part->reload);
    }
}

bool Document::reload_changed() {
    bool changed = false;
    for (Part* part : {&content_, &effect_}) {
        if (part->watch.poll()) {
            changed = true;
            attempt(*part, part->failed ? part->failed : part->reload);
        }
    }
    return changed && !content_.failed && !effect_.failed;
}

bool Document::attempt(Part& part, Change change) {
    const FileTrace trace;
    try {
        Subject next = subject_;
        change(next);
        draw_subject(next); // Scripts, pipelines and an effect's own textures show their faults only now.
        subject_ = std::move(next);
        part.failed = {};
        part.error.clear();
        part.warnings.clear();
    } catch (const Error& error) {
        report(error);
        part.failed = std::move(change);
        part.error = error.what();
        for (const auto& [file, stamp] : part.watch.files()) {
            FileTrace::note(file); // What is still on show stays watched, for when the error is dismissed.
        }
    }
    part.watch = FileWatch(trace.files());
    collect_warnings(part);
    return !part.failed;
}

void Document::dismiss_errors() {
    for (Part* part : {&content_, &effect_}) {
        part->failed = {};
        part->error.clear();
    }
}

void Document::collect_warnings(Part& part) {
    constexpr std::size_t most_kept = 100;
    for (std::string& warning : inbox_.take()) {
        if (part.warnings.size() < most_kept && std::ranges::count(part.warnings, warning) == 0) {
            part.warnings.push_back(std::move(warning));
        }
    }
}

void Document::draw_subject(const Subject& subject) {
    try {
        frame_->begin(surface_);
        subject.draw(*frame_, shot_);
        frame_->end();
    } catch (const Error&) {
        frame_.emplace(device_); // Whatever was half done goes with the old one.
        throw;
    }
}

void Document::draw(const FrameSurface& surface, const Shot& shot) {
    surface_ = surface;
    shot_ = shot;
    try {
        draw_subject(subject_);
        needs_picture_ = subject_.effect && subject_.effect->script().needs().picture;
        if (!picture_ || picture_.size() != surface.pixels) {
            picture_ = RenderTarget(device_, {.size = surface.pixels, .depth_format = Format::unknown});
        }
        // Over black, a premultiplied picture keeps its colours.
        Canvas& canvas = frame_->canvas();
        canvas.set_target(picture_);
        canvas.clear(Color::black());
        canvas.sprite(frame_->target().texture(), {0, 0});
        draw_error_.clear();
    } catch (const Error& error) {
        if (std::exchange(draw_error_, error.what()) != error.what()) {
            report(error);
        }
        if (!picture_) {
            throw;
        }
    }
    collect_warnings(subject_.effect ? effect_ : content_);
}

std::vector<std::string> Document::errors() const {
    std::vector<std::string> all;
    for (const std::string* error : {&effect_.error, &content_.error, &draw_error_}) {
        if (!error->empty() && std::ranges::count(all, *error) == 0) {
            all.push_back(*error);
        }
    }
    return all;
}

std::vector<std::string> Document::warnings() const {
    std::vector<std::string> all = effect_.warnings;
    all.insert(all.end(), content_.warnings.begin(), content_.warnings.end());
    return all;
}

} // namespace southpaw::tool
