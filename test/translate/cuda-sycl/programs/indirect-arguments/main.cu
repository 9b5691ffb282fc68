// References and objects that reach a kernel through a macro or a template parameter.
#include <cstdio>

#define RUN(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define RUN_TWICE(kernel, ...) RUN(kernel, __VA_ARGS__), RUN(kernel, __VA_ARGS__)
#define RUN_ON_INTS(kernel, ...) kernel<int><<<1, 1>>>(__VA_ARGS__)
#define RUN_STAGE(name, arguments) name##_stage<<<1, 1>>> arguments
#define CHOSEN locate

// Counts the copies and endings that the device runs, of which CUDA has none.
struct Watched {
  int *on_device;
  int value;
  Watched(int *on_device, int value) : on_device(on_device), value(value) {}
  __host__ __device__ Watched(const Watched &other) : on_device(other.on_device), value(other.value) { count(); }
  __host__ __device__ ~Watched() { count(); }
  __host__ __device__ void count() const {
#ifdef __CUDA_ARCH__
    atomicAdd(on_device, 1);
#endif
  }
  __device__ int operator()() const { return value; }
};

__global__ void locate(const int &cell, const int *expected, int *out) { *out += &cell == expected; }
__global__ void increment(int &cell) { cell++; }
__global__ void first_stage(const int &cell, int *out) { *out = (&cell)[1]; }
__global__ void plain(Watched watched, int *out) { *out = watched(); }
template <class T> __global__ void store(T *out, T value) { *out = value; }
template <class T> __global__ void follow(const T &cell, T *out) { *out = (&cell)[1]; }
template <class F> __global__ void apply(F function, int *out) { *out = function(); }
template <class F> __global__ void named(const F function, int *out) { *out = 2 * function(); }
template <class... Fs> __global__ void total(int *out, Fs... functions) { *out = (functions() + ...); }
template <class... Ts> __global__ void clear(Ts &...cells) { ((cells = 0), ...); }

template <class F> void apply_for_caller(const F &function, int *out) { apply<<<1, 1>>>(function, out); }
template <class... Fs> void total_for_caller(int *out, const Fs &...functions) { total<<<1, 1>>>(out, functions...); }

static void show(const char *what, const int *cell) {
  cudaDeviceSynchronize();
  printf("%s: %d\n", what, *cell);
}

int main() {
  int *cells;
  cudaMallocManaged(&cells, 4 * sizeof(int));
  int *out = cells + 2, *on_device = cells + 3;
  cells[0] = 5, cells[1] = 6, *out = *on_device = 0;

  RUN(locate, cells[0], cells, out);
  CHOSEN<<<1, 1>>>(cells[0], cells, out);
  show("same address", out);
  RUN_TWICE(increment, cells[1]);
  show("incremented", cells + 1);
  RUN(store, out, 3);
  show("deduced", out);
  RUN_ON_INTS(follow, cells[0], out);
  show("next cell", out);
  RUN(increment, cells[1]);
  RUN_STAGE(first, (cells[0], out));
  show("pasted", out);
  clear<<<1, 1>>>(cells[0], cells[1]);
  show("cleared", cells + 1);

  const Watched one(on_device, 1), ten(on_device, 10);
  apply<<<1, 1>>>(one, out);
  show("template", out);
  named<Watched><<<1, 1>>>(ten, out);
  show("named template", out);
  apply_for_caller(ten, out);
  show("caller's type", out);
  total_for_caller(out, one, ten, ten);
  show("pack", out);
  RUN(plain, one, out);
  show("macro", out);
  RUN(apply, ten, out);
  show("template in a macro", out);
  show("copies and endings on the device", on_device);
}
