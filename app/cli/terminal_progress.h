#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace rehearse {

/// A line that says what long work is doing, and goes away again. Short work shows nothing.
class TerminalProgress {
public:
    using Write = std::function<void(const std::string& text)>;

    TerminalProgress(Write write, std::chrono::milliseconds patience);
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress() { end(); }

    /// "Laying out", with the share of that which is done.
    void tell(std::string_view doing, std::optional<double> done);
    /// Before anything else is printed.
    void end();

private:
    void keepShowing(std::chrono::milliseconds patience);

    Write write_;
    std::mutex mutex_;
    std::condition_variable ended_;
    bool hasEnded_ = false;
    std::string doing_;
    std::optional<double> done_;
    std::thread thread_;
};

} // namespace rehearse
