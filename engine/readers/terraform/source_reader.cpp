#include "engine/readers/terraform/source_reader.h"

#include "engine/base/containers.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/source_files.h"
#include "engine/readers/terraform/source_references.h"

#include "engine/eval/hcl/readable_files.h"
#include "engine/readers/terraform/module_source.h"
#include <filesystem>
#include <fmt/format.h>
#include <set>

namespace rehearse::terraform {
namespace {

namespace fs = std::filesystem;
using syntax::Expression;
using Blocks = std::vector<syntax::Block>;
using SharedBlocks = std::shared_ptr<const Blocks>;
/// The providers that a module can name, such as `aws` and `aws.west`.
using ProviderScope = std::map<std::string, NodeId>;

SourceRange headOf(const syntax::Block& block) {
    return {block.range.file, block.range.begin, std::max(block.range.begin, block.labels.back().range.end)};
}

std::string providerName(const Expression& expression) {
    if (expression.parts.empty() || expression.parts[0].text.empty())
        return expression.text;
    return expression.text + "." + expression.parts[0].text;
}

bool isSet(const syntax::Body& body, std::string_view name) {
    const Expression* value = body.find(name);
    return value && value->text == "true";
}

std::vector<std::string> listConfiguredFields(const syntax::Body& body) {
    std::vector<std::string> fields;
    for (const syntax::Attribute& attribute : body.attributes)
        fields.push_back(attribute.name.text);
    for (const syntax::Block& block : body.blocks)
        fields.push_back(block.keyword.text == "dynamic" && !block.labels.empty() ? block.labels[0].text
                                                                                  : block.keyword.text);
    std::erase_if(fields, isMetaArgument);
    sortUnique(fields);
    return fields;
}

class SourceReader {
public:
    SourceReader(Inputs& inputs, Diagnostics& diagnostics) : inputs_(inputs), diagnostics_(diagnostics) {}

    Configuration read(const std::vector<FileId>& files) {
        root_ = fs::path(inputs_.sources()[files[0]].path).parent_path();
        result_.folder = root_.string();
        readManifest();
        result_.modules.emplace_back();
        readModule(0, parse(files), root_, {}, {}, 0);
        return std::move(result_);
    }

    Configuration readPacked(const std::map<std::string, PackedModule>& modules) {
        packed_ = &modules;
        result_.modules.emplace_back();
        if (const SharedBlocks blocks = packedBlocksOf({}))
            readModule(0, blocks, {}, {}, {}, 0);
        return std::move(result_);
    }

private:
    void readManifest() {
        const std::optional<JsonDocument> manifest =
            JsonDocument::parse(inputs_.textIfPresent((root_ / ".terraform/modules/modules.json").string()));
        if (!manifest)
            return;
        for (const Json& entry : manifest->root()["Modules"].items())
            installed_[entry["Key"].string()] = root_ / entry["Dir"].string();
    }

    SharedBlocks parse(const std::vector<FileId>& files) {
        return files.empty() ? nullptr
                             : std::make_shared<const Blocks>(readModuleFiles(inputs_.sources(), files, diagnostics_));
    }

    /// Null if no source is there. A folder that is called many times is parsed once.
    SharedBlocks blocksIn(const fs::path& folder) {
        if (folder.empty())
            return nullptr;
        std::error_code error;
        const auto [entry, isNew] = folders_.try_emplace(fs::weakly_canonical(folder, error).string());
        if (isNew)
            entry->second = parse(inputs_.openFolder(folder.string(), Format::TerraformSource));
        return entry->second;
    }

    SharedBlocks packedBlocksOf(const std::string& key) {
        const PackedModule* module = lookUp(*packed_, key);
        if (!module)
            return nullptr;
        const auto [entry, isNew] = folders_.try_emplace(module->folder);
        if (isNew)
            entry->second = parse(module->files);
        return entry->second;
    }

    void readModule(NodeId id, const SharedBlocks& written, const fs::path& folder, const std::string& key,
                    ProviderScope providers, std::size_t depth) {
        result_.modules[id].written = written;
        result_.modules[id].folder = folder.string();
        const Blocks& blocks = *written;
        for (const syntax::Block& block : blocks)
            if (block.keyword.text == "provider")
                readProvider(id, block, providers);
        std::map<std::string, SourceRange> declared;
        for (const syntax::Block& block : blocks) {
            const std::string& keyword = block.keyword.text;
            if (keyword == "locals" || keyword == "variable" || keyword == "output")
                readValues(id, block);
            else if (keyword == "module" && isFirst(declared, "module." + block.labels[0].text, block))
                readCall(id, block, qualified(key, block.labels[0].text), providers, depth);
            else if (keyword == "check")
                readCheck(id, block, providers, declared);
            else
                readBlock(id, block, providers, declared);
        }
    }

