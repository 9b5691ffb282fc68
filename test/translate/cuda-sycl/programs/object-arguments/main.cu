// Kernels that take references, and objects whose copy constructor or destructor is only for the host.
#include <cstdio>
#include <string>

int copies = 0, endings = 0;

template <class T> struct Owned {
  T *cells;
  int offset = 0;
  bool is_copy = false;
  explicit Owned(int count) { cudaMallocManaged(&cells, count * sizeof(T)); }
  Owned(const Owned &other) : cells(other.cells), offset(other.offset), is_copy(true) { copies++; }
  ~Owned() {
    if (is_copy) endings++;
    else cudaFree(cells);
  }
  __device__ T &here() { return cells[offset]; }
};

struct Named {
  std::string name;
  int *cell;
};
struct Derived : Named {};
typedef Derived Alias;

struct Tally {
  int count;
};

__global__ void fill(Owned<int>, int);

// Each thread changes only its own copy.
__global__ void fill(Owned<int> owned, int base) {
  owned.offset += threadIdx.x;
  __syncthreads();
  owned.here() = base + owned.offset;
}

template <class T> __global__ void twice(Owned<T> owned, Tally &tally) {
  owned.offset = threadIdx.x;
  owned.here() *= 2;
  atomicAdd(&tally.count, 1);
}

__global__ void mark(const Alias named) { *named.cell = 7; }
__global__ void add(Tally &tally, const int &step) { atomicAdd(&tally.count, step); }
template <class T> __global__ void negate(T &value) { value = -value; }

int main() {
  Owned<int> owned(4);
  Tally *tally;
  int *step;
  cudaMallocManaged(&tally, sizeof(Tally));
  cudaMalloc(&step, sizeof(int));
  tally->count = 0;

  fill<<<1, 4>>>(owned, 10);
  twice<<<1, 4>>>(owned, *tally);
  cudaDeviceSynchronize();
  printf("%d %d %d %d\n", owned.cells[0], owned.cells[1], owned.cells[2], owned.cells[3]);
  printf("copied %d, all ended %d, tally %d\n", copies > 0, copies == endings, tally->count);

  Alias named;
  named.name = "a name too long to lie inside its string";
  named.cell = step;
  mark<<<1, 1>>>(named);
  add<<<1, 3>>>(*tally, *step);
  negate<<<1, 1>>>(tally->count);
  cudaDeviceSynchronize();
  printf("tally %d\n", tally->count);

  cudaSharedMemConfig banks;
  cudaDeviceGetSharedMemConfig(&banks);
  printf("four-byte banks %d\n", banks == cudaSharedMemBankSizeFourByte);
}
