#include "tests/fuzz/targets.h"

#include <cstdint>
#include <cstdlib>

/// One program serves every target, since linking is slow. run.sh names the target.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("REHEARSE_FUZZ_TARGET");
    static const auto target = rehearse::test::fuzzTargets().at(name ? name : "unwrap");
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
