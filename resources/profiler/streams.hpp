// CUDA and HIP have the same calls under two prefixes. Work is timed by an event on each side of it.
#pragma once
#include "recorder.hpp"

namespace recorder {

class stream_runtime {
 public:
  explicit stream_runtime(const std::string &prefix)
      : create(named(prefix + "EventCreate")), record(named(prefix + "EventRecord")),
        wait(named(prefix + "EventSynchronize")), elapsed(named(prefix + "EventElapsedTime")),
        destroy(named(prefix + "EventDestroy")), is_capturing(named(prefix + "StreamIsCapturing")),
        get_device(named(prefix + "GetDevice")) {}

  word timed(const call &it, word stream, const char *kind, const char *name, size_t bytes = 0) {
    static thread_local bool inside = false;
    int capturing = 0;
    if (!inside) is_capturing(stream, &capturing);
    if (inside || capturing) return it.proceed();
    int device = 0;
    get_device(&device);
    const word origin = origin_of(device, stream);
    const span work = begin(kind, name, stream + device, bytes);
    const word before = mark(stream);
    inside = true;
    const word result = it.proceed();
    inside = false;
    end_later(work, [this, origin, before, after = mark(stream)] {
      wait(after);
      const int64_t start = between(origin, before), end = start + between(before, after);
      destroy(before), destroy(after);
      return interval{start, end};
    });
    return result;
  }

  // A reset destroys the device's events.
  word reset(const call &it) {
    settle(0);
    const std::lock_guard lock(mutex);
    origins.clear();
    return it.proceed();
  }

 private:
  using function = int (*)(...);
  static function named(const std::string &name) { return function(dlsym(RTLD_DEFAULT, name.c_str())); }

  word mark(word stream) const {
    word event = 0;
    create(&event), record(event, stream);
    return event;
  }

  word origin_of(int device, word stream) {
    const std::lock_guard lock(mutex);
    word &origin = origins[device];
    return origin ? origin : origin = mark(stream);
  }

  int64_t between(word earlier, word later) const {
    float milliseconds = 0;
    wait(earlier), elapsed(&milliseconds, earlier, later);
    return int64_t(milliseconds * 1e6);
  }

  function create, record, wait, elapsed, destroy, is_capturing, get_device;
  std::mutex mutex;
  std::map<int, word> origins;
};

// A launch's two dim3 arguments take two words each, which puts its stream in the eighth.
#define STREAM_CALLS(prefix)                                                                                         \
  inline stream_runtime &prefix() {                                                                                  \
    static stream_runtime &one = *new stream_runtime(#prefix);                                                       \
    return one;                                                                                                      \
  }                                                                                                                  \
  INTERCEPT(prefix##LaunchKernel, prefix().timed(it, it.words[7], "kernel", ""))                                     \
  INTERCEPT(prefix##GraphLaunch, prefix().timed(it, it.words[1], "kernel", "graph"))                                 \
  INTERCEPT(prefix##Memcpy, prefix().timed(it, 0, "copy", "copy", it.words[2]))                                      \
  INTERCEPT(prefix##MemcpyAsync, prefix().timed(it, it.words[4], "copy", "copy", it.words[2]))                       \
  INTERCEPT(prefix##Memcpy2D, prefix().timed(it, 0, "copy", "copy", it.words[4] * it.words[5]))                      \
  INTERCEPT(prefix##MemcpyToSymbol, prefix().timed(it, 0, "copy", "copy", it.words[2]))                              \
  INTERCEPT(prefix##MemcpyFromSymbol, prefix().timed(it, 0, "copy", "copy", it.words[2]))                            \
  INTERCEPT(prefix##Memset, prefix().timed(it, 0, "copy", "fill", it.words[2]))                                      \
  INTERCEPT(prefix##MemsetAsync, prefix().timed(it, it.words[3], "copy", "fill", it.words[2]))                       \
  INTERCEPT(prefix##DeviceReset, prefix().reset(it))

STREAM_CALLS(cuda)
STREAM_CALLS(hip)
// What `<<< >>>` calls from CUDA 13 on.
INTERCEPT(__cudaLaunchKernel, cuda().timed(it, it.words[7], "kernel", ""))

}  // namespace recorder
