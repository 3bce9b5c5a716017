#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace rehearse {

/// Gives Graphviz a second core, which a thread cannot, since Graphviz keeps its state in globals.
///
/// A copy of this process works through some tasks from the last one backwards, while the caller goes on from the
/// first. The caller never waits for it, so a copy that is slow, dies or cannot be made costs only time.
class SecondProcess {
public:
    /// It must give the same numbers in either process, and must not need another thread.
    using Task = std::function<std::vector<double>(std::size_t index)>;

    /// `sizes` has, for each task, how many numbers it gives.
    SecondProcess(const std::vector<std::size_t>& sizes, const Task& task);
    ~SecondProcess();
    SecondProcess(const SecondProcess&) = delete;
    SecondProcess& operator=(const SecondProcess&) = delete;

    /// Ask in order. Nothing if the copy has not got that far, and the task is then the caller's.
    std::optional<std::vector<double>> take(std::size_t index);
    /// How many tasks the copy has done that have not been asked for yet.
    std::size_t countAhead() const;

private:
    /// At the start of the memory that the two share. The numbers follow it.
    struct Progress {
        std::atomic<std::size_t> takenByCaller;
        std::atomic<std::size_t> firstDoneByCopy;
    };

    [[noreturn]] void workBackwards(const Task& task) noexcept;
    std::size_t taskCount() const { return starts_.size() - 1; }
    std::size_t sharedBytes() const { return sizeof(Progress) + starts_.back() * sizeof(double); }
    double* numbersOf(std::size_t index) const;

    /// Where the numbers of each task start, and where those of the last end.
    std::vector<std::size_t> starts_{0};
    /// Null if no memory could be shared.
    Progress* progress_ = nullptr;
};

} // namespace rehearse
