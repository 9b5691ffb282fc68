// ROCTX markers for the profiler. Like NVTX 3, they need nothing at link time: ROCm's library is loaded on first
// use, and without it they do nothing. On NVIDIA GPUs they are NVTX markers. C code may include this header.
#pragma once
#include <stdint.h>

#include "platform.hpp"

#ifndef ROCTX_H_
#define ROCTX_H_
typedef uint64_t roctx_range_id_t;

#ifdef __HIP_PLATFORM_NVIDIA__
#include <nvtx3/nvToolsExt.h>
#define roctxMarkA nvtxMarkA
#define roctxRangePushA nvtxRangePushA
#define roctxRangePop nvtxRangePop
#define roctxRangeStartA nvtxRangeStartA
#define roctxRangeStop nvtxRangeEnd
#else
#include <dlfcn.h>

static inline void *pw_find_marker(const char *name) {
  static void *library;
  static int has_looked;
  if (!__atomic_load_n(&has_looked, __ATOMIC_ACQUIRE)) {
    __atomic_store_n(&library, dlopen("libroctx64.so", RTLD_LAZY), __ATOMIC_RELAXED);
    __atomic_store_n(&has_looked, 1, __ATOMIC_RELEASE);
  }
  return library ? dlsym(library, name) : 0;
}
#define PW_MARKER(Result, name, parameters, arguments)                       \
  static inline Result name parameters {                                     \
    Result(*call) parameters = (Result(*) parameters)pw_find_marker(#name);  \
    return call ? call arguments : (Result)0;                                \
  }
PW_MARKER(void, roctxMarkA, (const char *message), (message))
PW_MARKER(int, roctxRangePushA, (const char *message), (message))
PW_MARKER(int, roctxRangePop, (void), ())
PW_MARKER(roctx_range_id_t, roctxRangeStartA, (const char *message), (message))
PW_MARKER(void, roctxRangeStop, (roctx_range_id_t range), (range))
#undef PW_MARKER
#endif
#endif

#ifdef __HIP_PLATFORM_NVIDIA__
typedef nvtxEventAttributes_t pw_marker;
#define PW_MARKER_VERSION NVTX_VERSION
#define PW_MARKER_COLOR_ARGB NVTX_COLOR_ARGB
#define PW_MARKER_ASCII NVTX_MESSAGE_TYPE_ASCII
#else
// ROCTX shows the message and has no use for the rest.
typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t messageType;
  struct { const char *ascii; } message;
} pw_marker;
enum { PW_MARKER_VERSION = 3, PW_MARKER_COLOR_ARGB = 1, PW_MARKER_ASCII = 1 };
#endif
#define PW_MARKER_SIZE ((uint16_t)sizeof(pw_marker))
static inline const char *pw_marker_text(const pw_marker *marker) { return marker->message.ascii ? marker->message.ascii : ""; }
static inline void pw_mark(const pw_marker *marker) { roctxMarkA(pw_marker_text(marker)); }
static inline int pw_range_push(const pw_marker *marker) { return roctxRangePushA(pw_marker_text(marker)); }
static inline roctx_range_id_t pw_range_start(const pw_marker *marker) { return roctxRangeStartA(pw_marker_text(marker)); }

#ifdef __HIP_PLATFORM_NVIDIA__
#include <nvtx3/nvToolsExtCudaRt.h>
#define pw_name_device nvtxNameCudaDeviceA
#define pw_name_stream nvtxNameCudaStreamA
#define pw_name_event nvtxNameCudaEventA
#define pw_name_thread nvtxNameOsThreadA
#else
// These names are only labels for NVIDIA's profiler.
static inline void pw_name_device(int device, const char *name) { (void)device, (void)name; }
static inline void pw_name_stream(const void *stream, const char *name) { (void)stream, (void)name; }
static inline void pw_name_event(const void *event, const char *name) { (void)event, (void)name; }
static inline void pw_name_thread(uint32_t thread, const char *name) { (void)thread, (void)name; }
#endif
