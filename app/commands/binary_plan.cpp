#include "app/commands/binary_plan.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace rehearse {
namespace {

QFileInfo fileAt(const std::string& path) {
    return QFileInfo(QString::fromStdString(path));
}

bool needsItsTool(const Diagnostic& diagnostic) {
    return diagnostic.code == Code::UnsupportedPlan || diagnostic.code == Code::Encrypted;
}

} // namespace

BinaryPlanOffer::BinaryPlanOffer(Document& document, Banner& banner) : document_(document), banner_(banner) {
    connect(&process_, &QProcess::finished, this, &BinaryPlanOffer::finish);
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            banner_.say(tr("%1 did not start: %2").arg(process_.program(), process_.errorString()), Tone::Bad);
    });
    connect(&document, &Document::read, this, &BinaryPlanOffer::warnIfReplaced, Qt::QueuedConnection);
    connect(&document, &Document::opened, this, [this] {
        wasStopped_ = true;
        process_.kill();
    });
}

BinaryPlanOffer::~BinaryPlanOffer() {
    process_.disconnect(this);
    process_.kill();
    process_.waitForFinished();
}

std::vector<Banner::Offer> BinaryPlanOffer::offersFor(const Request& request, const std::string& path) {
    std::vector<Banner::Offer> offers;
    for (const char* tool : {"tofu", "terraform"})
        if (const QString program = QStandardPaths::findExecutable(tool); !program.isEmpty())
            offers.push_back(
                {tr("Run %1 show -json").arg(tool), [this, program, request, path] { run(program, request, path); }});
    return offers;
}

bool BinaryPlanOffer::offerFor(const Request& request, const Diagnostics& refusal) {
    const auto reason = std::ranges::find_if(refusal, needsItsTool);
    if (reason == refusal.end())
        return false;
    const auto path = std::ranges::find_if(request.inputs, [&](const std::string& input) {
        return !request.buffers.contains(input) && reason->message.starts_with(input + " ") && fileAt(input).isFile();
    });
    if (path == request.inputs.end())
        return false;
    const std::vector<Banner::Offer> offers = offersFor(request, *path);
    if (!offers.empty())
        banner_.say(tr("%1. The tool that made it may read it. That changes nothing, but it starts the providers that "
                       "are installed in the plan's folder.")
                        .arg(shown(fileAt(*path).fileName().toStdString() + reason->message.substr(path->size()))),
                    Tone::Caution, offers);
    return !offers.empty();
}

void BinaryPlanOffer::run(const QString& program, const Request& request, const std::string& path) {
    if (isRunning())
        return;
    request_ = request;
    path_ = path;
    modified_ = fileAt(path).lastModified();
    wasStopped_ = false;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("CHECKPOINT_DISABLE", "1"); // Or Terraform would ask the network for its newest version.
    process_.setProcessEnvironment(environment);
    process_.setWorkingDirectory(fileAt(path).absolutePath());
    process_.setStandardInputFile(QProcess::nullDevice());
    const auto stop = [this] {
        wasStopped_ = true;
        process_.kill();
        banner_.hide();
    };
    banner_.say(tr("Running %1 show -json…").arg(QFileInfo(program).fileName()), Tone::Neutral, {{tr("Stop"), stop}});
    process_.start(program, {"show", "-json", "-no-color", fileAt(path).absoluteFilePath()});
}

void BinaryPlanOffer::finish() {
    const QByteArray output = process_.readAllStandardOutput();
    QByteArray complaint = process_.readAllStandardError().simplified();
    complaint = complaint.mid(std::max<qsizetype>(complaint.indexOf("Error:"), 0), 500);
    if (wasStopped_)
        return;
    if (process_.exitStatus() != QProcess::NormalExit || process_.exitCode() != 0 || output.isEmpty())
        return banner_.say(
            tr("%1 could not read it. It must be the version that made the plan, and the plan must lie in "
               "the folder where `init` was run. It said: %2")
                .arg(QFileInfo(process_.program()).fileName(), shown(complaint.toStdString())),
            Tone::Bad, offersFor(request_, path_));
    request_.buffers[path_] = output.toStdString();
    document_.open(request_);
}

void BinaryPlanOffer::warnIfReplaced() {
    Request request = document_.request();
    if (request.buffers.erase(path_) > 0 && fileAt(path_).lastModified() != modified_)
        banner_.say(tr("The plan has changed on disk. This is still the old one."), Tone::Caution,
                    {{tr("Open the new one"), [this, request] { document_.open(request); }}});
}

} // namespace rehearse
