#include "app/window/run_dialog.h"

#include "app/document/document.h"
#include "app/window/form_dialog.h"
#include "app/window/widgets.h"

#include <QCoreApplication>
#include <QDoubleSpinBox>

namespace rehearse {
namespace {

struct Texts {
    Q_DECLARE_TR_FUNCTIONS(RunDialog)
};

} // namespace

void askForRunSettings(Document& document, QWidget* parent) {
    const ApplyOptions& now = document.options();
    auto* dialog = new FormDialog(Texts::tr("Run Settings"), parent);
    QDoubleSpinBox* parallelism = dialog->addNumber(
        Texts::tr("Parallelism"), static_cast<double>(document.scene().rehearsal().scheduling.parallelism), 0);
    parallelism->setSpecialValueText(Texts::tr("No limit"));
    QDoubleSpinBox* contention = dialog->addNumber(Texts::tr("Contention"), now.contention, 3);
    contention->setMaximum(1000);
    dialog->addRemark(Texts::tr("With K, an operation that starts beside n others takes 1 + K·n² times as long."));
    QDoubleSpinBox* shuffle = dialog->addNumber(Texts::tr("Shuffle seed"), 0, 0);
    shuffle->setMinimum(-1);
    shuffle->setSpecialValueText(Texts::tr("Off"));
    shuffle->setValue(now.shuffle ? static_cast<double>(*now.shuffle) : -1);
    dialog->addRemark(
        Texts::tr("Type a number to break ties at random: the order of unrelated resources is no contract."));
    dialog->ask([=, &document] {
        document.changeOptions(Texts::tr("Change Run Settings"), [&](ApplyOptions& options) {
            options.parallelism = static_cast<std::size_t>(parallelism->value());
            options.contention = contention->value();
            options.shuffle =
                shuffle->value() < 0 ? std::nullopt : std::optional(static_cast<std::uint64_t>(shuffle->value()));
        });
    });
}

} // namespace rehearse
