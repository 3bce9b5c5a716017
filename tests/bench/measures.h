#pragma once

#include "app/window/main_window.h"

// Each prints rows of the table in docs/performance.md. `path` is what it works on.

namespace rehearse::bench {

/// Waits for the document's next presentation, and for the window to have painted it.
void awaitPicture(MainWindow& window);

void measureFrames(MainWindow& window, const std::string& path);
void measureStalls(MainWindow& window, const std::string& path);
void measureMemory(MainWindow& window, const std::string& path);
/// Beside stock dot on `path` with `.dot` added.
void measureCrossings(MainWindow& window, const std::string& path);

} // namespace rehearse::bench
