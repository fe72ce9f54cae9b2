#include "app/resources/workers.hpp"

#include <algorithm>

namespace southpaw::app {

Workers::~Workers() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    task_added_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

void Workers::add(Task& task) {
    // One core is left for drawing. More than a few readers would only wait for the device's thread.
    if (threads_.size() < std::clamp(std::thread::hardware_concurrency(), 2U, 5U) - 1) {
        threads_.emplace_back([this] { work(); });
    }
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(&task);
    task.is_shared = true;
    task_added_.notify_one();
}

void Workers::complete(Task& task) {
    if (task.is_shared) {
        std::unique_lock lock(mutex_);
        const auto unbegun = task.is_done ? waiting_.end() : std::ranges::find(waiting_, &task);
        if (unbegun == waiting_.end()) {
            task_done_.wait(lock, [&] { return task.is_done.load(); });
            return;
        }
        waiting_.erase(unbegun);
    }
    task.run();
    task.is_done = true;
}

void Workers::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        task_added_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
        if (stopping_) {
            return;
        }
        Task& task = *waiting_.front();
        waiting_.pop_front();
        lock.unlock();
        task.run();
        lock.lock();
        task.is_done = true;
        task_done_.notify_all();
    }
}

} // namespace southpaw::app
