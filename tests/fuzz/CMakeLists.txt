add_library(rehearse_fuzz_targets OBJECT targets.cpp zips.cpp)
target_link_libraries(rehearse_fuzz_targets PUBLIC rehearse_engine ZLIB::ZLIB)

# Every build compiles the entry point, so that it cannot rot. Only Clang can link it.
add_library(rehearse_fuzz_entry OBJECT fuzzer.cpp)
target_link_libraries(rehearse_fuzz_entry PUBLIC rehearse_engine)
if(REHEARSE_FUZZ)
    add_executable(rehearse_fuzzer)
    target_link_libraries(rehearse_fuzzer PRIVATE rehearse_fuzz_entry rehearse_fuzz_targets)
    target_link_options(rehearse_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
