#include "engine/graphviz/second_process.h"

#include <algorithm>
#include <sys/mman.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace rehearse {

SecondProcess::SecondProcess(const std::vector<std::size_t>& sizes, const Task& task) {
    for (const std::size_t size : sizes)
        starts_.push_back(starts_.back() + size);
    void* const shared = mmap(nullptr, sharedBytes(), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return;
    progress_ = new (shared) Progress{.takenByCaller = 0, .firstDoneByCopy = taskCount()};

    const pid_t copy = fork();
    if (copy == 0)
        workBackwards(task);
    if (copy > 0)
        std::thread([copy] { waitpid(copy, nullptr, 0); }).detach();
}

SecondProcess::~SecondProcess() {
    if (!progress_)
        return;
    progress_->takenByCaller = taskCount(); // The copy ends after the task at hand.
    munmap(progress_, sharedBytes());
}

double* SecondProcess::numbersOf(std::size_t index) const {
    return reinterpret_cast<double*>(progress_ + 1) + starts_[index];
}

void SecondProcess::workBackwards(const Task& task) noexcept {
    // A lock that another thread held when the copy was made stays locked for good in the copy.
    constexpr unsigned mostSecondsForATask = 20;
    const pid_t caller = getppid();
    try {
        for (std::size_t left = taskCount(); left > progress_->takenByCaller && getppid() == caller; --left) {
            const std::size_t index = left - 1;
            alarm(mostSecondsForATask);
            std::ranges::copy(task(index), numbersOf(index));
            progress_->firstDoneByCopy = index;
        }
    } catch (...) {
        _exit(1); // The caller meets the same fault, and reports it.
    }
    _exit(0);
}

std::size_t SecondProcess::countAhead() const {
    if (!progress_)
        return 0;
    return taskCount() - std::max(progress_->firstDoneByCopy.load(), progress_->takenByCaller.load());
}

std::optional<std::vector<double>> SecondProcess::take(std::size_t index) {
    if (!progress_)
        return std::nullopt;
    progress_->takenByCaller = index + 1;
    if (index < progress_->firstDoneByCopy)
        return std::nullopt;
    return std::vector<double>(numbersOf(index), numbersOf(index + 1));
}

} // namespace rehearse
