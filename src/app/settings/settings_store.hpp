#pragma once

#include "app/notices.hpp"

#include <southpaw/app/app.hpp>

namespace southpaw::app {

/// An App's settings file, if it has one. Nothing that is wrong with the file stops the program.
class SettingsStore {
public:
    SettingsStore(const AppDesc& desc, Notices& notices);

    /// The program's own, with the saved ones on top.
    GraphicsSettings load(const AppDesc& desc);
    void save(const GraphicsSettings& settings);
    bool has_saved() const { return has_saved_; }

private:
    Notices& notices_;
    std::optional<std::filesystem::path> file_;
    bool has_saved_ = false;
};

} // namespace southpaw::app
