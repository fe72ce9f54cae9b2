#pragma once

namespace southpaw {

/// While any of these exists, a signal that would end the process, such as Ctrl+C's, waits. It ends the
/// process when the last one goes. A signal that the program handles or ignores is left to the program.
class HeldInterrupts {
public:
    HeldInterrupts();
    ~HeldInterrupts();
    HeldInterrupts(const HeldInterrupts&) = delete;
    HeldInterrupts& operator=(const HeldInterrupts&) = delete;

    /// Whoever holds one should then clean up and let go.
    static bool is_waiting();
};

} // namespace southpaw
