file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# The tables in resources/data are compiled in, so the engine needs no files at run time.
file(GLOB tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/data/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
set(TABLES "")
foreach(table IN LISTS tables)
    cmake_path(GET table FILENAME name)
    file(READ ${table} text)
    string(APPEND TABLES "    if (name == \"${name}\")\n        return R\"table(${text})table\";\n")
endforeach()
configure_file(platform/built_in_text.cpp.in built_in_text.cpp @ONLY)

add_library(rehearse_engine STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in_text.cpp)
compile_by_folder(rehearse_engine)
target_include_directories(rehearse_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(rehearse_engine PUBLIC fmt::fmt PRIVATE absl::int128 absl::strings absl::time simdjson::simdjson
    ZLIB::ZLIB PkgConfig::Graphviz ${DOT_PLUGIN} PkgConfig::RE2 PkgConfig::Zip Threads::Threads ${YAML_CPP_LIBRARIES})
target_include_directories(rehearse_engine SYSTEM PRIVATE ${DTL_FOLDER} ${MSGPACK_FOLDER} ${PROTOZERO_FOLDER})
target_compile_definitions(rehearse_engine PRIVATE MSGPACK_NO_BOOST)
target_precompile_headers(rehearse_engine PRIVATE
    <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string> <unordered_map>
    <unordered_set> <variant> <vector> <fmt/format.h> base/containers.h base/diagnostic.h base/text.h model/model.h)
