#include "engine/readers/record/declare.h"

#include "engine/base/containers.h"
#include "engine/readers/record/block_forms.h"

#include <fmt/format.h>

namespace rehearse::record {
namespace {

using syntax::Attribute;
using syntax::Block;
using syntax::Body;
using syntax::Expression;
using Kind = Expression::Kind;

/// Its keyword and labels.
SourceRange headOf(const Block& block) {
    SourceRange head = block.keyword.range;
    if (!block.labels.empty())
        head.end = block.labels.back().range.end;
    return head;
}

void countBlock(Owner& owner, const Block& block) {
    if (owner.blockCount == 0) {
        owner.where = headOf(block);
        owner.block = block.range;
    }
    ++owner.blockCount;
}

bool isLifecycle(const Block& block) {
    return block.keyword.text == "lifecycle";
}

Expression asMap(std::vector<Attribute> attributes, SourceRange range) {
    Expression map{Kind::Map, range};
    for (Attribute& attribute : attributes) {
        map.parts.push_back({Kind::String, attribute.name.range, std::move(attribute.name.text)});
        map.parts.push_back(std::move(attribute.value));
    }
    return map;
}

class Declarer {
public:
    Declarer(const RecordOptions& options, Diagnostics& diagnostics) : options_(options), diagnostics_(diagnostics) {}

    void makeRoomFor(const std::vector<Body>& files) {
        std::size_t blocks = 0;
        std::size_t fields = 0;
        for (const Body& file : files) {
            blocks += file.blocks.size();
            for (const Block& block : file.blocks)
                fields += block.body.attributes.size();
        }
        result_.resources.reserve(blocks);
        result_.resourceAt.reserve(blocks);
        result_.fields.reserve(fields);
    }

    void addFile(Body file) {
        if (file.damaged)
            result_.damaged = true;
        else
            reportFirstStrayField(file);
        for (Block& block : file.blocks)
            addBlock(std::move(block));
    }

    Declarations finish() {
        if (lacksChosenEnvironment())
            diagnostics_.push_back(
                unknownChoice("--environment", "environment", *options_.environment, result_.environmentNames));
        return std::move(result_);
    }

private:
    void complain(std::string message, std::string hint, SourceRange where) {
        diagnostics_.push_back(makeError(Stage::Parse, Code::Syntax, std::move(message), std::move(hint), where));
    }

    bool lacksChosenEnvironment() const {
        if (!options_.environment || result_.damaged)
            return false;
        if (options_.environmentIsOptional && result_.environmentNames.empty())
            return false;
        return !has(result_.environmentNames, *options_.environment);
    }

    void reportFirstStrayField(const Body& file) {
        for (const Attribute& stray : file.attributes) {
            if (stray.value.kind == Kind::Invalid)
                continue;
            complain(fmt::format("the field {} is outside any block", stray.name.text),
                     "Move it into a resource, an environment or a local.", stray.name.range);
            return;
        }
    }

    void addBlock(Block block) {
        std::optional<Diagnostic> fault = faultInHead(block);
        if (fault) {
            diagnostics_.push_back(std::move(*fault));
            result_.damaged = true;
        } else if (block.keyword.text == "resource") {
            addResource(std::move(block));
        } else if (block.keyword.text == "environment") {
            addEnvironment(std::move(block));
        } else if (block.keyword.text == "local") {
            addValues(result_.locals, std::move(block));
        } else {
            result_.others.push_back(std::move(block));
        }
    }

    void addResource(Block block) {
        const std::string& type = block.labels[0].text;
        const std::string& name = block.labels[1].text;
        const std::string address = type + "." + name;
        const auto [entry, isNew] = result_.resourceAt.emplace(address, ResourceId(countOf(result_.resources)));
        const ResourceId id = entry->second;
        if (isNew)
            result_.resources.push_back({.type = type, .name = name, .address = address});

        if (isNew || options_.mergeDuplicates)
            fillResource(id, std::move(block));
        else
            refuseSecondBlock(result_.resources[id], block);
    }

    void refuseSecondBlock(Owner& resource, const Block& block) {
        Diagnostic duplicate = duplicateOf(resource.address, resource.where, headOf(block),
                                           "Rename one, or unite them with --duplicates merge.");
        duplicate.address = resource.address;
        diagnostics_.push_back(std::move(duplicate));
        resource.damaged = true;
    }

