#include "app/cli/terminal_progress.h"

#include <fmt/format.h>

namespace rehearse {

TerminalProgress::TerminalProgress(Write write, std::chrono::milliseconds patience)
    : write_(std::move(write)), thread_(&TerminalProgress::keepShowing, this, patience) {}

void TerminalProgress::tell(std::string_view doing, std::optional<double> done) {
    const std::scoped_lock lock(mutex_);
    doing_ = doing;
    done_ = done;
}

void TerminalProgress::end() {
    if (!thread_.joinable())
        return;
    {
        const std::scoped_lock lock(mutex_);
        hasEnded_ = true;
    }
    ended_.notify_one();
    thread_.join();
}

void TerminalProgress::keepShowing(std::chrono::milliseconds patience) {
    using namespace std::chrono;
    constexpr std::string_view clearLine = "\r\x1b[K";
    const steady_clock::time_point start = steady_clock::now();
    std::unique_lock lock(mutex_);
    const auto endsWithin = [&](milliseconds time) { return ended_.wait_for(lock, time, [&] { return hasEnded_; }); };
    if (endsWithin(patience))
        return;
    do {
        const std::string share = done_ ? fmt::format(", {:.0f}%", 100 * *done_) : "";
        write_(fmt::format("{}{}{} ({} s)", clearLine, doing_, share,
                           duration_cast<seconds>(steady_clock::now() - start).count()));
    } while (!endsWithin(200ms));
    write_(std::string(clearLine));
}

} // namespace rehearse
