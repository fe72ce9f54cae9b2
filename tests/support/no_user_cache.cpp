#include <cstdlib>

namespace southpaw::test {
namespace {

/// Keeps a test program, and the programs that it starts, out of the user's cache folder.
#ifdef _WIN32
[[maybe_unused]] const int cache_is_off = _putenv_s("SOUTHPAW_CACHE", "off");
#else
[[maybe_unused]] const int cache_is_off = setenv("SOUTHPAW_CACHE", "off", 1);
#endif

} // namespace
} // namespace southpaw::test
