#include "contest.hpp"

#include "chart.hpp"
#include "measure.hpp"
#include "process.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/gpu/device.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace southpaw::bench {

namespace {

using Json = nlohmann::ordered_json;

/// A peer whose picture differs in more pixels than this did not draw the same.
constexpr double most_differing_share = 0.01;

std::string to_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

struct Outcome {
    Json figures;
    std::optional<Image> picture;
};

/// A line of JSON, and then any picture's size and pixels.
std::string pack(const Measurement& result) {
    const Size size = result.picture ? result.picture->size() : Size{};
    const Json figures{{"ms", result.ms},
                       {"cpu_ms", result.cpu_ms},
                       {"gpu_ms", or_null(result.gpu_ms)},
                       {"first_frame_ms", result.first_frame_ms},
                       {"memory_mib", or_null(result.memory_mib)},
                       {"draws", or_null(result.draws)},
                       {"adapter", result.adapter}};
    std::string packed = to_text(Json::array({figures, size.width, size.height}), -1) + '\n';
    if (result.picture) {
        const std::span<const std::byte> pixels = result.picture->bytes();
        packed.append(reinterpret_cast<const char*>(pixels.data()), pixels.size());
    }
    return packed;
}

Outcome unpack(std::string_view packed) {
    const std::size_t line_end = packed.find('\n');
    const Json line = Json::parse(packed.substr(0, line_end));
    Outcome outcome{.figures = line[0]};
    if (const auto pixels = std::as_bytes(std::span(packed.substr(line_end + 1))); !pixels.empty()) {
        outcome.picture.emplace(ImageDesc{.size = {line[1].get<int>(), line[2].get<int>()}},
                                Bytes(pixels.begin(), pixels.end()));
    }
    return outcome;
}

class Contest {
public:
    explicit Contest(const Rules& rules) : rules_(rules), table_(rules.json ? stderr : stdout) {
        fmt::print(table_, "{:18} {:11} {:>8} {:>9} {:>9} {:>9} {:>8} {:>6} {:>6} {:>7}  {}\n", "scene",
                   "engine", "objects", "ms", "CPU ms", "GPU ms", "start ms", "MiB", "draws", "differ%",
                   "adapter");
    }

    void run(const Case& scene, double scale) {
        const int count = std::max(static_cast<int>(scene.count * scale), 1);
        std::optional<Image> reference;
        for (const Entrant& entrant : scene.enter(count)) {
            const bool is_peer = entrant.name != southpaw_player().name;
            if (is_peer && std::ranges::count(rules_.peers, entrant.name) == 0) {
                continue;
            }
            try {
                if (std::optional<Outcome> outcome = play(entrant)) {
                    reference = is_peer ? std::move(reference) : outcome->picture;
                    record({{"scene", scene.name}, {"engine", entrant.name}, {"objects", count}}, *outcome,
                           reference);
                }
            } catch (const Error& error) {
                Log().warning(fmt::format("{} cannot do {}: {}", entrant.name, scene.name, error.what()));
                succeeded_ &= is_peer;
            }
        }
    }

    bool finish() const {
        if (rules_.json) {
            fmt::print("{}\n", to_text(rows_, 2));
        }
        if (!rules_.chart.empty() && !rows_.empty()) {
            const std::string chart = draw_chart(bars_, rows_[0]["adapter"].get<std::string>());
            write_file(rules_.chart, bytes_of(chart));
        }
        return succeeded_;
    }

private:
    std::optional<Outcome> play(const Entrant& entrant) const {
        const std::string packed = run_apart([&] {
            const std::optional<Measurement> result =
                measure(entrant.start, rules_.quick ? quick_effort : Effort{});
            return result ? pack(*result) : std::string();
        });
        return packed.empty() ? std::nullopt : std::optional(unpack(packed));
    }

    void record(Json row, const Outcome& outcome, const std::optional<Image>& reference) {
        const auto scene = row["scene"].get<std::string>();
        const auto engine = row["engine"].get<std::string>();
        row.update(outcome.figures);
        const bool is_compared = outcome.picture && reference;
        const double differing = is_compared ? share_that_differs(*reference, *outcome.picture) : 0;
        row["differing_share"] = is_compared ? Json(differing) : Json();

        const auto cell = [&](const char* key, int decimals, double factor = 1) {
            return row[key].is_null() ? "-"
                                      : fmt::format("{:.{}f}", row[key].get<double>() * factor, decimals);
        };
        fmt::print(table_, "{:18} {:11} {:>8} {:>9} {:>9} {:>9} {:>8} {:>6} {:>6} {:>7}  {}\n",
                   printable(scene), engine, cell("objects", 0), cell("ms", 3), cell("cpu_ms", 3),
                   cell("gpu_ms", 3), cell("first_frame_ms", 0), cell("memory_mib", 0), cell("draws", 0),
                   cell("differing_share", 3, 100), row["adapter"].get<std::string>());
        std::fflush(table_);

        if (differing > most_differing_share) {
            Log().error(
                fmt::format("{} drew {} differently, so its times cannot be compared", engine, scene));
            succeeded_ = false;
        }
        if (outcome.picture && !rules_.picture_folder.empty()) {
            save_png(*outcome.picture,
                     rules_.picture_folder / to_path(fmt::format("{}-{}.png", scene, engine)));
        }
        bars_.push_back({fmt::format("{} ({})", scene, cell("objects", 0)), engine, row["ms"].get<double>(),
                         row["cpu_ms"].get<double>()});
        rows_.push_back(std::move(row));
    }

    const Rules& rules_;
    std::FILE* table_;
    Json rows_ = Json::array();
    std::vector<Bar> bars_;
    bool succeeded_ = true;
};

bool adapter_is_software() {
    return run_apart([] { return Device().adapter().kind == AdapterKind::software ? "yes" : "no"; }) == "yes";
}

} // namespace

bool hold_contest(const std::vector<Case>& cases, const Rules& rules) {
    const double drawing_scale = rules.scales.empty() && adapter_is_software() ? 0.1 : 1;
    Contest contest(rules);
    for (const Case& scene : cases) {
        const std::vector usual{scene.group == "files" ? 1 : drawing_scale};
        for (const double scale : rules.scales.empty() ? usual : rules.scales) {
            contest.run(scene, scale);
        }
    }
    return contest.finish();
}

} // namespace southpaw::bench
