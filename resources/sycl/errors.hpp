// Error codes and the last-error state. SYCL reports faults by exceptions; ported code tests return values.
#pragma once
#include <sycl/sycl.hpp>

#include <cstdio>
#include <cstdlib>

// The numbers are the ones that the original program saw.
#define PW_ERRORS(X)                                                                          \
  X(success, 0, "no error")                                                                   \
  X(error_invalid_value, 1, "invalid argument")                                               \
  X(error_memory_allocation, 2, "out of memory")                                              \
  X(error_initialization_error, 3, "initialization error")                                    \
  X(error_unloading, 4, "driver shutting down")                                               \
  X(error_invalid_configuration, 9, "invalid configuration argument")                         \
  X(error_invalid_pitch_value, 12, "invalid pitch argument")                                  \
  X(error_invalid_symbol, 13, "invalid device symbol")                                        \
  X(error_invalid_device_pointer, 17, "invalid device pointer")                               \
  X(error_invalid_memcpy_direction, 21, "invalid copy direction for memcpy")                  \
  X(error_insufficient_driver, 35, "the driver is too old")                                   \
  X(error_invalid_device_function, 98, "invalid device function")                             \
  X(error_no_device, 100, "no SYCL device is detected")                                       \
  X(error_invalid_device, 101, "invalid device ordinal")                                      \
  X(error_invalid_resource_handle, 400, "invalid resource handle")                            \
  X(error_illegal_state, 401, "the operation cannot be performed in the present state")       \
  X(error_not_ready, 600, "device not ready")                                                 \
  X(error_illegal_address, 700, "an illegal memory access was encountered")                   \
  X(error_launch_out_of_resources, 701, "too many resources requested for launch")            \
  X(error_launch_timeout, 702, "the launch timed out and was terminated")                     \
  X(error_peer_access_already_enabled, 704, "peer access is already enabled")                 \
  X(error_peer_access_not_enabled, 705, "peer access has not been enabled")                   \
  X(error_assert, 710, "device-side assert triggered")                                        \
  X(error_launch_failure, 719, "unspecified launch failure")                                  \
  X(error_not_supported, 801, "operation not supported")                                      \
  X(error_stream_capture_unsupported, 900, "operation not permitted when stream is capturing") \
  X(error_unknown, 999, "unknown error")

namespace pw {

enum error {
#define PW_ENUMERATOR(name, number, text) name = number,
  PW_ERRORS(PW_ENUMERATOR)
#undef PW_ENUMERATOR
};

inline const char *error_name(error code) {
  switch (code) {
#define PW_NAME(name, number, text) case name: return #name;
    PW_ERRORS(PW_NAME)
#undef PW_NAME
  }
  return "unrecognized error code";
}

inline const char *error_text(error code) {
  switch (code) {
#define PW_TEXT(name, number, text) case name: return text;
    PW_ERRORS(PW_TEXT)
#undef PW_TEXT
  }
  return "unrecognized error code";
}

namespace detail {

inline thread_local error last_error = success;

inline error fail(error code) { return last_error = code; }

// For faults that the original could not have had. A program that ignores error codes would go on to print
// a wrong answer, so it ends here.
[[noreturn]] inline void stop(const char *what, const char *why) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s: %s\n", what, why);
  std::_Exit(EXIT_FAILURE);
}

template <class T> struct identity { using type = T; };
// A parameter of this type converts its argument and takes no part in deduction.
template <class T> using exactly = typename identity<T>::type;

}  // namespace detail

inline error peek_last_error() { return detail::last_error; }
inline error take_last_error() { return std::exchange(detail::last_error, success); }

}  // namespace pw
#undef PW_ERRORS
