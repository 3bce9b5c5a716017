#pragma once

#include "engine/base/diagnostic.h"

#include <QObject>
#include <QThreadPool>
#include <atomic>
#include <functional>

namespace rehearse {

/// Runs work off the GUI thread, one job at a time. Only the newest job delivers.
class JobRunner : public QObject {
    Q_OBJECT

public:
    /// Reports the share that is done; false means that no one waits for the result any more.
    using Report = std::function<bool(double done)>;
    /// Runs on the worker, and gives what is then to run on the GUI thread.
    using Job = std::function<std::function<void()>(const Report&)>;

    JobRunner();
    ~JobRunner() override;

    void start(Job job);
    /// The next job starts at once, beside what may still run. So it must share nothing with that which can change.
    void leaveBehind();
    void cancel();
    /// Of all runners, and also for what was given up.
    static bool isAnyAtWork();
    bool isBusy() const { return busy_; }

Q_SIGNALS:
    void busyChanged(bool busy);
    void progressed(int percent);
    void failed(const Diagnostic& diagnostic);

private:
    /// On the worker.
    std::function<void()> run(const Job& job, unsigned number);
    void addPool();
    void setBusy(bool busy);

    std::atomic<unsigned> newest_ = 0;
    bool busy_ = false;
    /// The last takes new jobs, and the others end what was left behind.
    std::vector<std::unique_ptr<QThreadPool>> pools_;
};

} // namespace rehearse
