#pragma once

#include "engine/readers/terraform/configuration.h"
#include "engine/readers/terraform/evaluated/definitions.h"
#include "engine/readers/terraform/evaluated/expansion.h"
#include <set>

namespace rehearse::terraform {

/// What all module instances of one evaluation share.
struct Evaluation {
    /// Indices into `variablesRead`.
    using Reads = std::set<std::size_t>;

    const Configuration& configuration;
    hcl::ReadableFiles files;
    std::string workspace{};
    /// As they are given, before their types and defaults.
    hcl::Entries rootValues{};

    hcl::Effort effort{};
    std::size_t instanceCount = 0;
    /// Each variable that has been worked out, by its full name.
    std::vector<Field> variablesRead{};
    /// Of the named value that is being worked out. Only the first few are kept.
    Reads reads{};
    std::set<std::string> rootVariablesRead{};
    std::map<const void*, Definitions> definitions{};

    const Definitions& definitionsOf(const Module& module);
};

/// One instance of a module. Each of its named values is worked out when it is first asked for.
class ModuleInstance : public hcl::Scope {
public:
    /// How the module around it calls it.
    struct Call {
        ModuleInstance* caller = nullptr;
        const syntax::Block* block = nullptr;
        hcl::Context::Binding binding{};
    };
    using Children = std::vector<std::unique_ptr<ModuleInstance>>;

    ModuleInstance(Evaluation& evaluation, const Module& module, std::string address, Call call);

    const Module& module() const { return module_; }
    const std::string& address() const { return address_; }
    const Definitions& definitions() const { return definitions_; }

    /// `block` is a key of Definitions::repeatable.
    const Expansion& expansionOf(const std::string& block);
    /// The variables that were read on the way to that.
    const Evaluation::Reads& readsOf(const std::string& block) const { return expansions_.at(block).reads; }
    /// One for each instance of that call. None if its source is not on disk.
    const Children& childrenOf(const std::string& call);
    Value variable(const std::string& name);

    Found find(const syntax::Expression& path) override;

private:
    template <class T>
    struct Remembered {
        T result;
        Evaluation::Reads reads{};
    };
    template <class T, class Work>
    const T& remember(std::map<std::string, Remembered<T>>& known, const std::string& name, T inACircle, Work work);
    Value rememberValue(const std::string& name, const std::function<Value()>& work);

    hcl::Context context();
    Value givenValueOf(const std::string& name, const syntax::Block& variable);
    Value local(const std::string& name);
    Value output(const std::string& name);
    Value ofEngine(const std::string& name);
    /// With only the wanted attribute or output of each instance worked out, or all if `wanted` is empty.
    Value objectsOf(const std::string& block, const std::string& wanted);
    Value outputsOf(const std::string& call, const std::string& wanted);

    Evaluation& evaluation_;
    const Module& module_;
    const Definitions& definitions_;
    std::string address_;
    Call call_;
    std::map<std::string, Remembered<Value>> values_;
    std::map<std::string, Remembered<Expansion>> expansions_;
    std::map<std::string, Children> children_;
};

} // namespace rehearse::terraform