    void readCheck(NodeId id, const syntax::Block& check, const ProviderScope& providers,
                   std::map<std::string, SourceRange>& declared) {
        std::vector<Block>& blocks = result_.modules[id].blocks;
        const std::size_t first = blocks.size();
        for (const syntax::Block& scoped : check.body.blocks)
            readBlock(id, scoped, providers, declared);
        for (Block& block : std::span(blocks).subspan(first))
            block.isInCheck = true;
    }

    bool isFirst(std::map<std::string, SourceRange>& declared, const std::string& address, const syntax::Block& block) {
        const auto [first, isNew] = declared.emplace(address, headOf(block));
        if (!isNew)
            diagnostics_.push_back(duplicateOf(address, first->second, headOf(block), "Rename one of the two."));
        return isNew;
    }

    void readProvider(NodeId id, const syntax::Block& block, ProviderScope& providers) {
        const Expression* alias = block.body.find("alias");
        Provider provider{id, block.labels[0].text};
        std::size_t settings = block.body.attributes.size() + block.body.blocks.size();
        if (alias) {
            provider.name += "." + alias->text;
            --settings;
        }
        addReferences(block.body, fmt::format("provider {}: ", provider.name), provider.references);
        // An empty block only says that the module expects to be given this
        // provider.
        if (settings > 0) {
            providers[provider.name] = countOf(result_.providers);
            result_.providers.push_back(std::move(provider));
        }
    }

    void readValues(NodeId id, const syntax::Block& block) {
        Module& module = result_.modules[id];
        if (block.keyword.text == "locals") {
            for (const syntax::Attribute& local : block.body.attributes)
                addReferences(local.value, "value", qualified(module.path, "local." + local.name.text),
                              module.locals[local.name.text]);
            return;
        }
        const std::string& name = block.labels[0].text;
        const bool isOutput = block.keyword.text == "output";
        const std::string shown = qualified(module.path, (isOutput ? "output." : "var.") + name);
        References& references = (isOutput ? module.outputs : module.variables)[name];
        for (const syntax::Attribute& attribute : block.body.attributes)
            if (const std::string& field = attribute.name.text; isOutput || field == "validation")
                addReferences(attribute.value, field, field == "value" ? shown : fmt::format("{}: {}", shown, field),
                              references);
        for (const syntax::Block& condition : block.body.blocks)
            addReferences(condition.body, fmt::format("{}: {}.", shown, condition.keyword.text), references);
    }

    void readBlock(NodeId id, const syntax::Block& written, const ProviderScope& providers,
                   std::map<std::string, SourceRange>& declared) {
        const std::string& keyword = written.keyword.text;
        if (written.labels.size() != 2 || (keyword != "resource" && keyword != "data" && keyword != "ephemeral"))
            return;
        const std::string& type = written.labels[0].text;
        Block block{.address = qualified(keyword == "resource" ? "" : keyword, type + "." + written.labels[1].text),
                    .where = headOf(written),
                    .blockEnd = written.range.end};
        if (!isFirst(declared, block.address, written))
            return;
        addReferences(written.body, "", block.references);
        addReferencesOfActions(written, *result_.modules[id].written, block.references);
        settleProvider(written, providers, block);
        block.hasProvisioner = written.body.findBlock("provisioner") != nullptr;
        block.configuredFields = std::make_shared<const std::vector<std::string>>(listConfiguredFields(written.body));
        const Expression* count = written.body.find("count");
        const bool isLiteral = count && count->kind == Expression::Kind::Number;
        if (isLiteral && count->number >= 0 && count->number <= limits::resources)
            block.literalCount = static_cast<std::uint32_t>(count->number);
        for (const syntax::Block& lifecycle : written.body.blocks)
            if (lifecycle.keyword.text == "lifecycle") {
                block.lifecycle = {isSet(lifecycle.body, "create_before_destroy"),
                                   isSet(lifecycle.body, "prevent_destroy")};
                block.hasConditions = std::ranges::any_of(lifecycle.body.blocks, [](const syntax::Block& inner) {
                    return inner.keyword.text.ends_with("condition");
                });
            }
        result_.modules[id].blocks.push_back(std::move(block));
    }

    void settleProvider(const syntax::Block& written, const ProviderScope& providers, Block& block) const {
        const std::string& type = written.labels[0].text;
        const Expression* named = written.body.find("provider");
        block.providerKey = named ? providerName(*named) : type.substr(0, type.find('_'));
        const NodeId* configured = lookUp(providers, block.providerKey);
        if (!configured || *configured == noNode)
            return;
        block.provider = *configured;
        const Provider& provider = result_.providers[*configured];
        const std::string& owner = result_.modules[provider.module].path;
        block.providerKey = owner.empty() ? provider.name : owner + ":" + provider.name;
    }

    static ProviderScope providersFor(const syntax::Block& call, const ProviderScope& outer) {
        ProviderScope inner = outer;
        const Expression* passed = call.body.find("providers");
        for (std::size_t i = 0; passed && passed->kind == Expression::Kind::Map && i < passed->parts.size(); i += 2) {
            const NodeId* provider = lookUp(outer, providerName(passed->parts[i + 1]));
            inner[providerName(passed->parts[i])] = provider ? *provider : noNode;
        }
        return inner;
    }

