#include "contest.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace southpaw::bench {

namespace {

std::vector<std::string> scene_names() {
    std::vector<std::string> names{"all", "main", "wide", "files"};
    std::ranges::transform(all_cases(), std::back_inserter(names), &Case::name);
    return names;
}

std::vector<Case> chosen_cases(const std::vector<std::string>& names, const std::vector<std::string>& files) {
    std::vector<Case> cases = all_cases();
    std::erase_if(cases, [&](const Case& scene) {
        return std::ranges::none_of(names, [&](const std::string& name) {
            return name == "all" || name == scene.name || name == scene.group;
        });
    });
    for (const std::string& file : files) {
        cases.push_back(file_case(to_path(file)));
    }
    return cases;
}

int run(int argc, char** argv) {
    Rules rules;
    for (const Player& player : players()) {
        rules.peers.emplace_back(player.name);
    }
    std::vector<std::string> scenes;
    std::vector<std::string> files;
    std::string picture_folder;
    std::string chart;

    CLI::App app("Times Southpaw and its peers on the same scenes, and compares their pictures",
                 "southpaw_bench");
    app.add_option("--scene", scenes, "Scenes or groups of them; by default, main")
        ->check(CLI::IsMember(scene_names()));
    app.add_option("--load", files, "Time the loading of these images, fonts, models or effects")
        ->check(CLI::ExistingFile);
    app.add_option("--scale", rules.scales, "Of the object counts; by default 1, or 0.1 without a GPU")
        ->check(CLI::Range(0.0001, 50.0));
    app.add_option("--engine", rules.peers, "Only these, beside Southpaw")
        ->check(CLI::IsMember(std::vector(rules.peers)));
    app.add_flag("--quick", rules.quick, "One short run of each");
    app.add_flag("--json", rules.json, "Print the results as JSON, and the table on standard error");
    app.add_option("--pictures", picture_folder, "Save the last frames in this folder")
        ->check(CLI::ExistingDirectory);
    app.add_option("--chart", chart, "Draw the results into this SVG file");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    if (scenes.empty() && files.empty()) {
        scenes = {"main"};
    }
    rules.picture_folder = to_path(picture_folder);
    rules.chart = to_path(chart);
    return hold_contest(chosen_cases(scenes, files), rules) ? 0 : 1;
}

} // namespace

} // namespace southpaw::bench

int main(int argc, char** argv) {
    try {
        return southpaw::bench::run(argc, argv);
    } catch (const std::exception& error) {
        southpaw::Log().error(error.what());
        return 1;
    }
}
