#pragma once

#include "app/commands/banner.h"
#include "app/document/document.h"

#include <QDateTime>
#include <QProcess>

namespace rehearse {

/// Some saved plans can be read only by the tool that made them. This offers to run that, and never does so unasked.
/// What it prints stays in memory, since it may hold secrets.
class BinaryPlanOffer : public QObject {
    Q_OBJECT

public:
    BinaryPlanOffer(Document& document, Banner& banner);
    ~BinaryPlanOffer() override;

    /// False if it was not refused for such a plan, or there is no tool to offer.
    bool offerFor(const Request& request, const Diagnostics& refusal);
    bool isRunning() const { return process_.state() != QProcess::NotRunning; }

private:
    void run(const QString& program, const Request& request, const std::string& path);
    void finish();
    std::vector<Banner::Offer> offersFor(const Request& request, const std::string& path);
    void warnIfReplaced();

    Document& document_;
    Banner& banner_;
    QProcess process_;
    Request request_;
    /// The plan that was last handed to the tool, and how old it was then.
    std::string path_;
    QDateTime modified_;
    bool wasStopped_ = false;
};

} // namespace rehearse
