#include "engine/readers/terraform/evaluated/definitions.h"

namespace rehearse::terraform {
namespace {

void addIfResource(const syntax::Block& block, Definitions& definitions) {
    const std::string& keyword = block.keyword.text;
    if (block.labels.size() != 2 || (keyword != "resource" && keyword != "data" && keyword != "ephemeral"))
        return;
    const std::string prefix = keyword == "resource" ? "" : keyword + ".";
    definitions.repeatable.emplace(prefix + block.labels[0].text + "." + block.labels[1].text, &block);
}

} // namespace

Definitions::Definitions(const std::vector<syntax::Block>& blocks) {
    for (const syntax::Block& block : blocks) {
        const std::string& keyword = block.keyword.text;
        if (keyword == "variable")
            variables.emplace(block.labels[0].text, &block);
        if (keyword == "output")
            outputs.emplace(block.labels[0].text, &block);
        if (keyword == "module")
            repeatable.emplace("module." + block.labels[0].text, &block);
        if (keyword == "locals")
            for (const syntax::Attribute& local : block.body.attributes)
                locals.emplace(local.name.text, &local.value);
        addIfResource(block, *this);
        if (keyword == "check")
            for (const syntax::Block& scoped : block.body.blocks)
                addIfResource(scoped, *this);
    }
}

const syntax::Attribute* findRepetition(const syntax::Block& block) {
    for (const syntax::Attribute& attribute : block.body.attributes)
        if (attribute.name.text == "count" || attribute.name.text == "for_each")
            return &attribute;
    if (const syntax::Block* lifecycle = block.body.findBlock("lifecycle"))
        for (const syntax::Attribute& attribute : lifecycle->body.attributes)
            if (attribute.name.text == "enabled")
                return &attribute;
    return nullptr;
}

bool setsFlag(const syntax::Block& block, std::string_view name, bool value) {
    const syntax::Expression* flag = block.body.find(name);
    return flag && flag->text == (value ? "true" : "false");
}

} // namespace rehearse::terraform
