#pragma once

#include "engine/load/load.h"
#include "engine/rehearsal/rehearsal.h"

#include <QString>
#include <set>

// A test is a few lines of input and a readable answer. These turn the one into the other.
namespace rehearse::test {

/// Reads `record` as "new.infra", starting from `from` if that is given.
Request requestFor(const std::string& record, const std::string& from = {});
/// The arguments are those of the command line, apart by `;` where they hold spaces.
Rehearsal rehearse(const std::string& record, const std::string& from = {}, const std::string& arguments = {});
/// The same for files, where "./" is tests/fixtures.
Rehearsal rehearseFiles(const std::string& arguments);
std::vector<std::string> wordsOf(const std::string& arguments);

std::string fixture(const std::string& name);
std::string example(const std::string& name);
std::string textOf(const std::string& path);

/// "b > a implicit; c > b explicit"
QString edgesOf(const Rehearsal& rehearsal);
/// "a | b c"
QString roundsOf(const Rehearsal& rehearsal);
/// "syntax 3:14; cycle 1:9"
QString problemsOf(const Rehearsal& rehearsal);
/// "-/+ a (image!); ~ b (size)"
QString changesOf(const Rehearsal& rehearsal);
/// The operations of each round: "destroy a | create a, create b"
QString runOf(const Rehearsal& rehearsal);
/// Those with that outcome, sorted.
QString operationsThatAre(Outcome outcome, const Rehearsal& rehearsal);
/// "220 s: full 2, zero 0, degraded 210, standing 2, end 2"
QString capacityOf(const Rehearsal& rehearsal, const std::string& pool);
/// "a < b" for every two operations of which the first must be over before the second can start.
std::set<std::string> orderOf(const Rehearsal& rehearsal);
/// Whether the first must be over before the second can start.
bool precedes(const Rehearsal& rehearsal, const std::string& first, const std::string& second);

} // namespace rehearse::test
