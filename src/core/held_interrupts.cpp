#include "core/held_interrupts.hpp"

#include "core/platform.hpp"

#include <atomic>
#include <csignal>
#include <mutex>

namespace southpaw {

namespace {

// Signals belong to the whole process, and so must these.
std::mutex holders_mutex;
std::atomic<int> holders = 0;
std::atomic<int> waiting_signal = 0;

void pass_on_waiting_signal() {
    if (const int number = waiting_signal.exchange(0); number != 0) {
        platform::send_to_process(number);
    }
}

void hold_signal(int number) {
    waiting_signal = number;
    if (holders == 0) { // The last has just gone, on another thread.
        pass_on_waiting_signal();
    }
}

} // namespace

HeldInterrupts::HeldInterrupts() {
    const std::scoped_lock lock(holders_mutex);
    if (holders++ == 0) {
        platform::replace_interrupt_handler(SIG_DFL, hold_signal);
    }
}

HeldInterrupts::~HeldInterrupts() {
    const std::scoped_lock lock(holders_mutex);
    if (holders == 1) {
        platform::replace_interrupt_handler(hold_signal, SIG_DFL);
    }
    if (--holders == 0) {
        pass_on_waiting_signal();
    }
}

bool HeldInterrupts::is_waiting() {
    return waiting_signal != 0;
}

} // namespace southpaw
