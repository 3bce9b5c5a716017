find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

add_subdirectory(fuzz)

# Each NAME_test.cpp is a suite of its own to CTest, but those of a folder share one program, since linking is slow.
function(add_suites program folder)
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE rehearse_test_support)
    target_compile_options(${program} PRIVATE -O0) # The tests' own code takes far longer to optimise than to run.
    foreach(suite IN LISTS suites)
        cmake_path(GET suite STEM name)
        add_test(NAME ${name} COMMAND ${program} ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 1500 LABELS ${folder})
    endforeach()
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(rehearse_test_support STATIC ${support})
set_target_properties(rehearse_test_support PROPERTIES AUTOMOC ON)
target_link_libraries(rehearse_test_support PUBLIC rehearse_engine Qt6::Test rapidcheck)
target_compile_definitions(rehearse_test_support PUBLIC QT_NO_KEYWORDS PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(rehearse_test_support PRIVATE -O0)
set(precompiled <map> <set> <span> <unordered_map> <fmt/format.h> <QTest>)
target_precompile_headers(rehearse_test_support PRIVATE ${precompiled})

# The engine's tests link no window, so that they are cheap to build under the sanitizers.
add_suites(rehearse_engine_tests engine)
target_link_libraries(rehearse_engine_tests PRIVATE rehearse_fuzz_targets)
target_precompile_headers(rehearse_engine_tests PRIVATE ${precompiled})

add_suites(rehearse_app_tests app)
target_link_libraries(rehearse_app_tests PRIVATE rehearse_app)
target_precompile_headers(rehearse_app_tests PRIVATE ${precompiled})

# What the real program prints, held against transcripts.
file(GLOB transcripts CONFIGURE_DEPENDS cli/*.txt)
foreach(transcript IN LISTS transcripts)
    cmake_path(GET transcript STEM name)
    add_test(NAME cli_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/run.sh $<TARGET_FILE:rehearse> ${transcript})
    set_tests_properties(cli_${name} PROPERTIES LABELS cli)
endforeach()

# What is shared, in a browser. Debian's Selenium is for Debian's own Python.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
file(GLOB web_suites CONFIGURE_DEPENDS web/*_test.py)
foreach(suite IN LISTS web_suites)
    cmake_path(GET suite STEM name)
    add_test(NAME web_${name} COMMAND ${SYSTEM_PYTHON} -m unittest ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/web)
    set_tests_properties(web_${name} PROPERTIES LABELS web ENVIRONMENT REHEARSE=$<TARGET_FILE:rehearse>)
endforeach()

file(GLOB bench CONFIGURE_DEPENDS bench/*.cpp)
add_executable(rehearse_bench ${bench})
target_link_libraries(rehearse_bench PRIVATE rehearse_app)
compile_by_folder(rehearse_bench)
