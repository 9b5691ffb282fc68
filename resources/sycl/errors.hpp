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
  // Never returned, but programs test for these and list them in a switch.
  error_profiler_disabled = 5, error_profiler_not_initialized = 6, error_profiler_already_started = 7,
  error_profiler_already_stopped = 8, error_invalid_host_pointer = 16, error_invalid_texture = 18,
  error_invalid_texture_binding = 19, error_invalid_channel_descriptor = 20, error_address_of_constant = 22,
  error_texture_fetch_failed = 23, error_texture_not_bound = 24, error_synchronization_error = 25,
  error_invalid_filter_setting = 26, error_invalid_norm_setting = 27, error_mixed_device_execution = 28,
  error_not_yet_implemented = 31, error_memory_value_too_large = 32, error_invalid_surface = 37,
  error_duplicate_variable_name = 43, error_duplicate_texture_name = 44, error_duplicate_surface_name = 45,
  error_devices_unavailable = 46, error_incompatible_driver_context = 49, error_missing_configuration = 52,
  error_prior_launch_failure = 53, error_launch_max_depth_exceeded = 65, error_launch_file_scoped_tex = 66,
  error_launch_file_scoped_surf = 67, error_sync_depth_exceeded = 68, error_launch_pending_count_exceeded = 69,
  error_startup_failure = 127, error_invalid_kernel_image = 200, error_map_buffer_object_failed = 205,
  error_unmap_buffer_object_failed = 206, error_no_kernel_image_for_device = 209, error_ecc_uncorrectable = 214,
  error_unsupported_limit = 215, error_device_already_in_use = 216, error_peer_access_unsupported = 217,
  error_invalid_ptx = 218, error_invalid_graphics_context = 219, error_nvlink_uncorrectable = 220,
  error_jit_compiler_not_found = 221, error_shared_object_symbol_not_found = 302, error_shared_object_init_failed = 303,
  error_operating_system = 304, error_set_on_active_process = 708, error_too_many_peers = 711,
  error_host_memory_already_registered = 712, error_host_memory_not_registered = 713, error_hardware_stack_error = 714,
  error_illegal_instruction = 715, error_misaligned_address = 716, error_invalid_address_space = 717,
  error_invalid_pc = 718, error_cooperative_launch_too_large = 720, error_not_permitted = 800,
  error_api_failure_base = 10000,
};

inline const char *error_name(error code) {
  switch (code) {
#define PW_NAME(name, number, text) case name: return #name;
    PW_ERRORS(PW_NAME)
#undef PW_NAME
    default: return "unrecognized error code";
  }
}

inline const char *error_text(error code) {
  switch (code) {
#define PW_TEXT(name, number, text) case name: return text;
    PW_ERRORS(PW_TEXT)
#undef PW_TEXT
    default: return "unrecognized error code";
  }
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
