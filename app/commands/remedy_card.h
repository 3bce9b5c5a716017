#pragma once

#include "app/document/document.h"

class QWidget;

namespace rehearse {

/// A remedy of the document's scene: what it gains and costs, its diff or its commands, and what can be done with it.
QWidget* makeRemedyCard(Document& document, const Remedy& remedy);

/// The same buttons, for all that are recommended.
QWidget* makeButtonsForAllRemedies(Document& document);

} // namespace rehearse
