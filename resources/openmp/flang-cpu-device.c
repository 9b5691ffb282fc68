/*
 * Flang calls the GPU runtime even in code for the CPU device, where LLVM has none. These take its place with one
 * thread, so the device shows mapping errors and not races.
 */
#include <stdint.h>
#include <stdlib.h>

enum { RUN_USER_CODE = -1 };

int32_t __kmpc_target_init(void *kernel, void *launch) { return RUN_USER_CODE; }
void __kmpc_target_deinit(void) {}
void *__kmpc_alloc_shared(uint64_t size) { return malloc(size); }
void __kmpc_free_shared(void *memory, uint64_t size) { free(memory); }

void __kmpc_parallel_60(void *place, int32_t thread, int32_t condition, int32_t threads, int32_t binding,
                        void (*body)(int32_t *, int32_t *, void *), void *wrapper, void **arguments, int64_t count,
                        int32_t strict) {
  int32_t in_team = 0;
  /* Flang packs all that a region shares into one argument. */
  if (count > 1) abort();
  body(&thread, &in_team, count ? arguments[0] : NULL);
}

#define LOOP(name, Index)                                                          \
  void name(void *place, void (*body)(Index, void *), void *shared, Index count) { \
    for (Index index = 0; index < count; index++) body(index, shared);             \
  }
#define LOOPS(suffix, Index)                          \
  LOOP(__kmpc_for_static_loop_##suffix, Index)        \
  LOOP(__kmpc_distribute_static_loop_##suffix, Index) \
  LOOP(__kmpc_distribute_for_static_loop_##suffix, Index)

LOOPS(4, int32_t)
LOOPS(4u, uint32_t)
LOOPS(8, int64_t)
LOOPS(8u, uint64_t)
