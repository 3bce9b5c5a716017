#include "app/document/alternatives_job.h"

namespace rehearse {

std::shared_ptr<const Presentation> freedElsewhere(std::shared_ptr<const Presentation> owner) {
    const Presentation* presentation = owner.get();
    auto handToWorker = [owner = std::move(owner)](const Presentation*) mutable {
        QThreadPool::globalInstance()->start([last = std::move(owner)] {});
    };
    return {presentation, std::move(handToWorker)};
}

AlternativesJob::AlternativesJob() {
    connect(&jobs_, &JobRunner::failed, this, &AlternativesJob::failed);
}

void AlternativesJob::follow(std::shared_ptr<const Presentation> picture) {
    const bool isSameStudy = picture && picture_ && picture->study == picture_->study;
    picture_ = std::move(picture);
    if (!isSameStudy) {
        jobs_.cancel();
        jobs_.leaveBehind();
        donor_.reset();
    }
    // A job that is under way for another view of this study is left to finish, since its result serves here too.
    if (picture_ && !picture_->hasAlternatives && !jobs_.isBusy())
        start();
}

void AlternativesJob::start() {
    jobs_.start([this, picture = picture_, donor = donor_](const JobRunner::Report& report) {
        const auto complete = freedElsewhere(withAlternatives(picture, donor.get(), [&] { return report(0); }));
        return [this, picture, complete] { deliver(picture, complete); };
    });
}

void AlternativesJob::deliver(const std::shared_ptr<const Presentation>& startedWith,
                              std::shared_ptr<const Presentation> complete) {
    donor_ = std::move(complete);
    if (picture_ != startedWith) {
        start(); // The view has changed meanwhile.
        return;
    }
    picture_ = donor_;
    Q_EMIT completed(picture_);
}

} // namespace rehearse
