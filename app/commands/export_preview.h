#pragma once

#include "app/export/exporter.h"

#include <QLabel>
#include <QTimer>

namespace rehearse {

class JobRunner;

/// Shows what an export will look like: a picture, a film as it plays, or the top of a comment or a page.
class ExportPreview : public QLabel {
public:
    ExportPreview();

    void showJob(const ExportJob& job);

    struct Frame {
        QImage image{};
        double seconds = 0;
    };

private:
    void showFrame(std::size_t index);

    JobRunner* jobs_;
    QTimer timer_;
    std::vector<Frame> frames_;
    std::size_t shownFrame_ = 0;
};

} // namespace rehearse
