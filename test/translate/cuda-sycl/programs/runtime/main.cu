// The parts of the runtime that no program in test/cases uses.
#include <cuComplex.h>
#include <cuda_fp8.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK_LAST { if (cudaGetLastError() != cudaSuccess) printf("error at line %d\n", __LINE__); }

extern "C" int roundTripFromC(int);

template <class T> __constant__ T scale = T(3);
__managed__ int launches = 40;

__global__ void add(int *cells, int amount) { cells[threadIdx.x] += amount; }

__global__ void numbers(float *out, float4 *vectors) {
  launches++;
  out[0] = float(__nv_fp8_e4m3(3.3f)) + float(__nv_fp8_e5m2(1000.0f));
  out[1] = cuCimagf(cuCmulf(make_cuFloatComplex(1, 2), make_cuFloatComplex(3, 4))) * scale<float>;
  const long long start = clock64();
  while (clock64() - start < 100) {}
  vectors[1] = vectors[0];
  out[2] = vectors[1].w;
}

struct Table {
  int cells[1000];
};

__global__ void lookUp(int *out, Table table, int step) {
  table.cells[0] += threadIdx.x;
  out[threadIdx.x] += table.cells[threadIdx.x * step] + table.cells[0];
}

static void largeArguments(int *cells) {
  cudaMemset(cells, 0, 16);
  Table table;
  for (int round = 1; round <= 2; round++) {
    for (int i = 0; i < 1000; i++) table.cells[i] = i * round;
    lookUp<<<1, 4>>>(cells, table, 333);
  }
  int host[4];
  cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
  printf("large arguments: %d %d\n", host[1], host[3]);
}

struct Runner {
  int *cells, amount;
  void run(cudaStream_t stream) { add<<<1, 4, 0, stream>>>(cells, amount); }
};

static void CUDART_CB count(void *calls) { ++*static_cast<int *>(calls); }

static void graphOfNodes(int *cells) {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  int amount = 5, calls = 0, host[4];
  void *arguments[] = {&cells, &amount};
  cudaMemsetParams clear = {cells, 0, 2, 4, 4, 1};
  cudaKernelNodeParams kernel = {(void *)add, dim3(1), dim3(4), 0, arguments, nullptr};
  cudaHostNodeParams callback = {count, &calls};
  cudaGraphNode_t nodes[3];
  cudaGraphAddKernelNode(&nodes[1], graph, nullptr, 0, &kernel);
  cudaGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &clear);
  cudaGraphAddDependencies(graph, &nodes[0], &nodes[1], nullptr, 1);
  cudaGraphAddHostNode(&nodes[2], graph, &nodes[1], 1, &callback);
  amount = 1000;
  cudaGraphExec_t runnable;
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, 0);
  cudaGraphLaunch(runnable, 0);
  cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();
  printf("graph: %d %d\n", host[3], calls);
}

static void streamsAndDefault(int *cells) {
  cudaStream_t *streams = (cudaStream_t *)malloc(2 * sizeof(cudaStream_t));
  for (int i = 0; i < 2; i++) cudaStreamCreate(&streams[i]);
  nvtxNameCudaStreamA(streams[0], "first");
  int result;
  cudaMemset(cells, 0, 16); CHECK_LAST
  cudaDeviceSynchronize();
  for (int i = 0; i < 50; i++) Runner{cells, i}.run(streams[i % 2]), add<<<1, 4>>>(cells, 1);
  cudaMemcpy(&result, cells, sizeof result, cudaMemcpyDeviceToHost);
  printf("streams: %d\n", result);
  free(streams);
}

static void pitched() {
  const int rows[3][2] = {{1, 2}, {3, 4}, {5, 6}};
  int *device, column[3];
  size_t pitch;
  cudaMallocPitch(&device, &pitch, sizeof rows[0], 3);
  cudaMemcpy2D(device, pitch, rows, sizeof rows[0], sizeof rows[0], 3, cudaMemcpyHostToDevice);
  cudaMemcpy2D(column, sizeof(int), device + 1, pitch, sizeof(int), 3, cudaMemcpyDeviceToHost);
  printf("pitched: %d %d %d\n", column[0], column[1], column[2]);
}

int main() {
  int *cells;
  cudaMalloc(&cells, 16);
  graphOfNodes(cells);
  streamsAndDefault(cells);
  pitched();
  largeArguments(cells);
  printf("from C: %d\n", roundTripFromC(17));

  float *out;
  float4 *vectors;
  cudaMallocHost(&out, 3 * sizeof(float));
  cudaMallocHost(&vectors, 2 * sizeof(float4));
  memset(vectors, 0, 2 * sizeof(float4));
  vectors[0].w = 9;
  numbers<<<1, 1>>>(out, vectors);
  cudaDeviceSynchronize();
  printf("numbers: %g %g %g %d\n", out[0], out[1], out[2], launches);

  cudaDeviceProp properties;
  memset(&properties, 0, sizeof properties);
  cudaGetDeviceProperties(&properties, 0);
  int groups;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&groups, add, 128, 0);
  printf("device: %d %d %d\n", properties.warpSize, properties.maxThreadsPerBlock, groups > 0);
  printf("no such device: %d\n", cudaSetDevice(99));
}
