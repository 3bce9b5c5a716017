file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/(main|allocator)\\.cpp$")

add_library(rehearse_app STATIC ${sources})
set_target_properties(rehearse_app PROPERTIES AUTOMOC ON)
compile_by_folder(rehearse_app)
# The window spends its time inside Qt and the engine, so optimising it further only lengthens the build.
target_compile_options(rehearse_app PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(rehearse_app PUBLIC QT_NO_KEYWORDS PRIVATE REHEARSE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rehearse_app PUBLIC rehearse_engine Qt6::Widgets PRIVATE CLI11::CLI11 GIF::GIF Qt6::DBus)
if(REHEARSE_JEMALLOC)
    pkg_check_modules(Jemalloc REQUIRED IMPORTED_TARGET GLOBAL jemalloc)
    target_link_libraries(rehearse_app PUBLIC PkgConfig::Jemalloc)
    target_sources(rehearse_app INTERFACE allocator.cpp)
endif()
target_precompile_headers(rehearse_app PRIVATE
    <filesystem> <map> <set> <span> <unordered_map> <fmt/format.h> <QAction> <QApplication> <QBoxLayout> <QComboBox>
    <QDialog> <QLabel> <QMenu> <QMouseEvent> <QPainter> <QPainterPath> <QPushButton> <QToolButton> <QTreeWidget>
    paint/scene.h)
file(GLOB look ${PROJECT_SOURCE_DIR}/resources/look/*.png ${PROJECT_SOURCE_DIR}/resources/look/*.qss)
qt_add_resources(rehearse_app look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${look})
file(GLOB page ${PROJECT_SOURCE_DIR}/resources/page/page.*)
qt_add_resources(rehearse_app page PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${page})

qt_add_resources(rehearse_app manual PREFIX / BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/docs/records.md ${PROJECT_SOURCE_DIR}/docs/simulation.md)

add_executable(rehearse main.cpp)
target_link_libraries(rehearse PRIVATE rehearse_app)

# The program looks for its examples in ../share/rehearse/examples, in the build folder as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/rehearse)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/examples ${PROJECT_BINARY_DIR}/share/rehearse/examples SYMBOLIC)
