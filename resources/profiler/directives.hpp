// OpenMP and OpenACC regions, in GCC's runtime and LLVM's. These calls return when their work is done.
#pragma once
#include "recorder.hpp"

#include <atomic>

namespace recorder {

// A parallel region inside another region, as on a device that is the CPU, is part of that one's time.
inline std::atomic<int> open_regions{0};

inline word timed(const call &it, const char *kind, const char *name, word body = 0) {
  const bool is_inner = open_regions++ > 0 && std::string(kind) == "loop";
  const span work = is_inner ? span{} : begin(kind, name, gettid(), 0, body);
  const word result = it.proceed();
  if (!is_inner) end(work, {work.submitted, now()});
  open_regions--;
  return result;
}

#define LOOP(name) INTERCEPT(name, timed(it, "loop", "", it.words[0]))
#define DATA(name, what) INTERCEPT(name, timed(it, "copy", what))

LOOP(GOMP_parallel)
LOOP(GOMP_parallel_reductions)
LOOP(GOMP_parallel_sections)
LOOP(GOMP_parallel_loop_static)
LOOP(GOMP_parallel_loop_dynamic)
LOOP(GOMP_parallel_loop_guided)
LOOP(GOMP_parallel_loop_runtime)
LOOP(GOMP_parallel_loop_nonmonotonic_dynamic)
LOOP(GOMP_parallel_loop_nonmonotonic_guided)
LOOP(GOMP_parallel_loop_nonmonotonic_runtime)
LOOP(GOMP_parallel_loop_maybe_nonmonotonic_runtime)

INTERCEPT(GOMP_target_ext, timed(it, "kernel", "", it.words[1]))
DATA(GOMP_target_data_ext, "map")
DATA(GOMP_target_end_data, "unmap")
DATA(GOMP_target_enter_exit_data, "map")
DATA(GOMP_target_update_ext, "update")

INTERCEPT(GOACC_parallel_keyed, timed(it, "kernel", "", it.words[1]))
DATA(GOACC_data_start, "map")
DATA(GOACC_data_end, "unmap")
DATA(GOACC_enter_data, "map")
DATA(GOACC_exit_data, "unmap")
DATA(GOACC_update, "update")

INTERCEPT(__tgt_target_kernel, timed(it, "kernel", ""))
DATA(__tgt_target_data_begin_mapper, "map")
DATA(__tgt_target_data_end_mapper, "unmap")
DATA(__tgt_target_data_update_mapper, "update")

// LLVM starts a parallel region with any number of arguments, so those come through OpenMP's tool interface.
namespace ompt {

constexpr int parallel_begin = 3, parallel_end = 4;

inline void on_begin(void *, void *, span **work) {
  *work = open_regions++ > 0 ? nullptr : new span(begin("loop", "", gettid()));
}

inline void on_end(span **work) {
  if (*work) end(**work, {(*work)->submitted, now()});
  delete *work;
  open_regions--;
}

inline int initialize(void *(*look_up)(const char *)) {
  const auto set_callback = reinterpret_cast<int (*)(int, void *)>(look_up("ompt_set_callback"));
  set_callback(parallel_begin, reinterpret_cast<void *>(on_begin));
  set_callback(parallel_end, reinterpret_cast<void *>(on_end));
  return 1;
}

}  // namespace ompt

extern "C" void *ompt_start_tool() {
  static struct {
    int (*initialize)(void *(*)(const char *)) = ompt::initialize;
    void (*finalize)() = [] {};
    word data = 0;
  } tool;
  return &tool;
}

}  // namespace recorder
