#pragma once

#include <QImage>
#include <optional>

struct GifFileType;

namespace rehearse {

/// A GIF that loops. Each frame holds only the pixels that differ from the last, in colours of its own.
class GifWriter {
public:
    explicit GifWriter(QSize size);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    /// The image is opaque, and of the film's size.
    void addFrame(const QImage& image, double seconds);
    /// Nothing if giflib has failed.
    std::optional<QByteArray> finish();

private:
    void check(int status);
    void writeLoop();
    void writeDelay(double seconds, int transparent);

    QByteArray bytes_;
    GifFileType* file_ = nullptr;
    bool hasFailed_ = false;
    QImage last_;
};

} // namespace rehearse
