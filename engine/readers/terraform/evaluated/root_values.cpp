#include "engine/readers/terraform/evaluated/root_values.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"
#include "engine/eval/hcl/types.h"
#include "engine/input/folder.h"
#include "engine/syntax/expression_parser.h"
#include "engine/syntax/json_parser.h"
#include "engine/syntax/parser.h"
#include <filesystem>
#include <fmt/format.h>

namespace rehearse::terraform {
namespace {

/// Unknown if it is no expression of literals.
Value parseLiteralValue(const std::string& text) {
    try {
        syntax::Scanner scanner(text, {}, Dialect::Hcl);
        const syntax::Expression expression = syntax::parseExpression(scanner, syntax::Lines::Continue);
        scanner.skipLines();
        if (scanner.atEnd())
            return hcl::evaluateAlone(expression);
    } catch (const syntax::SyntaxError&) { // Its words could quote a secret.
    }
    return Value(Value::Unknown());
}

class ValueGatherer {
public:
    ValueGatherer(const Definitions& root, Inputs& inputs, Diagnostics& diagnostics)
        : root_(root), inputs_(inputs), diagnostics_(diagnostics) {}

    RootValues values;

    /// Terragrunt hands them over as text, which a variable without a type does not take apart again.
    void takeInputs(const Value& given) {
        for (const auto& [name, variable] : root_.variables) {
            const Value* value = given.unknown() ? &given : given.find(name);
            if (!value && given.shape() == hcl::Shape::Open)
                value = given.find("");
            if (!value)
                continue;
            const bool becomesText = !variable->body.find("type") && !value->text() && !value->isNull();
            values[name] = {*value, "inputs"};
            if (becomesText)
                values[name].value =
                    value->holdsUnknown() ? hcl::unknownFrom(*value) : Value(hcl::encodeAsJson(*value));
        }
    }

    void takeFolder(const std::string& folder) {
        for (const char* name : {"terraform.tfvars", "terraform.tfvars.json"})
            if (const std::string path = (std::filesystem::path(folder) / name).string(); inputs_.isPresent(path))
                takeFile(path);
        for (const std::string& path : filesIn(folder.empty() ? "." : folder, {".auto.tfvars", ".auto.tfvars.json"}))
            takeFile(path);
    }

    void takeFile(const std::string& path) {
        const std::optional<FileId> file = inputs_.openSource(path, /*quotable=*/false);
        if (!file)
            return;
        for (const syntax::Attribute& given : assignmentsIn(*file)) {
            const std::string& name = given.name.text;
            if (root_.variables.contains(name))
                values[name] = {hcl::evaluateAlone(given.value), std::filesystem::path(path).filename().string()};
            else
                diagnostics_.push_back(makeWarning(
                    Stage::Value, Code::UnknownVariable, fmt::format("the source declares no variable {}", name),
                    didYouMean(name, keysOf(root_.variables), "Declare it, or take it out."), given.name.range));
        }
    }

    void takeOption(const std::string& text) {
        const std::size_t sign = text.find('=');
        if (sign == std::string::npos) {
            diagnostics_.push_back(wrongOption("--var: expected NAME=VALUE", "Write it as --var size=3."));
            return;
        }
        const std::string name = text.substr(0, sign);
        const syntax::Block* const* variable = lookUp(root_.variables, name);
        if (!variable) {
            diagnostics_.push_back(unknownChoice("--var", "variable", name, keysOf(root_.variables)));
            return;
        }
        const std::string written = text.substr(sign + 1);
        const Value value = takesPlainText(**variable) ? Value(written) : parseLiteralValue(written);
        const syntax::Expression* type = (*variable)->body.find("type");
        if (type && !fitsType(*type, value))
            diagnostics_.push_back(
                wrongOption(fmt::format("--var: the value of {} does not fit its type, {}", name,
                                        shortened(inputs_.sources().textOf(type->range))),
                            R"(Write a list as ["a", "b"], a map as {a = 1}, and a bool as true or false.)"));
        values[name] = {value, "--var"};
    }

private:
    static bool fitsType(const syntax::Expression& type, const Value& value) {
        try {
            return !hcl::convertTo(type, value).holdsUnknown();
        } catch (const hcl::Refusal&) {
            return false;
        }
    }

    std::vector<syntax::Attribute> assignmentsIn(FileId file) {
        const Sources& sources = inputs_.sources();
        if (!sources[file].path.ends_with(".json"))
            return syntax::parseFile(sources, file, Dialect::Hcl, diagnostics_).attributes;
        const SourceRange whole{file, 0, static_cast<std::uint32_t>(sources[file].text.size())};
        const syntax::Expression json = syntax::parseJson(sources, whole, diagnostics_).value_or(syntax::Expression());
        std::vector<syntax::Attribute> assignments;
        for (std::size_t i = 0; json.kind == syntax::Expression::Kind::Map && i < json.parts.size(); i += 2)
            assignments.push_back({{json.parts[i].text, json.parts[i].range}, json.parts[i + 1]});
        return assignments;
    }

    const Definitions& root_;
    Inputs& inputs_;
    Diagnostics& diagnostics_;
};

} // namespace

bool takesPlainText(const syntax::Block& variable) {
    const syntax::Expression* type = variable.body.find("type");
    return !type || hcl::isPrimitiveType(*type);
}

RootValues gatherRootValues(const Definitions& root, const ValueSources& from, Inputs& inputs,
                            Diagnostics& diagnostics) {
    ValueGatherer gatherer(root, inputs, diagnostics);
    gatherer.takeInputs(from.inputs);
    for (const std::string& folder : from.folders)
        gatherer.takeFolder(folder);
    for (const Evaluating::Variables& option : from.options) {
        if (option.isFile)
            gatherer.takeFile(option.text);
        else
            gatherer.takeOption(option.text);
    }
    return std::move(gatherer.values);
}

} // namespace rehearse::terraform
