#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace southpaw::app {

/// It stays its owner's, who must keep it until it is done or the workers have gone. So whatever it holds is
/// destroyed on the owner's thread.
struct Task {
    std::function<void()> run; ///< Must not throw.
    bool is_shared = false;    ///< With the workers.
    std::atomic<bool> is_done = false;
};

/// A few threads, which start when there is work for them. They drop what they have not begun when they go.
class Workers {
public:
    Workers() = default;
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    void add(Task& task);
    /// Runs the task here unless a worker has begun it, so the wait is never for other tasks.
    void complete(Task& task);

private:
    void work();

    std::mutex mutex_;
    std::condition_variable task_added_;
    std::condition_variable task_done_;
    std::deque<Task*> waiting_;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

} // namespace southpaw::app
