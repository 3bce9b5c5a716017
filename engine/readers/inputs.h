#pragma once

#include "engine/readers/table.h"

#include <map>

namespace rehearse {

/// Texts that stand in for files, by path: standard input once read, and edits not yet saved.
using Buffers = std::map<std::string, std::string>;

/// The one front door for every reader: it decodes a file and finds its row in the table of readers. What cannot be
/// read is reported and left out.
class Inputs {
public:
    Inputs(Sources& sources, const Buffers& buffers, Diagnostics& diagnostics)
        : sources_(sources), buffers_(buffers), diagnostics_(diagnostics) {}

    /// The same door, for files whose faults are not to be reported with the others.
    Inputs reportingTo(Diagnostics& diagnostics) const;
    const Sources& sources() const { return sources_; }

    /// A file, or those directly in a folder that some reader takes from there. Where there are none: the units of
    /// Terragrunt below it, or else their plans.
    std::vector<Input> open(const std::string& path);
    /// A file that should be a log, and so may have nothing of an apply in it yet.
    std::optional<Input> openLog(const std::string& path);
    /// The files of one format in a folder. Empty, with no report, where there are none.
    std::vector<FileId> openFolder(const std::string& folder, Format format);
    /// Terraform passes over the .tofu files that OpenTofu prefers.
    Inputs readingAsTerraform() const;
    /// A file that people write and that no reader takes, such as a table of facts.
    std::optional<FileId> openText(const std::string& path);
    /// A file in the syntax of Terraform source that other files name. Only a file of values may not be quoted.
    std::optional<FileId> openSource(const std::string& path, bool quotable);
    std::optional<FileId> findOpenSource(const std::string& path) const;
    /// Terraform source that lies inside another file.
    FileId addPacked(std::string path, std::string text);
    bool isPresent(const std::string& path) const;
    std::string textIfPresent(const std::string& path);

private:
    enum class Expecting { Anything, Log };

    std::vector<std::string> withUnsavedFiles(std::vector<std::string> paths) const;
    FileId addTextRead(const std::string& path, std::string text, bool quotable, std::optional<Dialect> dialect = {});
    std::optional<std::string> readText(const std::string& path);
    std::optional<Input> openFile(const std::string& path, Expecting expecting = Expecting::Anything);
    std::optional<Input> openJson(const std::string& path, std::string text, std::size_t start);
    Input openAsRecord(const std::string& path, std::string text);
    std::optional<Input> accept(const Reader& reader, const std::string& path, std::string text);
    std::nullopt_t refuse(const std::string& path, std::string_view what, std::string_view hint,
                          Code code = Code::Unrecognised);
    std::vector<Input> openUnits(const std::string& folder);
    std::nullopt_t refuseUnknown(const std::string& path);

    Sources& sources_;
    const Buffers& buffers_;
    Diagnostics& diagnostics_;
    bool readsTofuFiles_ = true;
    /// Source that several units or plans share is opened once.
    std::shared_ptr<std::map<std::string, FileId>> sourceFiles_ = std::make_shared<std::map<std::string, FileId>>();
    /// Of the text that was read last.
    Coding coding_ = Coding::Same;
    std::optional<std::size_t> firstStray_;
};

std::vector<FileId> filesOf(const std::vector<Input>& inputs);

} // namespace rehearse
