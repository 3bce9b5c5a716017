#include "tests/fuzz/targets.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <filesystem>

using namespace rehearse::test;

/// Each file is named after its target and what went wrong. A target throws where a promise is broken.
TEST(whatTheFuzzersFoundStaysMended) {
    int replayed = 0;
    for (const auto& entry : std::filesystem::directory_iterator(fixture("fuzzed"))) {
        const std::string name = entry.path().filename().string();
        fuzzTargets().at(name.substr(0, name.find('-')))(textOf(entry.path().string()));
        ++replayed;
    }
    QVERIFY(replayed > 0);
}
