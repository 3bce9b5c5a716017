find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

add_subdirectory(fuzz)

# Each NAME_test.cpp is a suite of its own to CTest, but all share one program, since linking is slow.
file(GLOB suites CONFIGURE_DEPENDS engine/*_test.cpp app/*_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(rehearse_tests ${suites} ${support})
set_target_properties(rehearse_tests PROPERTIES AUTOMOC ON)
target_link_libraries(rehearse_tests PRIVATE rehearse_app rehearse_fuzz_targets Qt6::Test rapidcheck)
target_compile_definitions(rehearse_tests PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(rehearse_tests PRIVATE -O0) # The tests' own code takes far longer to optimise than to run.
target_precompile_headers(rehearse_tests PRIVATE <map> <set> <span> <unordered_map> <fmt/format.h> <QTest>)

foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME ${name} COMMAND rehearse_tests ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500)
endforeach()

add_executable(rehearse_bench bench/bench.cpp bench/crossings.cpp bench/frames.cpp)
target_link_libraries(rehearse_bench PRIVATE rehearse_app)
