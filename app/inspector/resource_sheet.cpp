#include "app/commands/resource_menu.h"
#include "app/document/exploring.h"
#include "app/inspector/sheet.h"
#include "app/widgets/lists.h"
#include "app/widgets/widgets.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/study/what_ifs.h"
#include "engine/view/progress.h"

#include "app/widgets/window_words.h"
#include "engine/view/reasons.h"
#include <QCheckBox>
#include <QMenu>
#include <utility>

namespace rehearse {
namespace {

constexpr std::size_t mostListed = 12;

QString sentence(const std::string& text) {
    return text.empty() ? QString() : shown(text) + ".";
}

void writeWayToCard(Sheet& sheet, ResourceId id) {
    const View& view = sheet.scene.view();
    const CardId card = view.showsOperations ? CardId(none) : view.nodes[id].card;
    const std::string& fold = sheet.scene.foldTargets.toUnfold;
    if (card != none && view.cards[card].isStack()) {
        const QString text = Sheet::tr("One of %1 alike. Draw each apart").arg(view.cards[card].nodes.size());
        sheet.add(makeButton(text, "link", [&document = sheet.document, fold] { setGroupOpen(document, fold, true); }));
    } else if (!sheet.scene.cone || !fold.empty()) {
        sheet.add(makeButton(sheet.scene.cone ? Sheet::tr("Unfold to it") : Sheet::tr("Show it in the graph"), "link",
                             [&document = sheet.document, id] { revealResource(document, id); }));
    }
}

void writeHeading(Sheet& sheet, ResourceId id) {
    const Rehearsal& rehearsal = sheet.rehearsal;
    const Change& change = rehearsal.changeOf(id);
    sheet.text(shown(rehearsal.model().nameOf(id)), "title");
    QStringList facts;
    if (rehearsal.isPlanned())
        facts.append((shown(change.glyph()) + " " + shown(nameOf(change.action))).trimmed());
    if (const int round = firstRoundOf(rehearsal, id); round >= 0)
        facts.append(Sheet::tr("starts in round %1").arg(round));
    if (rehearsal.model().resources[id].synthetic)
        facts.append(Sheet::tr("injected"));
    if (rehearsal.graph().roundOf[id] < 0)
        facts.append(Sheet::tr("blocked by a cycle"));
    sheet.text(facts.join("  ·  "), "muted");
    if (!isToldByItsFields(change) || change.createFirst)
        sheet.text(sentence(describeCause(rehearsal, id)));
    writeWayToCard(sheet, id);
}

void writeCauses(Sheet& note, const std::vector<ResourceId>& causes) {
    constexpr std::size_t mostCauses = 3;
    const std::span<const ResourceId> few = firstFew(causes, mostCauses);
    for (std::size_t i = 0; i < few.size(); ++i) {
        if (few[i] == note.scene.selection.resource)
            continue;
        note.link(shown(note.rehearsal.model().nameOf(few[i])), {few[i]});
        // One line serves a run of resources with the same cause.
        const std::string why = describeCause(note.rehearsal, few[i]);
        if (i + 1 == few.size() || why != describeCause(note.rehearsal, few[i + 1]))
            note.text(shown(why), "small");
    }
    note.more(causes.size(), mostCauses);
}

void writeCreateFirstOffer(Sheet& sheet, const std::vector<ResourceId>& causes) {
    std::vector<WhatIf> remedy;
    for (const ResourceId cause : causes)
        remedy.push_back({WhatIf::Kind::CreateFirst, {sheet.rehearsal.model().nameOf(cause)}});
    if (const std::string& field = sheet.rehearsal.changeOf(causes[0]).keptName; !field.empty())
        sheet.text(Sheet::tr("Create first would need another %1 for the new one.").arg(shown(field)), "small");
    sheet.gap();
    sheet.add(makeButton(Sheet::tr("Try create first"), "", [&document = sheet.document, remedy] {
        document.changeOptions(Sheet::tr("Try Create First"), [&](ApplyOptions& options) {
            options.plan.createFirst.reset();
            for (const WhatIf& whatIf : remedy)
                ask(options, whatIf);
        });
    }));
}

void writePool(Sheet& sheet, const Capacity& pool) {
    const std::vector<ResourceId> causes = causesOfLoss(sheet.rehearsal, pool);
    const auto isOfThisPool = [&](const Finding& finding) {
        return finding.resource == sheet.scene.selection.resource && finding.pool == pool.wiring;
    };
    const bool isToldAlready = std::ranges::any_of(sheet.scene.review().findings, isOfThisPool);
    if (isToldAlready && !causes.empty())
        writeCreateFirstOffer(sheet, causes);
    if (isToldAlready)
        return;

    const Remark loss = describeLoss(pool);
    Sheet note = sheet.note(shown(pool.name + ": " + loss.text), loss.tone);
    if (!pool.losesCapacity())
        note.text(Sheet::tr("Never fewer than %1 serving, and up to %2 standing at once.")
                      .arg(pool.leastServing)
                      .arg(pool.mostStanding),
                  "small");
    if (causes.empty())
        return;
    note.text(Sheet::tr("The old is destroyed before the new serves."), "small");
    writeCauses(note, causes);
    writeCreateFirstOffer(note, causes);
}

bool isToldElsewhere(const Sheet& sheet, const Diagnostic& diagnostic) {
    if (diagnostic.code == Code::Race || diagnostic.code == Code::LuckyOrder ||
        (diagnostic.code == Code::UnknownCount && sheet.rehearsal.model().traits.isEvaluated))
        return true;
    if (diagnostic.code == Code::Failed && !loggedErrorOf(sheet.rehearsal, sheet.scene.selection.resource).empty())
        return true;
    const bool isAFinding = diagnostic.code == Code::Failed || diagnostic.code == Code::NameClash;
    return isAFinding && sheet.scene.review().obstacle != Obstacle::Replay;
}

void writeLoggedError(Sheet& sheet, ResourceId id) {
    const std::string_view error = loggedErrorOf(sheet.rehearsal, id);
    if (error.empty())
        return;
    Sheet note = sheet.note(Sheet::tr("The error in the log"), Tone::Bad);
    if (!sheet.document.showsValues())
        return note.text(Sheet::tr("It is hidden with the values, since it may quote one."), "small");
    const std::vector<std::string_view> lines = split(error, '\n');
    for (const std::string_view line : firstFew(lines, mostListed))
        note.text(shown(line));
}

void writeNotes(Sheet& sheet, ResourceId id) {
    const Rehearsal& rehearsal = sheet.rehearsal;
    const auto isAbout = [&](const Diagnostic& diagnostic) {
        if (diagnostic.address.empty() && sheet.scene.presentation->errorOn.contains(id))
            return resourceAtFault(*rehearsal.loaded, diagnostic) == id;
        return diagnostic.address == rehearsal.model().nameOf(id);
    };
    writeFindings(sheet, id);
    for (const Diagnostic& diagnostic : rehearsal.diagnostics)
        if (isAbout(diagnostic) && !isToldElsewhere(sheet, diagnostic)) {
            const bool isError = diagnostic.severity == Severity::Error;
            Sheet note = isError ? sheet.note(Sheet::tr("Error, at the %1 stage").arg(shown(nameOf(diagnostic.stage))),
                                              Tone::Bad)
                                 : sheet.note(Sheet::tr("Warning"), Tone::Caution);
            note.text(messageInWindow(diagnostic));
            note.text(hintInWindow(diagnostic), "small");
        }
    const std::string lost = describeDataLoss(rehearsal.changeOf(id));
    if (!lost.empty() && sheet.scene.review().obstacle == Obstacle::Replay)
        sheet.note(Sheet::tr("Data loss"), Tone::Bad).text(Sheet::tr("The change loses %1.").arg(shown(lost)));
    writeRequirements(sheet, id, none);
    if (has(rehearsal.plan.waiting, id))
        sheet.note(Sheet::tr("Held up"), Tone::Caution)
            .text(Sheet::tr("The whole plan is rejected, so this change waits too."));
    if (const std::vector<const Capacity*> pools = poolsOf(rehearsal, id); !pools.empty())
        writePool(sheet, *pools[0]);
}

void writeOperations(Sheet& sheet, ResourceId id) {
    const Rehearsal& rehearsal = sheet.rehearsal;
    const std::span<const OperationId> own = rehearsal.operations.of(id);
    if (own.empty() || rehearsal.trace.runs.empty())
        return;
    sheet.section(Sheet::tr("Operations"));

    // The units of a count all take the same steps, so the first stands for them.
    std::vector<OperationId> few;
    std::map<Verb, int> times;
    for (const OperationId operation : own)
        if (times[rehearsal.operations.list[operation].verb]++ == 0)
            few.push_back(operation);
    for (std::size_t i = 0; i < few.size(); ++i) {
        const Operation& operation = rehearsal.operations.list[few[i]];
        const Run& run = rehearsal.trace.runs[few[i]];
        QString title = shown(nameOf(operation.verb));
        if (times[operation.verb] > 1)
            title += QString(" ×%1").arg(times[operation.verb]);
        if (run.outcome != Outcome::Applied)
            title += " · " + shown(nameOf(run.outcome));
        QString timing;
        if (run.ran())
            timing = Sheet::tr("%1, at %2")
                         .arg(shown(formatDuration(run.end - run.start)), shown(formatDuration(run.start)));
        sheet.link(title, {id, few[i]}, {}, timing);
        // One line serves a run of operations whose durations have the same source.
        if (i + 1 == few.size() ||
            rehearsal.operations.list[few[i + 1]].duration.source() != operation.duration.source())
            sheet.text(shown(operation.duration.source()), "small");
    }
}

void writeValuesSwitch(Sheet& sheet) {
    if (!sheet.rehearsal.model().traits.hidesValues)
        return;
    auto* reveal = new QCheckBox(Sheet::tr("Show values"));
    reveal->setChecked(sheet.document.showsValues());
    reveal->setFocusPolicy(Qt::TabFocus);
    reveal->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    reveal->setToolTip(Sheet::tr("What the plan marks as sensitive stays masked, but any other value may be a secret "
                                 "too. Hide them while your screen is shared."));
    QObject::connect(reveal, &QCheckBox::toggled, &sheet.document, &Document::setShowValues);
    sheet.add(reveal);
}

void writeRepetition(Sheet& sheet, ResourceId id) {
    constexpr qsizetype longestText = 300;
    const Resource& resource = sheet.rehearsal.model().resources[id];
    if (!resource.repetition)
        return;
    const Repetition& why = *resource.repetition;
    sheet.section(resource.presence == Presence::Absent ? Sheet::tr("Why it has no instance")
                                                        : Sheet::tr("Why these instances"));
    if (!why.doubt.empty())
        sheet.text(Sheet::tr("They are unknown: %1.").arg(shown(why.doubt)), "", Tone::Caution);
    const std::string_view written = sheet.rehearsal.loaded->sources.textOf(why.where);
    const QString expression = QString::fromUtf8(written).simplified().left(longestText);
    sheet.origin({why.argument + " = " + (sheet.document.showsValues() ? expression.toStdString() : "…"), why.where},
                 true);
    for (const Field& variable : why.variables) {
        const std::string value = variable.value.unknown() ? "(unknown)" : variable.value.display();
        const std::string line = sheet.document.showsValues() ? variable.name + " = " + value : variable.name;
        sheet.add(makeParagraph(shown(line).left(longestText), "code"));
    }
}

void writeWhatChanged(Sheet& sheet, ResourceId id) {
    constexpr std::size_t mostLines = 200;
    const Change& change = sheet.rehearsal.changeOf(id);
    if (change.fields.empty())
        return;
    sheet.section(sheet.scene.review().echoes.contains(id) ? Sheet::tr("What changes") : Sheet::tr("What you changed"));
    writeDiff(sheet, id, mostLines);
    writeValuesSwitch(sheet);
}

/// Of what is created or destroyed.
void writeFields(Sheet& sheet, ResourceId id) {
    const Change& change = sheet.rehearsal.changeOf(id);
    const std::vector<FieldChange> fields = fieldsByInterest(change);
    if (fields.empty())
        return;
    sheet.section(Sheet::tr("Fields"));
    writeValuesSwitch(sheet);
    for (const FieldChange& field : firstFew(fields, mostListed)) {
        std::string line = field.name;
        if (sheet.document.showsValues())
            line += " = " + describeValues(field, change.action);
        sheet.add(makeParagraph(shown(line).left(240), "code"));
    }
    sheet.more(fields.size(), mostListed);
}

void writeOrigins(Sheet& sheet, ResourceId from, ResourceId to) {
    constexpr std::size_t mostSteps = 4;
    std::optional<EdgeKind> lastKind;
    for (const Reason& reason : explainEdge(sheet.rehearsal.model(), sheet.rehearsal.graph(), from, to)) {
        if (reason.kind == lastKind)
            continue;
        lastKind = reason.kind;
        for (const Origin& step : firstFew(reason.steps, mostSteps))
            sheet.origin(step, false);
    }
}

/// With `dependent`, each is followed by the text that makes that resource wait for it.
void writeNeighbours(Sheet& sheet, const QString& title, const std::vector<Neighbour>& neighbours,
                     ResourceId dependent = none) {
    sheet.section(title);
    if (neighbours.empty())
        sheet.text(Sheet::tr("nothing"), "small");
    for (const Neighbour neighbour : firstFew(neighbours, mostListed)) {
        const ResourceId other(neighbour.node);
        sheet.link(shown(sheet.rehearsal.model().nameOf(other)), {other}, neighbour.kinds);
        if (dependent != none)
            writeOrigins(sheet, dependent, other);
    }
    sheet.more(neighbours.size(), mostListed);
}

/// A destroy runs against the edges: it waits for what needed it.
void writeOrder(Sheet& sheet, ResourceId id) {
    const EdgeIndex& edges = sheet.rehearsal.graph().edges;
    std::vector<Neighbour> needs = edges.needsOf(id);
    std::vector<Neighbour> dependents = edges.dependentsOf(id);
    const auto stays = [&](Neighbour other) { return !sheet.rehearsal.changeOf(ResourceId(other.node)).destroys(); };
    if (sheet.rehearsal.changeOf(id).action != Action::Destroy) {
        writeNeighbours(sheet, Sheet::tr("Waits for"), needs, id);
        writeNeighbours(sheet, Sheet::tr("Waited for by"), dependents);
        return;
    }

    std::vector<Neighbour> staying;
    std::ranges::copy_if(needs, std::back_inserter(staying), stays);
    std::ranges::copy_if(dependents, std::back_inserter(staying), stays);
    std::erase_if(needs, stays);
    std::erase_if(dependents, stays);
    writeNeighbours(sheet, Sheet::tr("Is destroyed after"), dependents);
    writeNeighbours(sheet, Sheet::tr("Is destroyed before"), needs, id);
    if (!staying.empty())
        writeNeighbours(sheet, Sheet::tr("Tied to these, which stay"), staying);
}

/// What another's failure does to it.
void writeCause(Sheet& sheet, ResourceId id) {
    const Rehearsal& rehearsal = sheet.rehearsal;
    OperationId cause = id < rehearsal.heldUpBy.size() ? rehearsal.heldUpBy[id] : none;
    bool againstBroken = false;
    for (const OperationId own : rehearsal.operations.of(id))
        if (own < rehearsal.trace.runs.size()) {
            if (cause == none)
                cause = rehearsal.trace.runs[own].cause;
            againstBroken = againstBroken || rehearsal.trace.runs[own].againstBroken;
        }
    if (cause != none && rehearsal.operations.list[cause].resource != id)
        sheet
            .note(outcomeOf(rehearsal, id) == Outcome::Failed ? Sheet::tr("Fails because of")
                                                              : Sheet::tr("Skipped because of"),
                  Tone::Caution)
            .link(shown(rehearsal.operations.list[cause].id), {rehearsal.operations.list[cause].resource, cause});
    if (againstBroken)
        sheet.note(Sheet::tr("Applied against something broken"), Tone::Caution)
            .text(Sheet::tr("What it is tied to by hand has failed."), "small");
}

void writeFailure(Sheet& sheet, ResourceId id) {
    if (sheet.rehearsal.operations.mainOf(id) == none)
        return;
    const std::vector<std::string> skipped = describeSkippedIfFails(sheet.rehearsal, id);
    sheet.section(Sheet::tr("If this fails"));
    if (skipped.empty())
        sheet.text(Sheet::tr("Nothing else is skipped."));
    else if (skipped.size() == 1)
        sheet.text(Sheet::tr("This is skipped:"));
    else
        sheet.text(Sheet::tr("These %1 are skipped:").arg(skipped.size()));
    sheet.text(shown(listed(skipped, 4)), "small");
}

} // namespace

void writeResource(Sheet& sheet) {
    const ResourceId id = sheet.scene.selection.resource;
    const bool differs = sheet.rehearsal.changeOf(id).differs() && sheet.rehearsal.model().traits.tellsWhatDiffers;
    writeHeading(sheet, id);
    writeLoggedError(sheet, id);
    if (differs)
        writeWhatChanged(sheet, id);
    writeRepetition(sheet, id);
    writeCauseChain(sheet, id);
    writeNotes(sheet, id);
    writeCause(sheet, id);
    if (sheet.rehearsal.isPlanned()) {
        QPushButton* whatIf = makeButton(Sheet::tr("What if…"), "", nullptr);
        whatIf->setMenu(new QMenu(whatIf));
        bindResourceMenu(sheet.document, whatIf->menu());
        sheet.gap();
        sheet.add(whatIf);
    }
    writeOperations(sheet, id);
    writeFocusLinks(sheet);
    writeOrder(sheet, id);
    writeFailure(sheet, id);
    if (!differs)
        writeFields(sheet, id);
}

} // namespace rehearse
