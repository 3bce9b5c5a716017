#include "app/document/job_runner.h"

#include <utility>

namespace rehearse {

JobRunner::JobRunner() {
    pool_.setMaxThreadCount(1);
    pool_.setExpiryTimeout(-1);
    pool_.setStackSize(32U << 20); // Graphviz recurses on the length of a path.
}

JobRunner::~JobRunner() {
    ++newest_;
    pool_.waitForDone();
}

void JobRunner::start(Job job) {
    const unsigned number = ++newest_;
    setBusy(true);
    pool_.start([this, number, job = std::move(job)] {
        int reported = 0;
        const Report report = [&](double done) {
            if (const int percent = static_cast<int>(done * 100); std::exchange(reported, percent) != percent)
                Q_EMIT progressed(percent);
            return number == newest_;
        };
        std::function<void()> deliver;
        try {
            deliver = report(0) ? job(report) : nullptr;
        } catch (const std::exception& error) {
            deliver = [this, diagnostic = describeFailure(error)] { Q_EMIT failed(diagnostic); };
        }
        QMetaObject::invokeMethod(this, [this, number, deliver = std::move(deliver)] {
            if (number != newest_)
                return;
            setBusy(false);
            if (deliver)
                deliver();
        });
    });
}

void JobRunner::cancel() {
    ++newest_;
    setBusy(false);
}

void JobRunner::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy)
        Q_EMIT busyChanged(busy);
}

} // namespace rehearse
