#pragma once

#include "engine/base/source.h"
#include "engine/model/change.h"
#include <map>

namespace rehearse {

/// What really happened in an apply, as far as its log tells.
struct ApplyLog {
    enum class Ending { Completed, Failed, Open };

    struct Entry {
        Verb verb = Verb::Create;
        std::string address{};
        /// These tell two destroys of one address apart. A log has one or the other.
        std::string deposedKey{};
        std::string objectId{};
        /// Seconds from the first start. An open one ends where the log does.
        double start = 0;
        double end = 0;
        Ending ending = Ending::Open;
        /// The tool's words for why it failed. They may quote a value.
        std::string error{};
        /// Where in the log that error starts.
        std::optional<SourceRange> errorPlace{};
        /// What stands before its address in a run of several units, as in Resource.
        std::string side{};

        std::string_view addressInSide() const {
            return std::string_view(address).substr(side.empty() ? 0 : side.size() + 1);
        }
    };

    struct Error {
        std::string text{};
        SourceRange place{};
    };

    /// By start.
    std::vector<Entry> entries{};
    /// It has no clock, so starts were worked out from the order of its lines.
    bool startsAreReconstructed = false;
    /// It ends with a summary or an error, so no more is to come.
    bool isOver = false;
    /// Errors that name no operation.
    std::vector<Error> otherErrors{};

    /// By address, the first entry with an error. `indexErrors` fills it once the entries are complete.
    std::map<std::string, std::size_t, std::less<>> firstErrorAt{};

    void indexErrors() {
        for (std::size_t index = 0; index < entries.size(); ++index)
            if (!entries[index].error.empty())
                firstErrorAt.emplace(entries[index].address, index);
    }

    /// Empty if the log has none for that address.
    std::string_view errorOf(std::string_view address) const {
        const auto first = firstErrorAt.find(address);
        return first == firstErrorAt.end() ? std::string_view() : entries[first->second].error;
    }
};

} // namespace rehearse