    void addEnvironment(Block block) {
        const std::string name = block.labels[0].text;
        const auto [first, isNew] = environmentHeads_.emplace(name, headOf(block));
        if (!isNew && !options_.mergeDuplicates) {
            diagnostics_.push_back(duplicateOf("the environment " + name, first->second, headOf(block), "Rename one."));
            return;
        }
        if (isNew)
            result_.environmentNames.push_back(name);

        const std::string chosen = options_.environment.value_or(result_.environmentNames.front());
        if (name != chosen)
            return;
        result_.environment.name = name;
        addValues(result_.environment, std::move(block));
    }

    /// For an environment or a local, whose fields are all plain values.
    void addValues(Owner& owner, Block block) {
        startBlock(owner, block);
        for (Attribute& attribute : attributesOf(std::move(block.body), owner))
            addField(owner, {.written = std::move(attribute), .ownerAddress = owner.address});
    }

    void fillResource(ResourceId id, Block block) {
        Owner& resource = result_.resources[id];
        startBlock(resource, block);
        for (Block& nested : block.body.blocks)
            if (isLifecycle(nested))
                append(resource.lifecycle, attributesOf(std::move(nested.body), resource));
        std::erase_if(block.body.blocks, isLifecycle);

        for (Attribute& attribute : attributesOf(std::move(block.body), resource)) {
            if (steers(attribute.name.text))
                resource.steering.push_back(std::move(attribute));
            else if (attribute.name.text == "lifecycle")
                complain("lifecycle is a block, not a field",
                         "Leave out the =, as in lifecycle { create_first = true }.", attribute.name.range);
            else
                addField(resource, {.written = std::move(attribute), .resource = id, .ownerAddress = resource.address});
        }
    }

    void startBlock(Owner& owner, const Block& block) {
        countBlock(owner, block);
        fieldsBeforeBlock_ = result_.fields.size();
    }

    void addField(Owner& owner, FieldSlot field) {
        const FieldId id(countOf(result_.fields));
        const auto [entry, isNew] = owner.fieldAt.emplace(field.name(), id);
        const FieldId first = entry->second;
        const bool wasInEarlierBlock = first < fieldsBeforeBlock_;
        if (isNew) {
            owner.fields.push_back(id);
        } else if (options_.mergeDuplicates && wasInEarlierBlock) {
            result_.repeated.push_back({.first = first, .again = id});
        } else {
            const SourceRange firstName = result_.fields[first].written.name.range;
            diagnostics_.push_back(
                duplicateOf(field.fullName(), firstName, field.written.name.range, "Keep one of the two."));
            return;
        }
        result_.fields.push_back(std::move(field));
    }

    /// The attributes of a body in the order written. Nested blocks of one name become a field: a list of maps.
    std::vector<Attribute> attributesOf(Body body, Owner& owner) {
        if (body.damaged)
            owner.damaged = true;
        std::vector<Attribute> attributes = std::move(body.attributes);
        std::unordered_map<std::string, std::size_t> indexOfList;
        for (Block& nested : body.blocks) {
            if (!nested.labels.empty()) {
                refuseLabelledBlock(nested, owner);
                continue;
            }
            const auto [entry, isNew] = indexOfList.emplace(nested.keyword.text, attributes.size());
            if (isNew)
                attributes.push_back({.name = nested.keyword, .value = {Kind::List, nested.range}});
            Expression& list = attributes[entry->second].value;
            list.parts.push_back(asMap(attributesOf(std::move(nested.body), owner), nested.range));
        }
        if (!indexOfList.empty())
            std::ranges::sort(attributes, {}, [](const Attribute& attribute) { return attribute.name.range.begin; });
        return attributes;
    }

    /// It is most likely a block of the top, after a brace that is missing.
    void refuseLabelledBlock(const Block& nested, Owner& owner) {
        complain(fmt::format("the {} block is inside another block, where it can have no label", nested.keyword.text),
                 "Remove the label, or close the outer block with } first.", nested.labels[0].range);
        owner.damaged = true;
        result_.damaged = true;
    }

    const RecordOptions& options_;
    Diagnostics& diagnostics_;
    Declarations result_;
    std::unordered_map<std::string, SourceRange> environmentHeads_;
    std::size_t fieldsBeforeBlock_ = 0;
};

} // namespace

Declarations declare(std::vector<Body> files, const RecordOptions& options, Diagnostics& diagnostics) {
    Declarer declarer(options, diagnostics);
    declarer.makeRoomFor(files);
    for (Body& file : files)
        declarer.addFile(std::move(file));
    return declarer.finish();
}

} // namespace rehearse::record
