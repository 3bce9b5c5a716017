#include "app/commands/export_dialog.h"
#include "app/export/film.h"
#include "app/export/gif_writer.h"
#include "app/export/reel.h"
#include "engine/base/text.h"
#include "tests/app/driver.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QImageReader>
#include <QLabel>
#include <QRegularExpression>
#include <random>

using namespace rehearse;
using namespace rehearse::test;

namespace {

QImage previewIn(const Driver& driver) {
    for (const QLabel* label : driver.find<ExportDialog>()->findChildren<QLabel*>())
        if (label->accessibleName() == "Preview")
            return label->pixmap().toImage();
    return {};
}

int largestDifference(const QImage& one, const QImage& other) {
    int largest = 0;
    for (int y = 0; y < one.height(); ++y)
        for (int x = 0; x < one.width(); ++x)
            largest = std::max(largest, std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y))));
    return largest;
}

/// The letters that a reel's markup shows in one frame.
QString lettersInFrame(const QString& markup, std::size_t frame) {
    static const QRegularExpression group(R"(<g(?: (\d+) (\d+))?>(\w*)</g>)");
    QString letters;
    for (const QRegularExpressionMatch& match : group.globalMatch(markup))
        if (!match.hasCaptured(1) || (match.captured(1).toULong() <= frame && frame < match.captured(2).toULong()))
            letters += match.captured(3);
    return letters;
}

} // namespace

TEST(theDialogWritesACommentAndAPageWithValuesOnlyWhenAsked) {
    Driver driver;
    driver.click("A Terraform plan");
    const auto holdsAValue = [&](const std::string& name) { return contains(textOf(driver.scratch(name)), "ami-"); };
    for (const std::string ending : {".md", ".html"}) {
        driver.exportTo(driver.scratch("plain" + ending));
        QVERIFY(contains(textOf(driver.scratch("plain" + ending)), "create_before_destroy = true"));
        QVERIFY(!holdsAValue("plain" + ending));

        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.choose("Format", "Markdown");
        driver.click("With values");
        driver.exportTo(driver.scratch("values" + ending));
        QVERIFY(holdsAValue("values" + ending));
    }
}

TEST(aCommentOnARehearsedRemedySaysSo) {
    Driver driver;
    driver.click("A Terraform plan");
    driver.press(Qt::Key_F9);
    driver.click("Rehearse");
    driver.press(Qt::Key_E, Qt::ControlModifier);
    driver.choose("Format", "Markdown");
    driver.click("Copy to clipboard");
    QTRY_VERIFY(QApplication::clipboard()->text().contains("> Settings of this rehearsal: with the remedy."));
}

TEST(thePreviewOfAFilmPlaysAndItsSvgMoves) {
    Driver driver;
    driver.click("Replacing two machines");
    driver.press(Qt::Key_E, Qt::ControlModifier);
    driver.choose("Format", "Animated SVG");
    QTRY_VERIFY_WITH_TIMEOUT(previewIn(driver).size() == QSize(533, 300), 60'000);
    const QImage first = previewIn(driver);
    QTRY_VERIFY_WITH_TIMEOUT(previewIn(driver) != first, 60'000);
    driver.exportTo(driver.scratch("film.svg"));
    QVERIFY(contains(textOf(driver.scratch("film.svg")), "@keyframes"));
}

TEST(aFilmSaysThatLinksMayBeMissing) {
    Driver driver;
    const auto filmOf = [&](const std::string& input, const std::string& name) {
        driver.open(input);
        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.choose("Format", "Animated SVG");
        driver.exportTo(driver.scratch(name));
        return textOf(driver.scratch(name));
    };
    QVERIFY(contains(filmOf(fixture("terraform/locals-chain/plan.json"), "plan.svg"), "Links may be missing"));
    QVERIFY(!contains(filmOf(example("fleet.infra"), "record.svg"), "Links may be missing"));
}

TEST(aGifReadsBackAsTheFramesThatWerePainted) {
    Driver driver;
    driver.click("Replacing two machines");
    const Film film({.scene = driver.scene(), .page = {.shape = Page::Shape::Slide}}, 6);
    std::vector<QImage> painted;
    GifWriter writer({1024, 576});
    for (std::size_t index = 0; index < film.frameCount(); ++index)
        writer.addFrame(painted.emplace_back(renderImage(film.frame(index), 1)), film.secondsOf(index));
    writer.addFrame(painted.emplace_back(QImage(painted.back())), 1);

    QByteArray bytes = writer.finish().value();
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    QCOMPARE(reader.loopCount(), -1);
    for (const QImage& frame : painted) {
        const QImage read = reader.read();
        QCOMPARE(read.size(), frame.size());
        QCOMPARE(read.pixel(2, 2), frame.pixel(2, 2));
        QVERIFY(largestDifference(read, frame) < 48);
    }
    QCOMPARE(reader.nextImageDelay(), 1000);
}

TEST(aFilmOfTheScenariosLastsUntilTheLongestIsOver) {
    Driver driver;
    driver.click("Replacing two machines");
    const ExportJob job{.scene = driver.scene(), .page = {.subject = Subject::Capacity}};
    const Film film(job.prepared(), 60);
    const auto says = [&](std::size_t frame, const QByteArray& words) {
        return std::ranges::any_of(shapesOf(film.frame(frame)),
                                   [&](const Shape& shape) { return shape.end.contains(words); });
    };
    // By then the run that the window plays has long ended.
    QVERIFY(says(film.frameCount() * 3 / 4, ">1 serving"));
    QVERIFY(!says(film.frameCount() * 3 / 4, ">0 serving"));
}

TEST(aReelShowsEachFrameInItsOrder) {
    std::mt19937 random(7);
    Reel reel;
    QStringList frames;
    while (frames.size() < 200) {
        QString& letters = frames.emplace_back();
        std::vector<Shape> shapes;
        for (auto count = random() % 9; count > 0; --count) {
            letters += static_cast<char>('a' + random() % 5);
            shapes.push_back({.start = letters.right(1).toLatin1()});
        }
        reel.addFrame(shapes);
    }
    const auto addShowing = [](QByteArray& bytes, Reel::Showing showing) {
        bytes += QString(" %1 %2").arg(showing.from).arg(showing.to).toLatin1();
    };
    const QString markup = reel.markup({addShowing, [](QByteArray&, const Shape&) {}});
    for (qsizetype frame = 0; frame < frames.size(); ++frame)
        QCOMPARE(lettersInFrame(markup, static_cast<std::size_t>(frame)), frames[frame]);
    QVERIFY(markup.count(QRegularExpression("[a-e]")) < frames.join("").size());
}
