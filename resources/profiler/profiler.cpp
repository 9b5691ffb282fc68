// Preloaded into a program that is being profiled, and into no other.
#include "directives.hpp"
#include "streams.hpp"

#if __has_include(<ur_api.h>)
#include "sycl.hpp"
#endif
