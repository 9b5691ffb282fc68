// cuBLAS, cuFFT and cuRAND. Random numbers are judged by their moments, since the sequences differ.
#include <cmath>
#include <cstdio>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <curand_kernel.h>

template <class T> T *filled(int count) {
  T *values;
  cudaMallocManaged(&values, count * sizeof(T));
  for (int at = 0; at < count; at++) values[at] = T(at * 7 % 11) - 4;
  return values;
}

template <class T> void show(const char *label, const T *values, int count) {
  cudaDeviceSynchronize();
  printf("%s:", label);
  for (int at = 0; at < count; at++) printf(" %.2f", std::round(values[at] * 100.0) / 100 + 0.0);
  puts("");
}

void blas() {
  cublasHandle_t handle;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) return;
  float *a = filled<float>(24), *b = filled<float>(24), *c = filled<float>(24);
  const float two = 2, one = 1, zero = 0;
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 3, 4, &two, a, 3, b + 1, 3, &one, c, 2), show("gemm", c, 6);
  cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, 4, b, 2, 5, &zero, c, 2, 4, 2), show("batch", c, 8);
  cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, 3, &one, a, CUDA_R_32F, 3, b, CUDA_R_32F, 4, &zero, c, CUDA_R_32F, 2,
               CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT), show("gemmEx", c, 4);
  cublasSgemv(handle, CUBLAS_OP_T, 3, 2, &one, a, 3, b, 2, &zero, c, 1), show("gemv", c, 2);
  cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 3, &two, a, 3, &one, b, 2, c, 2), show("geam", c, 6);
  cublasStrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 3, 2, &one, a, 3, c, 3), show("trsm", c, 6);
  double *x = filled<double>(8), *y = filled<double>(9), results[2];
  int place;
  cublasDdot(handle, 8, x, 1, y + 1, 1, results), cublasDnrm2(handle, 4, x, 2, results + 1), show("dot, norm", results, 2);
  cublasIdamax(handle, 8, x, 1, &place), printf("largest: %d\n", place);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasDasum(handle, 8, x, 1, y + 8), cublasDaxpy(handle, 8, y + 8, x, 1, y, 1), show("axpy", y, 9);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
  cuComplex sum;
  cublasCdotc(handle, 3, (cuComplex *)a, 1, (cuComplex *)(b + 2), 1, &sum), show("complex", &sum.x, 2);
  float corner[4];
  cublasGetMatrix(2, 2, sizeof(float), a, 3, corner, 2), show("corner", corner, 4);
  cublasDestroy(handle);
}

void fft() {
  cufftHandle plan, back;
  float *signal = filled<float>(48), *spectrum = filled<float>(48);
  cufftPlan1d(&plan, 4, CUFFT_C2C, 2);
  cufftExecC2C(plan, (cufftComplex *)signal, (cufftComplex *)spectrum, CUFFT_FORWARD), show("forward", spectrum, 16);
  cufftExecC2C(plan, (cufftComplex *)spectrum, (cufftComplex *)spectrum, CUFFT_INVERSE), show("back in place", spectrum, 16);
  cufftDestroy(plan);
  cufftPlan1d(&plan, 6, CUFFT_R2C, 2);
  cufftExecR2C(plan, signal, (cufftComplex *)signal), show("real in place", signal, 16);
  double *image = filled<double>(12), *waves = filled<double>(18);
  cufftPlan2d(&plan, 3, 4, CUFFT_D2Z), cufftPlan2d(&back, 3, 4, CUFFT_Z2D);
  cufftExecD2Z(plan, image, (cufftDoubleComplex *)waves), show("2-D", waves, 18);
  cufftExecZ2D(back, (cufftDoubleComplex *)waves, image), show("2-D back", image, 12);
  int length = 3;
  cufftPlanMany(&plan, 1, &length, &length, 2, 1, &length, 1, 3, CUFFT_C2C, 2);
  cufftExecC2C(plan, (cufftComplex *)(signal + 16), (cufftComplex *)spectrum, CUFFT_FORWARD), show("strided", spectrum, 12);
}

__global__ void seed(curandState *states) { curand_init(42, threadIdx.x, 0, &states[threadIdx.x]); }
__global__ void draw(curandState *states, float *uniform, float *normal, int each) {
  curandState state = states[threadIdx.x];
  for (int at = threadIdx.x * each; at < (threadIdx.x + 1) * each; at++) uniform[at] = curand_uniform(&state), normal[at] = curand_normal(&state);
  states[threadIdx.x] = state;
}
__global__ void philox(unsigned *words) {
  curandStatePhilox4_32_10_t state;
  curand_init(0x123456789abcull, threadIdx.x * 1000003ull, threadIdx.x, &state);
  words[3 * threadIdx.x] = curand(&state);
  words[3 * threadIdx.x + 1] = curand4(&state).w;
  skipahead(7, &state);
  words[3 * threadIdx.x + 2] = curand_uniform(&state) * 1e6f;
}

void moments(const char *label, const float *values, int count, double mean, double deviation) {
  cudaDeviceSynchronize();
  double sum = 0, squares = 0, lagged = 0;
  for (int at = 0; at < count; at++) {
    const double value = (values[at] - mean) / deviation;
    sum += value, squares += value * value, lagged += value * (values[(at + 1024) % count] - mean) / deviation;
  }
  printf("%s: %d %d %d\n", label, fabs(sum / count) < 0.02, fabs(squares / count - 1) < 0.03, fabs(lagged / count) < 0.02);
}

void numbers() {
  const int count = 65536;
  float *uniform = filled<float>(count), *normal = filled<float>(count);
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(generator, 1234);
  curandGenerateUniform(generator, uniform, count), moments("uniform", uniform, count, 0.5, sqrt(1 / 12.0));
  curandGenerateNormal(generator, normal, count, 3, 2), moments("normal", normal, count, 3, 2);
  curandGenerateUniform(generator, normal, count), cudaDeviceSynchronize(), printf("moves on: %d\n", normal[0] != uniform[0]);
  curandDestroyGenerator(generator);
  curandState *states;
  cudaMalloc(&states, 64 * sizeof(curandState));
  seed<<<1, 64>>>(states);
  draw<<<1, 64>>>(states, uniform, normal, count / 64);
  moments("kernel uniform", uniform, count, 0.5, sqrt(1 / 12.0)), moments("kernel normal", normal, count, 0, 1);
  unsigned *words = filled<unsigned>(12);
  philox<<<1, 4>>>(words), show("philox", words, 12);
}

int main() { blas(), fft(), numbers(); }
