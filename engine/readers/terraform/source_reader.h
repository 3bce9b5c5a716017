#pragma once

#include "engine/readers/inputs.h"
#include "engine/readers/terraform/configuration.h"
#include "engine/readers/terraform/wiring.h"

namespace rehearse::terraform {

/// Reads the files of a root module, and through `inputs` the modules that it
/// calls: from local paths, and from .terraform/modules/modules.json. Nothing
/// is evaluated, so it needs no init, backend or credentials.
Configuration readSource(const std::vector<FileId>& files, Inputs& inputs, Diagnostics& diagnostics);

/// The files of one module call inside a saved plan.
struct PackedModule {
    std::string folder{};
    std::vector<FileId> files{};
};

/// By the call's key, which is empty for the root and `a.b` for module.a.module.b. Nothing is looked for on disk.
Configuration readPackedSource(const std::map<std::string, PackedModule>& modules, Inputs& inputs,
                               Diagnostics& diagnostics);

/// Adds the one vertex that stands for all that is in a module which is not on disk.
void addMissingModule(const Configuration& configuration, const Module& module, Model& model,
                      std::vector<Instance>& instances, Diagnostics& diagnostics);
/// Gives a model of source its links, and reports the references that lead nowhere.
void wireSource(const Configuration& configuration, const std::vector<Instance>& instances, Engine engine,
                Vertices vertices, Model& model, Diagnostics& diagnostics);

/// A vertex for each block, and for each module that is not on disk. Everything
/// is to be created.
Model modelOfSource(const Configuration& configuration, Diagnostics& diagnostics);

/// Whether a `removed` block names that block, or a module around it.
bool isListedAsRemoved(const Configuration& source, const std::string& block);

/// Fills what a plan's configuration leaves out from the source. Gives the ways
/// in which the two disagree.
std::vector<std::string> completeFromSource(Configuration& plan, const Configuration& source);

} // namespace rehearse::terraform
