#pragma once

#include "app/export/formats.h"

// For the table of formats alone. Everything else goes through ExportJob.

namespace rehearse {

std::optional<FileParts> encodeSvg(const ExportJob& job, Diagnostics& diagnostics);
std::optional<FileParts> encodePng(const ExportJob& job, Diagnostics& diagnostics);
std::optional<FileParts> encodePdf(const ExportJob& job, Diagnostics& diagnostics);
std::optional<FileParts> encodeDot(const ExportJob& job, Diagnostics& diagnostics);
std::optional<FileParts> encodeMermaid(const ExportJob& job, Diagnostics& diagnostics);

// film_encoders.cpp
std::optional<FileParts> encodeGif(const ExportJob& job, Diagnostics& diagnostics);
std::optional<FileParts> encodeAnimatedSvg(const ExportJob& job, Diagnostics& diagnostics);

// review_encoders.cpp
std::optional<FileParts> encodeComment(const ExportJob& job, Diagnostics& diagnostics);
std::optional<FileParts> encodeWebPage(const ExportJob& job, Diagnostics& diagnostics);

} // namespace rehearse
