#include "engine/readers/table.h"

#include "engine/base/text.h"
#include "engine/readers/puppet/catalog_reader.h"
#include "engine/readers/record/record_reader.h"
#include "engine/readers/saved_state.h"
#include "engine/readers/step_reader.h"
#include "engine/readers/terraform/recognise.h"
#include "engine/readers/terraform/terraform_reader.h"

#include "engine/readers/terragrunt/folders.h"
#include <algorithm>
#include <fmt/format.h>

namespace rehearse {
namespace {

constexpr Tool rehearseItself{.startingPoints = "a record or a saved state", .startingFormat = Format::Record};
constexpr Tool terraformTool{.read = terraform::read,
                             .startingPoints = "a Terraform state or a saved state",
                             .startingFormat = Format::State,
                             .knowsItsStart = true};
constexpr Tool puppetTool{.read = puppet::read,
                          .startingPoints = "a saved state",
                          .standsAlone = "a catalog cannot be destroyed, or shown with Terraform's files"};

constexpr std::string_view showJson = "Save the plan with `terraform plan -out=tfplan` or the same with `tofu`, and "
                                      "open tfplan, or the output of `terraform show -json tfplan`.";

constexpr Reader readers[] = {
    {.format = Format::Record,
     .recognised = by::Start{startsLikeRecord},
     .tool = &rehearseItself,
     .listedAs = "records (*.infra)",
     .dialect = Dialect::Record,
     .filesIn = recordsIn},
    {.format = Format::SavedPlan,
     .recognised = by::Bytes{terraform::isSavedPlan},
     .tool = &terraformTool,
     .listedAs = "saved plans (`plan -out`)"},
    {.format = Format::Plan,
     .recognised = by::Document{terraform::isPlan},
     .tool = &terraformTool,
     .listedAs = "plans (`show -json`)"},
    {.format = Format::TerraformSource,
     .recognised = by::Name{terraform::isSourceFile},
     .tool = &terraformTool,
     .listedAs = "folders of source",
     .dialect = Dialect::Hcl,
     .filesIn = terraform::sourceFilesIn},
    {.format = Format::Unit,
     .recognised = by::Name{terragrunt::isUnitFile},
     .tool = &terraformTool,
     .listedAs = "Terragrunt's trees and folders of plans",
     .dialect = Dialect::Hcl},
    {.format = Format::State,
     .recognised = by::Document{terraform::isState},
     .tool = &terraformTool,
     .listedAs = "states",
     .onlyOneOf = "states"},
    {.format = Format::Dot,
     .recognised = by::Start{terraform::startsLikeDot},
     .tool = &terraformTool,
     .listedAs = "`graph` output",
     .onlyOneOf = "graphs"},
    {.format = Format::ApplyLog,
     .recognised = by::Output{terraform::isApplyLog},
     .tool = &terraformTool,
     .listedAs = "apply logs",
     .onlyOneOf = "logs"},
    {.format = Format::Catalog,
     .recognised = by::Document{puppet::isCatalog},
     .tool = &puppetTool,
     .listedAs = "Puppet catalogs",
     .onlyOneOf = "catalogs"},
    {.format = Format::StepList,
     .recognised = by::Start{startsLikeStepList},
     .listedAs = "step lists",
     .onlyOneOf = "step lists"},
    {.format = Format::SavedState, .recognised = by::Document{isSavedState}, .onlyOneOf = "saved states"},

    {.recognised = by::Bytes{terraform::isSavedPlanOfOld},
     .refusal = "a plan that Terraform saved before version 0.12",
     .hint = "Plan again with a later version, and open the saved plan or the output of `terraform show -json`.",
     .code = Code::UnsupportedPlan},
    {.recognised = by::Document{terraform::isEncrypted},
     .refusal = "encrypted, and Rehearse never asks for a key",
     .hint = "Run `tofu show -json FILE > plan.json` where the key is, and open plan.json.",
     .code = Code::Encrypted},
    {.recognised = by::Document{terraform::pointsToARemoteRun},
     .refusal = "a saved plan that only points to a remote run",
     .hint = "Run `terraform show -json FILE > plan.json`, and open plan.json.",
     .code = Code::UnsupportedPlan},
    {.recognised = by::Document{terraform::isEvent},
     .refusal = "the event stream of `plan -json`, which leaves out the references",
     .hint = showJson},
    {.recognised = by::Prose{terraform::isPlanText},
     .refusal = "a plan's text for people, which leaves out the references",
     .hint = showJson},
};

} // namespace

std::span<const Reader> allReaders() {
    return readers;
}

const Reader& readerOf(Format format) {
    return *std::ranges::find(readers, format, &Reader::format);
}

std::string describeKnownFormats() {
    std::vector<std::string> own;
    std::vector<std::string> ofTerraform;
    std::vector<std::string> others;
    for (const Reader& reader : readers) {
        if (reader.tool == &rehearseItself)
            own.emplace_back(reader.listedAs);
        else if (reader.tool == &terraformTool)
            ofTerraform.emplace_back(reader.listedAs);
        else if (!reader.listedAs.empty())
            others.emplace_back(reader.listedAs);
    }
    others.emplace_back("any other DOT digraph"); // The reader of `graph` output takes these too.
    return fmt::format("It reads {} and, from Terraform or OpenTofu: {}. It reads {} too.", listed(own, own.size()),
                       listed(ofTerraform, ofTerraform.size()), listed(others, others.size()));
}

} // namespace rehearse
