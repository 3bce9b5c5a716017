#include "app/export/page_pictures.h"

#include "app/export/reel.h"
#include "app/paint/graph_painter.h"
#include "app/paint/legend.h"
#include "app/paint/svg_markup.h"

#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

std::string cssColourOf(const QColor& colour) {
    return colour.isValid() ? colour.name().toStdString() : "none";
}

std::string variablesOf(const Theme& theme) {
    const std::pair<const char*, QColor> surfaces[] = {
        {"ground", theme.ground}, {"chrome", theme.chrome},   {"border", theme.border},
        {"text", theme.text},     {"muted", theme.muted},     {"accent", theme.accent},
        {"good", theme.good},     {"caution", theme.caution}, {"bad", theme.bad}};
    std::string rule = ":root{";
    for (const auto& [name, colour] : surfaces)
        rule += fmt::format("--{}:{};", name, cssColourOf(colour));
    return rule + "}\n";
}

/// Gives each mix of colours a class, with a rule for the light and one for the dark.
class ColourClasses {
public:
    void addTo(QByteArray& bytes, const Shape& shape) {
        const auto [entry, isNew] =
            numbers_.try_emplace({ruleOf(shape.colours), ruleOf(shape.inTheDark)}, numbers_.size());
        bytes += " class=\"c" + QByteArray::number(entry->second) + '"';
    }

    QByteArray rules() const {
        std::string light = variablesOf(Theme::light());
        std::string dark = variablesOf(Theme::dark());
        for (std::size_t index = 0; index < verbCount; ++index) {
            const auto verb = static_cast<Verb>(index);
            light += fmt::format(".bar.{}{{background:{}}}", nameOf(verb), cssColourOf(Theme::light().of(verb)));
        }
        for (const auto& [both, number] : numbers_) {
            light += fmt::format(".c{}{{{}}}", number, both.first);
            dark += fmt::format(".c{}{{{}}}", number, both.second);
        }
        return QByteArray::fromStdString(
            fmt::format("{}\n@media (prefers-color-scheme: dark) {{\n{}\n}}", light, dark));
    }

private:
    static std::string ruleOf(const Shape::Colours& colours) {
        return fmt::format("fill:{};stroke:{}", cssColourOf(colours.fill), cssColourOf(colours.stroke));
    }

    std::map<std::pair<std::string, std::string>, std::size_t> numbers_;
};

using Painting = std::function<void(Surface& surface, const Scene& scene)>;

std::vector<Shape> shapesInBothThemes(Scene light, const Painting& paint) {
    Scene dark = light;
    light.theme = &Theme::light();
    dark.theme = &Theme::dark();
    return shapesOf({.paint = [&](Surface& surface) { paint(surface, light); }},
                    {.paint = [&](Surface& surface) { paint(surface, dark); }});
}

QByteArray markupOf(const Reel& reel, ColourClasses& classes) {
    const auto addShowing = [](QByteArray& bytes, Reel::Showing showing) {
        bytes += QByteArray::fromStdString(fmt::format(" data-moments=\"{} {}\"", showing.from, showing.to));
        if (showing.from > 0)
            bytes += " display=\"none\"";
    };
    return reel.markup({addShowing, [&](QByteArray& bytes, const Shape& shape) { classes.addTo(bytes, shape); }});
}

QByteArray legendOfWidth(const Scene& scene, double width, ColourClasses& classes) {
    const Legend::Explains explains{.states = !scene.rehearsal().trace.runs.empty()};
    Reel reel;
    reel.addFrame(shapesInBothThemes(
        scene, [&](Surface& surface, const Scene& themed) { Legend(themed, explains, width).paint(surface, {}); }));
    QByteArray bytes;
    svg::open(bytes, Legend(scene, explains, width).size(), {});
    return bytes + markupOf(reel, classes) + "</svg>\n";
}

} // namespace

std::optional<PagePictures> paintForWebPage(const ExportJob& job, const std::vector<Moment>& moments,
                                            const std::string& spots) {
    Scene scene = job.scene;
    scene.select({});
    scene.hiddenKinds.clear();
    const Layout& layout = scene.layout();
    const double strip = titleStripOf(scene);
    const QRectF all(0, 0, std::max(layout.width, 1.0), std::max(layout.height + strip, 1.0));
    const double fitting = std::min(roomOfWebPage.width / all.width(), roomOfWebPage.height / all.height());
    const Viewport viewport{.visible = {0, 0, layout.width, layout.height},
                            .scale = std::clamp(fitting, smallestLegibleScale, 1.0)};

    const Painting paint = [&](Surface& surface, const Scene& themed) {
        paintColumns(surface, themed, all, 0, 1);
        paintColumnTitles(surface, themed, all, 0, 1, /*hasGround=*/false);
        surface.push({0, strip}, 1);
        paintGraph(surface, themed, viewport);
        paintActivity(surface, themed, viewport);
        surface.pop();
    };
    Reel reel;
    for (std::size_t index = 0; index < moments.size(); ++index) {
        if (!job.goesOn(index, moments.size()))
            return std::nullopt;
        scene.seconds = moments[index].seconds;
        scene.position = moments[index].position;
        reel.addFrame(shapesInBothThemes(scene, paint));
    }

    ColourClasses classes;
    PagePictures pictures{.legibleScale = viewport.scale};
    svg::open(pictures.graph, all.size(), {});
    pictures.graph += markupOf(reel, classes);
    pictures.graph += QByteArray::fromStdString(
        fmt::format("<g id=\"spots\" transform=\"translate(0 {})\">\n{}</g></svg>\n", strip, spots));
    pictures.legends = legendOfWidth(scene, 900, classes);
    pictures.legends += legendOfWidth(scene, 330, classes);
    pictures.colours = classes.rules();
    return pictures;
}

} // namespace rehearse
