#pragma once

#include "app/export/formats.h"

// For the table of formats alone. Everything else goes through ExportJob.

namespace rehearse {

std::optional<QByteArray> encodeSvg(const ExportJob& job, Diagnostics& diagnostics);
std::optional<QByteArray> encodePng(const ExportJob& job, Diagnostics& diagnostics);
std::optional<QByteArray> encodePdf(const ExportJob& job, Diagnostics& diagnostics);
std::optional<QByteArray> encodeDot(const ExportJob& job, Diagnostics& diagnostics);
std::optional<QByteArray> encodeMermaid(const ExportJob& job, Diagnostics& diagnostics);

// film_encoders.cpp
std::optional<QByteArray> encodeGif(const ExportJob& job, Diagnostics& diagnostics);
std::optional<QByteArray> encodeAnimatedSvg(const ExportJob& job, Diagnostics& diagnostics);

// review_encoders.cpp
std::optional<QByteArray> encodeComment(const ExportJob& job, Diagnostics& diagnostics);
std::optional<QByteArray> encodeWebPage(const ExportJob& job, Diagnostics& diagnostics);

} // namespace rehearse
