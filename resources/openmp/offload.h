/* Device management and data movement that take more than one step in OpenMP. Added by Portwright; MIT licence. */
#ifndef PORTWRIGHT_OFFLOAD_H
#define PORTWRIGHT_OFFLOAD_H

#include <omp.h>
#include <stddef.h>

/* Devices. OpenMP numbers the accelerators from 0, whoever made them. */

typedef enum { pw_device_none, pw_device_host, pw_device_offload } pw_device_kind;

static inline int pw_num_devices(int kind) {
  return kind == pw_device_offload ? omp_get_num_devices() : kind == pw_device_host;
}

static inline pw_device_kind pw_device_type(void) {
  return omp_get_default_device() == omp_get_initial_device() ? pw_device_host : pw_device_offload;
}

static inline int pw_device_num(int kind) { return kind == pw_device_host ? 0 : omp_get_default_device(); }

/* The number wraps round, since the one past the last accelerator would select the host. */
static inline void pw_set_device_num(int number, int kind) {
  const int count = omp_get_num_devices();
  if (kind == pw_device_host) omp_set_default_device(omp_get_initial_device());
  else if (count > 0) omp_set_default_device(number < 0 ? 0 : number % count);
}

static inline void pw_set_device_type(int kind) {
  if (kind != (int)pw_device_type()) pw_set_device_num(0, kind);
}

static inline void pw_start_device_type(int kind) {
  pw_set_device_type(kind);
#pragma omp target
  {}
}

static inline void pw_start_device_num(int number, int kind) {
  pw_set_device_num(number, kind);
  pw_start_device_type(kind);
}

static inline int pw_on_device(int kind) {
  return kind == (omp_is_initial_device() ? pw_device_host : pw_device_offload);
}

/* Queues. Work runs at once, so a queue is only a number to remember. */

enum { pw_queue_unnamed = -1, pw_queue_none = -2, pw_queue_default = -3 };
__attribute__((weak)) int pw_chosen_queue = 0;

static inline int pw_default_queue(void) { return pw_chosen_queue; }
static inline void pw_set_default_queue(int queue) { pw_chosen_queue = queue == pw_queue_default ? 0 : queue; }

static inline void pw_wait(void) {
#pragma omp taskwait
}

static inline int pw_all_done(void) {
  pw_wait();
  return 1;
}

/* Mapped data, given as an address and a size in bytes. */

static inline int pw_is_present(const void *host, size_t size) {
  const int device = omp_get_default_device();
  return omp_target_is_present((void *)host, device) && (size < 2 || omp_target_is_present((char *)host + size - 1, device));
}

/* Null if the data is not on the device. */
static inline void *pw_device_address(const void *host) {
  char *bytes = (char *)host;
  void *address = NULL;
  if (!pw_is_present(host, 1)) return NULL;
#pragma omp target data use_device_ptr(bytes)
  address = bytes;
  return address;
}

#define PW_DIRECTIVE(text) _Pragma(#text)
#define PW_ON_BYTES(name, directive)                       \
  static inline void name(const void *host, size_t size) { \
    char *bytes = (char *)host;                            \
    (void)bytes;                                           \
    PW_DIRECTIVE(omp target directive)                     \
  }
PW_ON_BYTES(pw_update_to, update to(bytes[:size]))
PW_ON_BYTES(pw_update_from, update from(bytes[:size]))
PW_ON_BYTES(pw_exit_from, exit data map(from: bytes[:size]))
PW_ON_BYTES(pw_exit_release, exit data map(release: bytes[:size]))
PW_ON_BYTES(pw_exit_delete, exit data map(delete: bytes[:size]))
#undef PW_ON_BYTES
#undef PW_DIRECTIVE

static inline void pw_exit_from_delete(const void *host, size_t size) {
  pw_update_from(host, size);
  pw_exit_delete(host, size);
}

static inline void *pw_enter_to(const void *host, size_t size) {
  char *bytes = (char *)host;
#pragma omp target enter data map(to: bytes[:size])
  return pw_device_address(bytes);
}

static inline void *pw_enter_alloc(const void *host, size_t size) {
  char *bytes = (char *)host;
#pragma omp target enter data map(alloc: bytes[:size])
  return pw_device_address(bytes);
}

/* As std::max and its like, which GCC 12 miscompiles in a simd loop on a GPU since they take references. */

#ifdef __cplusplus
extern "C++" {
template <class T> inline T pw_max(T a, T b) { return a < b ? b : a; }
template <class T> inline T pw_min(T a, T b) { return b < a ? b : a; }
template <class T> inline T pw_clamp(T value, T low, T high) { return value < low ? low : high < value ? high : value; }
}
#endif

/* Device memory, given as device addresses. */

static inline void pw_copy_to_device(void *to, const void *from, size_t size) {
  omp_target_memcpy(to, (void *)from, size, 0, 0, omp_get_default_device(), omp_get_initial_device());
}

static inline void pw_copy_from_device(void *to, const void *from, size_t size) {
  omp_target_memcpy(to, (void *)from, size, 0, 0, omp_get_initial_device(), omp_get_default_device());
}

static inline void pw_copy_on_device(void *to, const void *from, size_t size) {
  omp_target_memcpy(to, (void *)from, size, 0, 0, omp_get_default_device(), omp_get_default_device());
}

/* Aims the device's copy of a pointer at the device's copy of its data. */
static inline void pw_attach(void **pointer) {
  void *copy = pw_device_address(pointer), *data = pw_device_address(*pointer);
  if (copy && data) pw_copy_to_device(copy, &data, sizeof data);
}

/* Gives the device's copy of a pointer the host's value again. */
static inline void pw_detach(void **pointer) {
  void *copy = pw_device_address(pointer);
  if (copy) pw_copy_to_device(copy, pointer, sizeof *pointer);
}

#endif
