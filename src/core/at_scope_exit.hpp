#pragma once

#include <utility>

namespace southpaw {

/// Runs an action when its scope is left, by an exception too.
template <class Action>
class AtScopeExit {
public:
    explicit AtScopeExit(Action action) : action_(std::move(action)) {}
    ~AtScopeExit() { action_(); }
    AtScopeExit(const AtScopeExit&) = delete;
    AtScopeExit& operator=(const AtScopeExit&) = delete;

private:
    Action action_;
};

} // namespace southpaw
