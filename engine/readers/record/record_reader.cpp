#include "engine/readers/record/record_reader.h"

#include "engine/base/text.h"
#include "engine/input/folder.h"
#include "engine/input/opening.h"
#include "engine/readers/record/block_forms.h"
#include "engine/readers/record/declare.h"
#include "engine/readers/record/links.h"
#include "engine/readers/record/lints.h"
#include "engine/readers/record/measure.h"
#include "engine/readers/record/overlay_reader.h"
#include "engine/readers/record/placement.h"
#include "engine/readers/record/record_scope.h"
#include "engine/readers/record/resources.h"
#include "engine/readers/record/type_checks.h"
#include "engine/syntax/parser.h"

#include <future>

namespace rehearse {
namespace {

using namespace record;

constexpr Traits recordTraits{
    .holdsAChange = true,
    .isItsOwnPlatform = true,
    .declaresEveryValue = true,
    .canBeCompared = true,
    .canBeReadLeniently = true,
    .linkField = "linked",
};

std::vector<syntax::Body> parseAll(const Sources& sources, const std::vector<FileId>& files, Diagnostics& diagnostics) {
    std::vector<syntax::Body> bodies;
    bodies.reserve(files.size());
    for (const FileId file : files)
        bodies.push_back(syntax::parseFile(sources, file, Dialect::Record, diagnostics));
    return bodies;
}

bool isWrongCall(const Diagnostics& diagnostics) {
    constexpr int statusOfWrongCall = 2;
    return exitStatus(diagnostics) == statusOfWrongCall;
}

} // namespace

bool startsLikeRecord(std::string_view text) {
    const auto [word, rest] = openingOf(text);
    return isBlockKeyword(word) && !rest.starts_with(".") && contains(rest, "{");
}

std::vector<std::string> recordsIn(const std::string& folder) {
    return filesIn(folder, {".infra"});
}

Model readRecord(const Sources& sources, const std::vector<FileId>& files, const RecordOptions& options,
                 Diagnostics& diagnostics) {
    Declarations declarations = declare(parseAll(sources, files, diagnostics), options, diagnostics);
    Model model{
        .traits = recordTraits,
        .environments = declarations.environmentNames,
        .environment = declarations.environment.name,
    };
    if (isWrongCall(diagnostics)) // Without its environment, every use of it would be an error too.
        return model;

    const Types types(declarations.others, diagnostics);
    const std::vector<ZonedNetwork> networks = injectSubnets(declarations, types, diagnostics);
    Paths paths(declarations, types, diagnostics);
    spellOutAttachments(declarations, paths);
    const Evaluation evaluation = evaluateFields(declarations, paths, diagnostics);
    auto metrics = std::async(std::launch::async, [&] { return measure(declarations, types, paths, evaluation); });
    if (!options.untyped)
        checkTypes(declarations, types, diagnostics);

    RecordScope scope(declarations, paths);
    Settings settings(scope, diagnostics);
    model.resources.reserve(declarations.resources.size());
    for (const Owner& owner : declarations.resources) {
        Resource resource = readResource(owner, declarations, paths, settings, diagnostics);
        if (options.untyped)
            resource.after->refusal = platformRefusalOf(owner, declarations, types);
        model.resources.push_back(std::move(resource));
    }
    addLinks(sources, declarations, evaluation, paths, model);
    dealMachinesToSubnets(networks, model);
    model.overlay = readOverlay(sources, declarations.others, settings);

    warnOfStringReferences(declarations, diagnostics);
    warnOfOrphans(declarations, model, settings, diagnostics);
    model.metrics = metrics.get();
    return model;
}

} // namespace rehearse
