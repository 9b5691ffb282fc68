/* The runtime for C files, which cannot include SYCL. Any C++ file of the port supplies the definitions. */
#pragma once
#include <stddef.h>

#if defined(__cplusplus) && defined(PW_API_LEVEL)
#include "events.hpp"
#include "memory.hpp"

using pw_error = pw::error;
using pw_copy_direction = pw::copy_direction;
using pw_queue_ptr = pw::queue_ptr;
using pw_event_ptr = pw::event_ptr;
constexpr pw_error pw_success = pw::success;
constexpr pw_copy_direction pw_host_to_host = pw::host_to_host, pw_host_to_device = pw::host_to_device,
                            pw_device_to_host = pw::device_to_host, pw_device_to_device = pw::device_to_device,
                            pw_any_direction = pw::any_direction;
#define PW_C_FUNCTION(Result, name, parameters, arguments) \
  extern "C" [[gnu::used]] inline Result pw_##name parameters { return pw::name arguments; }
#else
typedef enum { pw_success } pw_error;
typedef enum { pw_host_to_host, pw_host_to_device, pw_device_to_host, pw_device_to_device, pw_any_direction } pw_copy_direction;
typedef struct pw_queue *pw_queue_ptr;
typedef struct pw_event *pw_event_ptr;
#define PW_C_FUNCTION(Result, name, parameters, arguments) Result pw_##name parameters;
#endif

PW_C_FUNCTION(pw_error, take_last_error, (void), ())
PW_C_FUNCTION(pw_error, peek_last_error, (void), ())
PW_C_FUNCTION(const char *, error_text, (pw_error code), (code))
PW_C_FUNCTION(const char *, error_name, (pw_error code), (code))
PW_C_FUNCTION(pw_error, get_device_count, (int *count), (count))
PW_C_FUNCTION(pw_error, get_device, (int *index), (index))
PW_C_FUNCTION(pw_error, set_device, (int index), (index))
PW_C_FUNCTION(pw_error, wait_for_device, (void), ())
PW_C_FUNCTION(pw_error, reset_device, (void), ())
PW_C_FUNCTION(pw_error, create_queue, (pw_queue_ptr *created), (created))
PW_C_FUNCTION(pw_error, wait_for_queue, (pw_queue_ptr target), (target))
PW_C_FUNCTION(pw_error, destroy_queue, (pw_queue_ptr target), (target))
PW_C_FUNCTION(pw_error, create_event, (pw_event_ptr *created), (created))
PW_C_FUNCTION(pw_error, record_event, (pw_event_ptr point, pw_queue_ptr target), (point, target))
PW_C_FUNCTION(pw_error, wait_for_event, (pw_event_ptr point), (point))
PW_C_FUNCTION(pw_error, elapsed_milliseconds, (float *elapsed, pw_event_ptr start, pw_event_ptr end), (elapsed, start, end))
PW_C_FUNCTION(pw_error, destroy_event, (pw_event_ptr point), (point))
PW_C_FUNCTION(pw_error, malloc_device, (void *result, size_t bytes), ((void **)result, bytes))
PW_C_FUNCTION(pw_error, malloc_host, (void *result, size_t bytes), ((void **)result, bytes))
PW_C_FUNCTION(pw_error, malloc_shared, (void *result, size_t bytes, unsigned flags), ((void **)result, bytes, flags))
PW_C_FUNCTION(pw_error, free, (void *pointer), (pointer))
PW_C_FUNCTION(pw_error, memset, (void *to, int byte, size_t bytes), (to, byte, bytes))
PW_C_FUNCTION(pw_error, memcpy, (void *to, const void *from, size_t bytes, pw_copy_direction way), (to, from, bytes, way))
PW_C_FUNCTION(pw_error, memcpy_async, (void *to, const void *from, size_t bytes, pw_copy_direction way, pw_queue_ptr target), (to, from, bytes, way, target))
