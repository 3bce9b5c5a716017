#include "app/document/job_runner.h"

#include <utility>

namespace rehearse {
namespace {

/// Graphviz recurses on the length of a path.
constexpr unsigned workerStackBytes = 32U << 20;

std::atomic<int> jobsAtWork = 0;

} // namespace

JobRunner::JobRunner() {
    addPool();
}

JobRunner::~JobRunner() {
    ++newest_;
    pools_.clear(); // Each waits for its jobs.
}

void JobRunner::addPool() {
    QThreadPool& pool = *pools_.emplace_back(std::make_unique<QThreadPool>());
    pool.setMaxThreadCount(1);
    pool.setExpiryTimeout(-1);
    pool.setStackSize(workerStackBytes);
}

void JobRunner::leaveBehind() {
    // Each may hold a large input, so there is an end to it.
    constexpr std::size_t mostAtOnce = 4;
    if (pools_.back()->activeThreadCount() == 0)
        return;
    std::erase_if(pools_, [](const std::unique_ptr<QThreadPool>& pool) { return pool->activeThreadCount() == 0; });
    if (pools_.size() < mostAtOnce)
        addPool();
}

void JobRunner::start(Job job) {
    const unsigned number = ++newest_;
    setBusy(true);
    pools_.back()->start([this, number, job = std::move(job)] {
        ++jobsAtWork;
        std::function<void()> deliver = run(job, number);
        --jobsAtWork;
        QMetaObject::invokeMethod(this, [this, number, deliver = std::move(deliver)] {
            if (number != newest_)
                return;
            setBusy(false);
            if (deliver)
                deliver();
        });
    });
}

std::function<void()> JobRunner::run(const Job& job, unsigned number) {
    if (number != newest_)
        return nullptr;
    int reported = 0;
    const Report report = [&](double done) {
        const int percent = static_cast<int>(done * 100);
        if (percent != reported && number == newest_)
            Q_EMIT progressed(percent);
        reported = percent;
        return number == newest_;
    };
    try {
        return job(report);
    } catch (const std::exception& error) {
        return [this, diagnostic = describeFailure(error)] { Q_EMIT failed(diagnostic); };
    }
}

bool JobRunner::isAnyAtWork() {
    return jobsAtWork > 0;
}

void JobRunner::cancel() {
    ++newest_;
    setBusy(false);
}

void JobRunner::setBusy(bool busy) {
    if (busy == busy_)
        return;
    busy_ = busy;
    Q_EMIT busyChanged(busy);
}

} // namespace rehearse
