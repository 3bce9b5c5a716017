#include "app/commands/unlink.h"

#include "engine/editing/unlinking.h"
#include "engine/report/edge_wording.h"

namespace rehearse {

namespace {

std::vector<Edit> editsToRemoveSelectedLink(const Document& document) {
    const Scene& scene = document.scene();
    if (!document.isOpen() || document.isStale() || scene.selection.waitsFor == noNode)
        return {};
    return editsToUnlink(*scene.rehearsal().loaded, writtenEdgeOf(scene));
}

} // namespace

bool canRemoveSelectedLink(const Document& document) {
    return !editsToRemoveSelectedLink(document).empty();
}

void removeSelectedLink(Document& document) {
    const std::vector<Edit> edits = editsToRemoveSelectedLink(document);
    if (!edits.empty())
        document.editBuffers().insert(Document::tr("Remove Link"), document.scene().rehearsal().loaded->sources, edits);
}

Arc writtenEdgeOf(const Scene& scene) {
    const ResourceId needed = scene.view().nodes[scene.selection.waitsFor].resource;
    return writtenEdgeOf(scene.rehearsal(), scene.view(), scene.selection.resource, needed);
}

} // namespace rehearse
