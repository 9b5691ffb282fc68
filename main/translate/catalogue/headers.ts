/** Headers of CUDA itself, whose contents the translators cover, as a pattern on the included name. */
export const CORE_HEADER = new RegExp(
  '^(?:cuda(?:_runtime(?:_api)?|_device_runtime_api|_fp8|_fp16|_bf16|_profiler_api|_texture_types|_surface_types|Profiler|_occupancy)?' +
    '|device_(?:launch_parameters|functions|atomic_functions|double_functions|types)|driver_(?:types|functions)' +
    '|vector_(?:types|functions)|builtin_types|host_defines|host_config|common_functions|channel_descriptor|cuComplex' +
    '|math_(?:constants|functions)|(?:texture|surface)_(?:types|fetch_functions|indirect_functions|functions)|sm_\\d\\d_\\w+' +
    '|cooperative_groups(?:/(?:reduce|scan|memcpy_async))?|(?:nvtx3/)?nvToolsExt(?:Cuda(?:Rt)?)?)\\.h(?:pp)?$',
);

/** Macros that CUDA's core headers define, which code tests to learn whether they were included. */
export const CORE_HEADER_GUARDS: ReadonlySet<string> = new Set(
  [
    'CUDA_RUNTIME_H',
    'CUDA_RUNTIME_API_H',
    'DRIVER_TYPES_H',
    'VECTOR_TYPES_H',
    'VECTOR_FUNCTIONS_H',
    'HOST_DEFINES_H',
  ].map((guard) => `__${guard}__`),
);

export interface VendorLibrary {
  title: string;
  header: RegExp;
  /** Its functions, types and constants. */
  names: RegExp;
  /** Macros that its headers define. */
  guards: readonly string[];
  /** What does its work in SYCL. */
  sycl: string;
}

const library = (title: string, header: RegExp, names: RegExp, guards: string, sycl: string): VendorLibrary => ({
  title,
  header,
  names,
  guards: guards.split(' ').filter(Boolean),
  sycl,
});

export const VENDOR_LIBRARIES: readonly VendorLibrary[] = [
  library(
    'cuBLAS',
    /^cublas/,
    /^(cublas[A-Z]|CUBLAS(LT)?_)/,
    'CUBLAS_API_H_ CUBLAS_V2_H_',
    "oneMKL's or oneMath's BLAS",
  ),
  library('cuFFT', /^cufft/, /^(cufft[A-Z]|CUFFT_)/, '_CUFFT_H_', "oneMKL's or oneMath's DFT"),
  library('cuRAND', /^curand/, /^(curand($|[A-Z_])|CURAND_)/, 'CURAND_H_', "oneMKL's or oneMath's RNG"),
  library('cuSPARSE', /^cusparse/, /^(cusparse[A-Z]|CUSPARSE_)/, 'CUSPARSEAPI', "oneMKL's or oneMath's sparse BLAS"),
  library('cuSOLVER', /^cusolver/, /^(cusolver[A-Z]|CUSOLVER_)/, 'CUSOLVER_COMMON_H_', "oneMKL's or oneMath's LAPACK"),
  library('Thrust', /^thrust\//, /^thrust$/, 'THRUST_VERSION', 'oneDPL'),
  library('CUB', /^cub\//, /^cub$/, 'CUB_VERSION', "SYCL's group algorithms and oneDPL"),
  library('cuDNN', /^cudnn/, /^(cudnn[A-Z]|CUDNN_)/, 'CUDNN_H_', 'oneDNN'),
  library('NCCL', /^nccl/, /^nccl[A-Z]/, 'NCCL_H_', 'oneCCL'),
  library('NPP', /^npp/, /^(npp[is][A-Z]|Npp[A-Z\di]|NPP_)/, 'NV_NPPIDEFS_H', "Intel's IPP, or kernels of your own"),
  library('nvJPEG', /^nvjpeg/, /^(nvjpeg[A-Z]|NVJPEG_)/, 'NVJPEGAPI', 'oneVPL'),
  library('NVRTC', /^nvrtc\.h/, /^(nvrtc[A-Z]|NVRTC_)/, '__NVRTC_H__', "SYCL's kernel compiler extension"),
  library('NVML', /^nvml\.h/, /^(nvml[A-Z]|NVML_)/, '', "Level Zero's Sysman"),
  library('WMMA', /^mma\.h/, /^nvcuda$/, '', "SYCL's joint_matrix extension"),
  library('libcu++', /^cuda\/|^cuda_(pipeline|awbarrier)/, /^__pipeline_/, '', 'sycl::atomic_ref and the C++ library'),
  library('4-bit and 6-bit floating point', /^cuda_fp[46]\.h/, /^__nv_fp[46]/, '', 'conversions of your own'),
  library(
    'Graphics interop',
    /^cuda_?(gl|GL|egl|EGL|d3d|vdpau)/,
    /^cuda(Graphics|GL)[A-Z]/,
    '',
    'a copy through host memory',
  ),
];

/** The driver API. `cuda.h` also serves programs that use only the runtime, so its names decide. */
export const DRIVER_NAME =
  /^(?:cu(?:Init$|Ctx|Device|Driver|Module|Library|Mem|Launch|Stream|Event|Func|Link|Graph|Array|Tex|Surf|Pointer|Occupancy|GetError|GetProc|Tensor|Ipc)|CU(?:result|device|deviceptr|context|module|function|stream|event|array)$|CU_(?:MEM|DEVICE|CTX|JIT|FUNC|STREAM|EVENT|POINTER|LAUNCH)_[A-Z]|CUDA_(?:SUCCESS$|ERROR_[A-Z]))/;

/** Spelt like the runtime API. Such a name is CUDA's unless the project declares it. */
export const RUNTIME_NAME = /^cuda[A-Z]/;
