#include "tests/support/suite.h"

#include <QApplication>
#include <QFileInfo>
#include <QSettings>
#include <QTemporaryDir>
#include <map>

namespace {

using Tests = std::vector<std::pair<const char*, void (*)()>>;

std::map<QString, Tests>& suites() {
    static std::map<QString, Tests> all;
    return all;
}

} // namespace

bool rehearse::test::registerTest(const char* file, const char* name, void (*body)()) {
    suites()[QFileInfo(file).baseName()].emplace_back(name, body);
    return true;
}

/// Hands the tests of one suite to Qt Test, a row of data each.
class Suite : public QObject {
    Q_OBJECT

public:
    explicit Suite(Tests tests) : tests_(std::move(tests)) {}

private Q_SLOTS:
    void test_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < tests_.size(); ++index)
            QTest::newRow(tests_[index].first) << index;
    }

    void test() {
        QFETCH(std::size_t, index);
        QSettings().clear();
        try {
            tests_[index].second();
        } catch (const std::exception& error) {
            QFAIL(error.what());
        }
    }

private:
    Tests tests_;
};

/// rehearse_tests SUITE [test:NAME]
int main(int argc, char** argv) {
    if (argc < 2 || !suites().contains(argv[1])) {
        for (const auto& [name, tests] : suites())
            qInfo("rehearse_tests %s", qPrintable(name));
        return 2;
    }
    if (qEnvironmentVariableIsEmpty("REHEARSE_TEST_ON_SCREEN"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    int count = 1;
    const QApplication application(count, argv);
    const QTemporaryDir settings;
    QApplication::setOrganizationName("rehearse");
    QApplication::setApplicationName("rehearse");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    Suite suite(suites()[argv[1]]);
    return QTest::qExec(&suite, argc - 1, argv + 1);
}

#include "main.moc"
