#pragma once

#include "app/export/formats.h"
#include "app/export/picture.h"
#include "engine/load/load.h"

namespace rehearse {

struct ExportJob {
    Scene scene{};
    Page page{};
    /// A row of the table of formats.
    const FileFormat* format = &fileFormats().front();
    /// For a bitmap.
    double scale = 2;
    /// One file for the start and one for each step, numbered.
    bool series = false;
    /// For a format that has pages: the series as one file.
    bool isOneFile = false;
    /// Whatever the scene shows.
    bool changesOnly = false;
    /// For a review. What is sensitive stays masked.
    bool showsValues = false;
    /// Hears how far a long export is, and may give it up.
    KeepGoing keepGoing{};

    bool goesOn(std::size_t done, std::size_t all) const;

    /// With all that the export needs worked into the scene, which may take a layout. Each file, copy and preview
    /// passes through here, off the GUI thread.
    ExportJob prepared() const;
    /// Of a prepared job.
    Picture picture() const { return composePicture(scene, page); }

    /// Of a prepared job: itself, or one for the start and one for each step of a series.
    std::vector<ExportJob> frames() const;

    /// The bytes of one file. Nothing if it was given up, or if they cannot be made, which has been reported.
    std::optional<QByteArray> encode(Diagnostics& diagnostics) const;
    /// The files that `write` makes for a path.
    std::vector<std::string> pathsFor(const std::string& path) const;
    bool write(const std::string& path, Diagnostics& diagnostics) const;
};

/// "old.infra → new.infra". `mark` follows each of the `marked` files.
QString nameOf(const Request& request, const std::vector<std::string>& marked = {}, const QString& mark = {});

/// A page that names what was read, and how.
Page pageFor(const Request& request, Page page);

/// How the input was read and applied, where that is not the default.
std::string describeSettings(const Page& page, const ApplyOptions& options, const Traits& traits);

} // namespace rehearse
