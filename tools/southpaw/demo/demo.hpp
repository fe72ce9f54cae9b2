#pragma once

#include <southpaw/app/app.hpp>

namespace southpaw::demo {

struct Stage;

/// A small first-person game on the public API: walk through a shrine on a lake, and shoot its wisps.
class Demo {
public:
    /// It opens with its menu, at `time` seconds. The App must outlive it.
    explicit Demo(App& app, float time = 0);
    ~Demo();
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;

    /// Updates and draws.
    void run(Frame& frame);

private:
    std::unique_ptr<Stage> stage_;
    States states_;
};

} // namespace southpaw::demo
