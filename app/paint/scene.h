#pragma once

#include "app/paint/theme.h"
#include "engine/view/cone.h"
#include "engine/view/presentation.h"

#include <set>

namespace rehearse {

/// A resource, one of its operations, or an edge that leads from it to what it waits for; or else a group.
struct Selection {
    NodeId resource = noNode;
    OperationId operation = noNode;
    /// The other end of a selected edge, as a node of the view.
    NodeId waitsFor = noNode;
    /// The key of a module or of a block's instances, folded or not.
    std::string group{};

    /// Of resources, as it is with a group.
    bool isEmpty() const { return resource == noNode; }
    bool holds(const ViewNode& node) const {
        return node.resource == resource &&
               (operation == noNode || node.operation == noNode || node.operation == operation);
    }
    bool operator==(const Selection&) const = default;
};

/// What is shown, at one moment. The screen and the exported files are painted from the same.
struct Scene {
    std::shared_ptr<const Presentation> presentation{};
    const Theme* theme = &Theme::light();
    /// The playhead; nothing before the apply.
    std::optional<double> seconds{};
    /// The position of playback while it runs, which lets work travel along the edges.
    std::optional<double> position{};
    Selection selection{};
    /// What the selection needs and what needs it. The rest fades.
    std::shared_ptr<const Cone> cone{};
    std::set<EdgeKinds> hiddenKinds{};
    std::string pool{};

    const Rehearsal& rehearsal() const { return presentation->rehearsal; }
    const View& view() const { return presentation->view; }
    const Layout& layout() const { return *presentation->layout; }
};

} // namespace rehearse
