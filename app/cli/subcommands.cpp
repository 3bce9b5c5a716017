#include "app/cli/subcommand.h"

namespace rehearse {

std::span<const Subcommand> subcommands() {
    static const Subcommand table[] = {
        reviewSubcommand(),   remedySubcommand(), checkSubcommand(), graphSubcommand(),  planSubcommand(),
        simulateSubcommand(), replaySubcommand(), stepsSubcommand(), exportSubcommand(),
    };
    return table;
}

const Subcommand* findSubcommand(std::string_view name) {
    for (const Subcommand& subcommand : subcommands())
        if (subcommand.name == name)
            return &subcommand;
    return nullptr;
}

} // namespace rehearse
