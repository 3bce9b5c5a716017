#pragma once

#include "engine/editing/patch.h"
#include "engine/syntax/tree.h"

namespace rehearse {

/// Changes one block of a record or of Terraform source, and as few lines of it as it can.
class BlockEditor {
public:
    /// `plainFields` are those of its fields that are known to hold no secret.
    BlockEditor(const Sources& sources, const syntax::Block& block, const std::vector<std::string>& plainFields);

    /// How a dialect spells the setting.
    static std::string_view createFirstIn(Dialect dialect);

    void setCreateFirst();
    // These give false, and change nothing, where the field is not written in a way that they can change.
    bool switchOff(const std::string& field);
    /// `name = "web"` becomes `name_prefix = "web-"`. `fits` tells that no instance's prefix would be too long.
    bool generateName(const std::string& field, const std::string& prefixField, std::size_t longest, bool fits);
    /// `count = length(L)` becomes `for_each = toset(L)`, and `L[count.index]` becomes `each.key`.
    bool repeatByKey();

    /// The L of `count = length(L)`, or null.
    const syntax::Expression* countedList() const;
    const Patch& patch() const { return patch_; }

private:
    const syntax::Attribute* findAttribute(const std::string& name) const;
    void replace(std::size_t begin, std::size_t end, std::string text);
    void rename(const syntax::Attribute& attribute, const std::string& name);
    void addLines(const syntax::Block& block, const std::vector<std::string>& lines);
    std::string oneIndentation() const;

    const SourceFile& file_;
    const syntax::Block& block_;
    std::vector<std::string> plainFields_;
    Patch patch_;
};

} // namespace rehearse
