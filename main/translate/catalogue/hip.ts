import { wordSet } from '../syntax/spans';
import { CUB_NAMES, HIP_NAMES, RUNTIME_WITHOUT_COUNTERPART } from './hip-names';

export type HipFamily = keyof typeof HIP_NAMES;

export interface HipName {
  hip: string;
  family: HipFamily;
  /** HIP 5.2 lacks it. */
  isNewer: boolean;
}

/** How each family's names are spelt. The first match decides. */
const SPELLINGS: [HipFamily, RegExp][] = [
  ['runtime', /^(?:(?:make_)?cuda[A-Z]|CUDA_(?:[RC]_\d|IPC_HANDLE))/],
  ['constants', /^CUDART_/],
  ['complex', /^(?:make_)?cu(?:(?:Float|Double)?Complex|Conj|C[a-z]{3,5}$)/],
  ['rtc', /^(?:nvrtc[A-Z]|NVRTC_)/],
  ['blas', /^(?:cublas[A-Z]|CUBLAS_)/],
  ['fft', /^(?:cufft[A-Z]|CUFFT_)/],
  ['rand', /^(?:curand|CURAND_)/],
  ['sparse', /^(?:cusparse[A-Z]|CUSPARSE_)/],
  ['solver', /^(?:cusolver[A-Z]|CUSOLVER_)/],
  ['driver', /^(?:cu[A-Z]|CU)/],
];

// A family's table is built when the first of its names is met, so that a port pays only for what it uses.
const tables = new Map<HipFamily, Map<string, HipName>>();

export function hipNamesOf(family: HipFamily): ReadonlyMap<string, HipName> {
  let table = tables.get(family);
  if (table) return table;
  tables.set(family, (table = new Map()));
  for (const [cudaPrefix, hipPrefix, list] of HIP_NAMES[family]) {
    for (const row of list.slice(1).split(/\s/)) {
      const names = row.replace('*', '').split('=');
      table.set(cudaPrefix + names[0], { hip: hipPrefix + names.at(-1), family, isNewer: row.endsWith('*') });
    }
  }
  return table;
}

export function hipFamilyOf(name: string): HipFamily | undefined {
  return SPELLINGS.find((row) => row[1].test(name))?.[0];
}

/** The counterpart of a name of CUDA's runtime, driver or libraries. `_v2` marks only the current form of a call. */
export function hipNameOf(name: string): HipName | undefined {
  const family = hipFamilyOf(name);
  return family && hipNamesOf(family).get(name.replace(/_v2$/, ''));
}

const [WITHOUT_COUNTERPART, IN_HIP_CUB] = [RUNTIME_WITHOUT_COUNTERPART, CUB_NAMES].map(wordSet);

export const isRuntimeWithoutCounterpart = (name: string): boolean =>
  name.startsWith('cuda') && WITHOUT_COUNTERPART.has(name.slice('cuda'.length));

export const isInHipCub = (name: string): boolean => IN_HIP_CUB.has(name);

/** What takes the place of a header: the first pattern that matches decides. A bare name is a support header. */
export const HIP_HEADERS: readonly [RegExp, string][] = [
  [/^cuda_fp16\.h/, 'half.hpp'],
  [/^cuda_bf16\.h/, 'bfloat16.hpp'],
  [/^cuda_fp8\.h/, 'fp8.hpp'],
  [/^math_constants\.h$/, 'constants.hpp'],
  [/^(?:nvtx3\/)?nvToolsExt\w*\.h$/, 'markers.hpp'],
  [/^cooperative_groups(?:\/\w+)?\.h$/, 'hip/hip_cooperative_groups.h'],
  [/^cuComplex\.h$/, 'hip/hip_complex.h'],
  [/^nvrtc\.h$/, 'hip/hiprtc.h'],
  [/^cublas(?:_v2|_api)\.h$/, 'hipblas/hipblas.h'],
  [/^cufft(Xt|)\.h$/, 'hipfft/hipfft$1.h'],
  [/^curand(_kernel|_mtgp32_host|)\.h$/, 'hiprand/hiprand$1.h'],
  [/^cusparse(?:_v2)?\.h$/, 'hipsparse/hipsparse.h'],
  [/^cusolver(?:Dn|Sp|Rf|_common)\.h$/, 'hipsolver/hipsolver.h'],
  [/^cub\/.*/, 'hipcub/hipcub.hpp'],
  [/^thrust\/system\/cuda\/(.*)/, 'thrust/system/hip/$1'],
  [/^thrust\/.*/, '$&'],
  [/^nccl\.h$/, 'rccl/rccl.h'],
];

/** The macros by which code learns that a library's header was included. */
export const HIP_GUARDS: Readonly<Record<string, string>> = {
  CUBLAS_API_H_: 'HIPBLAS_H',
  CUBLAS_V2_H_: 'HIPBLAS_H',
  _CUFFT_H_: 'HIPFFT_H_',
  CURAND_H_: 'HIPRAND_H_',
  CUSPARSEAPI: 'HIPSPARSE_H',
  CUSOLVER_COMMON_H_: 'HIPSOLVER_H',
  CUB_VERSION: 'HIPCUB_VERSION',
};

/** What does the work of a library that has no counterpart with the same calls, by its title in the catalogue. */
export const ROCM_ALTERNATIVES: Readonly<Record<string, string>> = {
  cuBLAS: 'hipBLAS with handles, or hipBLASLt',
  cuDNN: 'MIOpen',
  NPP: 'RPP',
  nvJPEG: 'rocJPEG',
  NVML: 'AMD SMI',
  WMMA: 'rocWMMA',
  'libcu++': 'libhipcxx',
  'Graphics interop': 'hip_gl_interop.h',
};

