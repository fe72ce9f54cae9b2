#include <southpaw/app/resources.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/hlsl/effect_file.hpp>

#include <algorithm>

namespace southpaw {

namespace fs = std::filesystem;

namespace {

/// Keeps a worker's messages for the device's thread, since a log need not be safe for threads.
class HeldMessages {
public:
    Log log() {
        return Log([this](LogLevel level, std::string_view text) { messages_.emplace_back(level, text); });
    }

    void send_to(const Log& log) const {
        constexpr std::array writers{&Log::info, &Log::warning, &Log::error};
        for (const auto& [level, text] : messages_) {
            (log.*writers[static_cast<int>(level)])(text);
        }
    }

private:
    std::vector<std::pair<LogLevel, std::string>> messages_;
};

} // namespace

Finish<Texture> Loader<Texture>::read(const fs::path& file, const Options& options) {
    const ImageSource source = texture_source(file, options);
    return [file, source, image = source()](Resources& resources) mutable {
        return Texture(resources.device(), std::move(image), {.name = to_utf8(file)}, source);
    };
}

Finish<Font> Loader<Font>::read(const fs::path& file, const Options& options) {
    return [content = load_font_content(file, options)](Resources& resources) mutable {
        return Font(resources.device(), std::move(content));
    };
}

Finish<Model> Loader<Model>::read(const fs::path& file, const Options& options) {
    HeldMessages messages;
    ModelData data = load_model_data(file, messages.log(), options);
    for (Image& image : data.images) {
        image = with_mips(std::move(image)); // Or else the device's thread would.
    }
    return [file, messages, data = std::move(data)](Resources& resources) mutable {
        messages.send_to(resources.device().log());
        return Model(resources.device(), std::move(data), file);
    };
}

Finish<Effect> Loader<Effect>::read(const fs::path& file, const Options& options) {
    HeldMessages messages;
    Options quiet = options;
    quiet.log = messages.log();
    hlsl::EffectData data = hlsl::load_effect(file, quiet);
    return [file, log = options.log, messages, data = std::move(data)](Resources& resources) mutable {
        messages.send_to(log);
        return Effect(resources.device(), std::move(data), file);
    };
}

bool Loader<Effect>::same(const Options& a, const Options& b) {
    const auto rest = [](const Options& options) {
        return std::tie(options.include_folders, options.row_major, options.warnings_as_errors,
                        options.forms);
    };
    const auto define = [](const hlsl::Define& one) { return std::tie(one.name, one.value); };
    return rest(a) == rest(b) && std::ranges::equal(a.defines, b.defines, {}, define, define);
}

} // namespace southpaw
