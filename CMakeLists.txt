cmake_minimum_required(VERSION 3.25)
project(rehearse VERSION 0.1.0 DESCRIPTION "Watch an infrastructure change before you run it" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # Graphviz keeps its plug-ins in a folder of their own.

option(BUILD_TESTING "Build the tests and benchmarks" ON)
option(REHEARSE_WERROR "Treat warnings as errors" OFF)
option(REHEARSE_BY_FOLDER "Compile each folder as one unit; off suits an editor that reads compile_commands.json" ON)
option(REHEARSE_JEMALLOC "Allocate with jemalloc, which is faster and gives memory back; off for the sanitizers" ON)
option(REHEARSE_FUZZ "Link the fuzzer, which takes Clang and the flags of the fuzz preset" OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these settings ccache misses on precompiled headers and on a checkout in another folder, and
    # preprocesses every file twice.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${REHEARSE_WERROR}>:-Werror>)

# GCC otherwise collects its garbage many times over in a unit of our size.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc libcgraph)
find_library(DOT_PLUGIN gvplugin_dot_layout HINTS ${Graphviz_LIBRARY_DIRS} PATH_SUFFIXES graphviz REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
find_path(PROTOZERO_FOLDER protozero/pbf_reader.hpp REQUIRED)
find_path(MSGPACK_FOLDER msgpack.hpp REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(DTL_FOLDER dtl/dtl.hpp REQUIRED)
find_package(fmt REQUIRED)
find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets DBus)

# Compiles the sources of each folder as one unit. Most of a small file's time goes on the headers and templates that
# its neighbours need too, so this more than halves a first build. Helpers in one folder therefore need distinct names.
function(compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${REHEARSE_BY_FOLDER} UNITY_BUILD_MODE GROUP)
endfunction()

add_subdirectory(engine)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
