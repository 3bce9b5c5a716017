#pragma once

#include "engine/graph/loaded.h"
#include "engine/model/amendments.h"

// The steps of `amended` that have files of their own. They are for a model that brings its plan along.
namespace rehearse::mending {

/// `model` is a copy of that of `loaded`. It may lose and gain resources.
void makeMoves(const Loaded& loaded, const Amendments& amendments, Model& model);

/// Each instance of those blocks is replaced under a generated name, and what holds its name or its id follows.
void generateNames(const std::vector<std::string>& blocks, Model& model);

/// Keeps the resources in `kept`, in that order; one that is there twice has its links the first time. What pointed
/// at a resource then points at the one that `successorOf` gives for it.
void renumber(const std::vector<ResourceId>& kept, const IdVector<ResourceId, ResourceId>& successorOf, Model& model);

} // namespace rehearse::mending