/** Device functions that keep their names, and the support header that makes them behave as in CUDA. */
export const HIP_SUPPORT: readonly [RegExp, string][] = [
  [/^(?:u|ll|ull)?(?:min|max)$/, 'min_max.hpp'],
  [
    /^__(?:(?:popc|ffs)(?:ll)?|umul24|u?r?hadd|saturatef|trap|brkpt|nanosleep|fns|dp4a|dp2a_(?:lo|hi)|ld(?:c[agsv]|lu)|st(?:wb|cg|cs|wt))$/,
    'intrinsics.hpp',
  ],
  [
    /^__(?:[fd](?:add|sub|mul|sqrt)_r[nzud]|(?:[fd](?:div|rcp)|fmaf)_r[zud]|fmaf_ieee_r[nzud]|frsqrt_rn)$/,
    'rounding.hpp',
  ],
  [
    /^__v(?:(?:abs|neg|add|sub|avg|hadd|max|min|sad|cmp|set)[a-z]*[24]|i(?:add|b)?m(?:ax|in)3?_[su]\d\w+)$/,
    'packed_integers.hpp',
  ],
  [/^atomic(?:[A-Z]\w+_block|(?:Inc|Dec)_system)$/, 'atomics.hpp'],
];

/** CUDA has these for host code too. */
export const HOST_MATH = /^(?:rsqrt|rcbrt|sinpi|cospi|sincospi|erfc?inv|normcdf(?:inv)?)f?$/;

/** Device functions and variables that an AMD GPU has nothing for. */
export const DEVICE_WITHOUT_COUNTERPART =
  /^__(?:cluster\w+|threadfence_cluster|cvta_\w+|is(?:Global|Shared|Constant|Local|GridConstant)|barrier_sync(?:_count)?|pipeline_\w+|mbarrier_\w+|fma_r[zud]|hcmadd|prof_trigger|nv_(?:fp[46]\w+|cvt_\w+))$/;

/** Other names that change: the pattern, what it becomes, and a support header that no `#include` of CUDA brings. */
export const HIP_RENAMES: readonly [RegExp, string, string?][] = [
  [/^(?:__)?nv_(bfloat162?(?:_raw)?)$/, '__hip_$1'],
  [/^(?:__)?nv_(half2?(?:_raw)?)$/, '__$1'],
  [/^__CUDA_(NO_HALF_(?:OPERATORS|CONVERSIONS)__)$/, '__HIP_$1'],
  [/^__nv_(fp8(?:x[24])?_(?:e4m3|e5m2|storage_t|interpretation_t)|saturation_t)$/, 'pw::$1'],
  [
    /^__nv_(cvt_(?:(?:float|double|halfraw|bfloat16raw)_to_fp8|float2_to_fp8x2|fp8_to_halfraw|fp8x2_to_halfraw2))$/,
    'pw::$1',
  ],
  [/^__NV_E4M3$/, 'pw::e4m3'],
  [/^__NV_E5M2$/, 'pw::e5m2'],
  [/^__NV_NOSAT$/, 'pw::nosat'],
  [/^__NV_SATFINITE$/, 'pw::satfinite'],
  [
    /^__nv_atomic_((?:load|store)(?:_n)?|(?:compare_)?exchange_n|fetch_[a-z]+|thread_fence)$/,
    'PW_ATOMIC($1)',
    'atomics.hpp',
  ],
  [/^__NV_ATOMIC_(\w+)$/, 'PW_ORDER($1)', 'atomics.hpp'],
  [/^__NV_THREAD_SCOPE_(\w+)$/, 'PW_SCOPE($1)', 'atomics.hpp'],
  [/^((?:make_)?(?:double|u?long|u?longlong)4)_(?:16|32)a$/, '$1'],
  [/^CUDART_CB$/, ''],
  [/^cudaSharedmemCarveoutDefault$/, '-1'],
  [/^cudaSharedmemCarveoutMaxL1$/, '0'],
  [/^cudaSharedmemCarveoutMaxShared$/, '100'],
  [/^cudaSurfaceType([123]D\w*)$/, 'hipTextureType$1'],
  [/^cudaProfilerStart$/, 'pw_profiler_start', 'runtime.hpp'],
  [/^cudaProfilerStop$/, 'pw_profiler_stop', 'runtime.hpp'],
  [/^nvtx(Mark|RangePush|RangeStart)A?$/, 'roctx$1A'],
  [/^nvtxRangePop$/, 'roctxRangePop'],
  [/^nvtxRangeEnd$/, 'roctxRangeStop'],
  [/^nvtxRangeId_t$/, 'roctx_range_id_t'],
  [/^nvtxEventAttributes_t$/, 'pw_marker'],
  [/^nvtxMarkEx$/, 'pw_mark'],
  [/^nvtxRangePushEx$/, 'pw_range_push'],
  [/^nvtxRangeStartEx$/, 'pw_range_start'],
  [/^nvtxNameCudaDeviceA?$/, 'pw_name_device'],
  [/^nvtxNameCudaStreamA?$/, 'pw_name_stream'],
  [/^nvtxNameCudaEventA?$/, 'pw_name_event'],
  [/^nvtxNameOsThreadA?$/, 'pw_name_thread'],
  [/^NVTX_(VERSION|COLOR_ARGB)$/, 'PW_MARKER_$1'],
  [/^NVTX_EVENT_ATTRIB_STRUCT_SIZE$/, 'PW_MARKER_SIZE'],
  [/^NVTX_MESSAGE_TYPE_ASCII$/, 'PW_MARKER_ASCII'],
];
