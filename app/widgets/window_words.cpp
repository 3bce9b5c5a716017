#include "app/widgets/window_words.h"

#include "app/paint/theme.h"

namespace rehearse {

QString hintInWindow(const Diagnostic& diagnostic) {
    static const std::pair<QString, QString> menuOfOption[] = {
        {"--duplicates merge", "Apply › Merge Duplicates"},
        {"--source DIR", "File › Add › The Source Folder"},
        {"--source,", "the source folder,"},
        {"--graph FILE", "File › Add › The Graph"},
        {"--from FILE", "File › Add › The State"},
        {"--no-evaluate", "the switch in the Variables tab"},
        {"--show-values prints", "View › Show Values shows in the inspector"},
        {"--timings", "File › Add › Durations from a Log"},
        {"--with", "File › Add › An Overlay"},
        {"--changed", "Mark It Drifted"},
        {"--save-state", "Apply › Save the State It Leaves"},
    };
    QString hint = shown(diagnostic.hint);
    for (const auto& [option, menu] : menuOfOption)
        hint.replace(option, menu);
    return hint;
}

QString withoutArrows(const std::string& path) {
    const QStringList names = shown(path).split(" → ");
    if (names.size() < 2)
        return names[0];
    return names[0] + " waits for " + names.mid(1).join(", which waits for ");
}

QString messageInWindow(const Diagnostic& diagnostic) {
    return diagnostic.code == Code::Cycle ? withoutArrows(diagnostic.message) : shown(diagnostic.message);
}

} // namespace rehearse
