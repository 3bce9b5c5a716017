#include "app/export/film.h"

namespace rehearse {
namespace {

/// The window's playhead is that of the run which is shown, and that may be the first to end.
std::shared_ptr<const Presentation> withPaceOfLongest(const Presentation& presentation, const Comparison& comparison) {
    auto paced = std::make_shared<Presentation>(presentation);
    for (const Scenario& scenario : comparison.scenarios)
        if (scenario.rehearsal.trace.withUndos() > paced->pace.end())
            paced->pace = Pace(scenario.rehearsal.trace);
    return paced;
}

} // namespace

Film::Film(const ExportJob& job, std::size_t mostFrames) : scene_(job.scene), page_(job.page) {
    page_.isFilm = true;
    page_.isFrame = true;
    scene_.select({});
    if (page_.subject == Subject::Capacity && scene_.comparison())
        scene_.presentation = withPaceOfLongest(*scene_.presentation, *scene_.comparison());
    moments_ = momentsOf(scene_.presentation->pace, std::min(mostFrames, mostMomentsOf(*scene_.presentation)));
}

Picture Film::frame(std::size_t index) const {
    Scene scene = scene_;
    scene.seconds = moments_[index].seconds;
    scene.position = moments_[index].position;
    return composePicture(scene, page_);
}

} // namespace rehearse