    void stopAt(const syntax::Block& call, std::string message) {
        stopped_ = true;
        diagnostics_.push_back(makeError(Stage::Parse, Code::Limit, std::move(message),
                                         "Look for a module that calls itself.", headOf(call)));
    }

    /// Where the caller's folder is a link, `..` starts from the real one.
    const fs::path& localFolder(const fs::path& asWritten) {
        const auto [entry, isNew] = localFolders_.try_emplace(asWritten.string());
        if (isNew) {
            const fs::path real = hcl::realPathOf(asWritten);
            const fs::path plain = asWritten.lexically_normal();
            entry->second = real == hcl::realPathOf(plain) ? plain : real;
        }
        return entry->second;
    }

    /// Empty if it is neither local nor installed.
    fs::path folderOfCall(const syntax::Block& call, const Module& caller, const std::string& key) {
        const std::string source = sourceOfCall(call, caller);
        if (source.starts_with("./") || source.starts_with("../") || source == "." || source == "..")
            return localFolder(fs::path(caller.folder) / source);
        if (const fs::path* installed = lookUp(installed_, key))
            return *installed;
        return {};
    }

    /// How many blocks a module expands to. It is reckoned once for each folder, before any of them is made.
    std::size_t sizeOf(const Module& module, const std::string& key, std::size_t depth) {
        if (!module.written || depth > limits::moduleNesting)
            return 1;
        const auto [entry, isNew] = sizes_.try_emplace(module.written.get(), limits::resources + 1);
        if (!isNew) // If it is still being reckoned, it calls itself.
            return entry->second;
        std::size_t size = 1;
        for (const syntax::Block& block : *module.written) {
            if (block.keyword.text != "module") {
                size += block.labels.size() == 2 ? 1 : 0;
                continue;
            }
            const std::string innerKey = qualified(key, block.labels[0].text);
            const fs::path inner = folderOfCall(block, module, innerKey);
            size += sizeOf({.written = packed_ ? packedBlocksOf(innerKey) : blocksIn(inner), .folder = inner.string()},
                           innerKey, depth + 1);
        }
        return entry->second = std::min(size, limits::resources + 1);
    }

    void readCall(NodeId parent, const syntax::Block& call, const std::string& key, const ProviderScope& providers,
                  std::size_t depth) {
        if (stopped_)
            return;
        if (depth >= limits::moduleNesting)
            return stopAt(call, "modules are nested deeper than the limit of 64");
        const std::string& name = call.labels[0].text;
        Module child{
            .path = qualified(result_.modules[parent].path, "module." + name), .parent = parent, .where = headOf(call)};
        for (const syntax::Attribute& argument : call.body.attributes) {
            const std::string& field = argument.name.text;
            if (field == "count" || field == "for_each" || field == "depends_on")
                addReferences(argument.value, field, fmt::format("{}: {}", child.path, field), child.callReferences);
            else if (field != "source" && field != "version" && field != "providers")
                addReferences(argument.value, "value", fmt::format("{}.var.{}", child.path, field),
                              child.arguments[field]);
        }
        for (const syntax::Block& lifecycle : call.body.blocks)
            addReferences(lifecycle.body, child.path + ": lifecycle.", child.callReferences);

        const fs::path inner = folderOfCall(call, result_.modules[parent], key);
        const SharedBlocks blocks = packed_ ? packedBlocksOf(key) : blocksIn(inner);
        if (parent == 0)
            size_ += sizeOf({.written = blocks, .folder = inner.string()}, key, 1);
        if (size_ > limits::resources)
            return stopAt(call, "the modules expand to more than the limit of 1,000,000 blocks");
        child.isMissing = !blocks;
        const NodeId id = countOf(result_.modules);
        result_.modules[parent].children[name] = id;
        result_.modules.push_back(std::move(child));
        if (blocks)
            readModule(id, blocks, inner, key, providersFor(call, providers), depth + 1);
    }

    Inputs& inputs_;
    Diagnostics& diagnostics_;
    fs::path root_;
    std::map<std::string, fs::path> installed_;
    std::map<std::string, fs::path> localFolders_;
    std::map<std::string, SharedBlocks> folders_;
    const std::map<std::string, PackedModule>* packed_ = nullptr;
    Configuration result_;
    std::map<const Blocks*, std::size_t> sizes_;
    std::size_t size_ = 0;
    bool stopped_ = false;
};

} // namespace

Configuration readSource(const std::vector<FileId>& files, Inputs& inputs, Diagnostics& diagnostics) {
    return SourceReader(inputs, diagnostics).read(files);
}

Configuration readPackedSource(const std::map<std::string, PackedModule>& modules, Inputs& inputs,
                               Diagnostics& diagnostics) {
    return SourceReader(inputs, diagnostics).readPacked(modules);
}

} // namespace rehearse::terraform
