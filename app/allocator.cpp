// jemalloc's settings. Without its thread, a window at rest would keep what a large picture has freed.
extern "C" {
const char* malloc_conf = "background_thread:true";
}
