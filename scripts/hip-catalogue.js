// Writes main/translate/catalogue/hip-names.ts from the headers of CUDA and ROCm. A CUDA name gets a counterpart
// only if ROCm's headers declare it, and for a function, with a number of parameters that CUDA's takes too.
//
//   node scripts/hip-catalogue.js --cuda DIR... --rocm DIR... --oldest DIR
//
// Folders are searched in depth. --oldest holds the headers of the oldest HIP release that ports support.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';

const folders = { type: 'string', multiple: true };
const { values: options } = parseArgs({ options: { cuda: folders, rocm: folders, oldest: folders } });

const HIP_CORE =
  /hip\/(hip_runtime_api|(driver|texture|surface|library)_types|hiprtc|amd_detail\/amd_(channel_descriptor|hip_complex))\.h$/;
/** Guards, versions and parameters; and driver calls whose namesakes in HIP take another kind of handle. */
const LEFT_OUT = /_H_*$|API$|_VER|^cudaVersion$|_v\d$|__|^CUlinkState$|^cu(FuncSet|MemcpyPeer|Occupancy)/;
const library = (name, cuda, rocm, byHand = '') => {
  const upper = name.toUpperCase();
  return { cuda, rocm, byHand, prefixes: { [`cu${name}`]: `hip${name}`, [`CU${upper}_`]: `HIP${upper}_` } };
};

/** `byHand` pairs names that differ by more than their prefix and letter case. They are checked like the rest. */
const FAMILIES = {
  runtime: {
    cuda: /include\/(cuda_runtime(_api)?|(driver|texture|surface|library)_types|driver_functions|channel_descriptor)\.h$/,
    rocm: HIP_CORE,
    prefixes: { cudaDevAttr: 'hipDeviceAttribute', cuda: 'hip', make_cuda: 'make_hip', CUDA_: 'HIP_' },
    byHand: `cudaError=hipError_t cudaDeviceProp=hipDeviceProp_t cudaDeviceAttr=hipDeviceAttribute_t cudaLimit=hipLimit_t
      cudaMallocHost=hipHostMalloc cudaHostAlloc=hipHostMalloc cudaFreeHost=hipHostFree cudaUUID_t=hipUUID
      cudaHostAllocDefault=hipHostMallocDefault cudaHostAllocPortable=hipHostMallocPortable
      cudaHostAllocMapped=hipHostMallocMapped cudaHostAllocWriteCombined=hipHostMallocWriteCombined
      cudaThreadSynchronize=hipDeviceSynchronize cudaThreadExit=hipDeviceReset cudaThreadSetLimit=hipDeviceSetLimit
      cudaThreadGetLimit=hipDeviceGetLimit cudaThreadSetCacheConfig=hipDeviceSetCacheConfig
      cudaErrorMemoryAllocation=hipErrorOutOfMemory cudaErrorInitializationError=hipErrorNotInitialized
      cudaErrorCudartUnloading=hipErrorDeinitialized cudaErrorInvalidResourceHandle=hipErrorInvalidHandle
      cudaErrorDeviceUninitialized=hipErrorInvalidContext cudaErrorInvalidKernelImage=hipErrorInvalidImage
      cudaErrorNoKernelImageForDevice=hipErrorNoBinaryForGpu cudaErrorSymbolNotFound=hipErrorNotFound
      cudaErrorInvalidPtx=hipErrorInvalidKernelFile cudaDeviceBlockingSync=hipDeviceScheduleBlockingSync
      cudaPointerAttributes=hipPointerAttribute_t cudaDevAttrGpuOverlap=hipDeviceAttributeAsyncEngineCount
      cudaDevAttrGlobalMemoryBusWidth=hipDeviceAttributeMemoryBusWidth cudaDataType_t=hipDataType
      cudaDevAttrMaxSharedMemoryPerBlockOptin=hipDeviceAttributeMaxSharedMemoryPerBlock
      cudaEventWaitDefault=hipEventDefault cudaEventRecordDefault=hipEventDefault cudaBindTexture=hipBindTexture cudaBindTexture2D=hipBindTexture2D cudaBindTextureToArray=hipBindTextureToArray
      cudaUnbindTexture=hipUnbindTexture cudaBindTextureToMipmappedArray=hipBindTextureToMipmappedArray`,
  },
  driver: {
    cuda: /include\/cuda\.h$/,
    rocm: HIP_CORE,
    prefixes: { cu: 'hip', CUDA_: 'HIP_', CU_: 'HIP_', CU: 'hip' },
    byHand: `CUDA_SUCCESS=hipSuccess CUDA_ERROR_INVALID_VALUE=hipErrorInvalidValue
      CUDA_ERROR_NOT_INITIALIZED=hipErrorNotInitialized CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES=hipErrorLaunchOutOfResources
      CUresult=hipError_t CUcontext=hipCtx_t CUstream_st=ihipStream_t CUevent_st=ihipEvent_t CUarray=hipArray_t
      cuMemAlloc=hipMalloc cuMemFree=hipFree cuMemAllocManaged=hipMallocManaged cuMemAllocHost=hipHostMalloc
      cuMemHostAlloc=hipHostMalloc cuMemFreeHost=hipHostFree cuMemHostRegister=hipHostRegister
      cuMemHostUnregister=hipHostUnregister cuMemHostGetDevicePointer=hipHostGetDevicePointer
      cuMemAllocAsync=hipMallocAsync cuMemFreeAsync=hipFreeAsync cuLaunchKernel=hipModuleLaunchKernel
      cuLaunchCooperativeKernel=hipModuleLaunchCooperativeKernel cuDeviceGetCount=hipGetDeviceCount
      cuCtxSynchronize=hipDeviceSynchronize cuStreamCreate=hipStreamCreateWithFlags cuEventCreate=hipEventCreateWithFlags
      cuGetErrorString=hipDrvGetErrorString cuGetErrorName=hipDrvGetErrorName cuMemcpy2D=hipMemcpyParam2D
      cuMemcpy2DAsync=hipMemcpyParam2DAsync CUDA_MEMCPY2D=hip_Memcpy2D cuMemcpy3D=hipDrvMemcpy3D
      cuMemcpy3DAsync=hipDrvMemcpy3DAsync cuMemcpy2DUnaligned=hipDrvMemcpy2DUnaligned
      cuOccupancyMaxActiveBlocksPerMultiprocessor=hipModuleOccupancyMaxActiveBlocksPerMultiprocessor
      CU_CTX_SCHED_AUTO=hipDeviceScheduleAuto CU_CTX_SCHED_SPIN=hipDeviceScheduleSpin CU_CTX_MAP_HOST=hipDeviceMapHost
      CU_CTX_SCHED_YIELD=hipDeviceScheduleYield CU_CTX_SCHED_BLOCKING_SYNC=hipDeviceScheduleBlockingSync
      CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH=hipDeviceAttributeMemoryBusWidth`,
  },
  complex: { cuda: /cuComplex\.h$/, rocm: HIP_CORE, prefixes: { cu: 'hip', make_cu: 'make_hip' }, byHand: '' },
  constants: {
    cuda: /math_constants\.h$/,
    rocm: /amd_hip_math_constants\.h$/,
    prefixes: { CUDART_: 'HIP_' },
    byHand: '',
  },
  rtc: { cuda: /nvrtc\.h$/, rocm: HIP_CORE, prefixes: { nvrtc: 'hiprtc', NVRTC_: 'HIPRTC_' }, byHand: '' },
  blas: library(
    'blas',
    /cublas_(api|v2)\.h$/,
    /hipblas\.h$/,
    'cublasDataType_t=hipDataType CUBLAS_GEMM_DEFAULT_TENSOR_OP=HIPBLAS_GEMM_DEFAULT CUBLAS_GEMM_DFALT=HIPBLAS_GEMM_DEFAULT',
  ),
  fft: library('fft', /cufft(Xt)?\.h$/, /hipfft(Xt)?\.h$/, 'CUFFT_INVERSE=HIPFFT_BACKWARD'),
  rand: library('rand', /curand\w*\.h$/, /hiprand(_kernel)?(_rocm|_mtgp32_host)?\.h$/),
  sparse: library('sparse', /cusparse\.h$/, /hipsparse\.h$/),
  solver: library('solver', /cusolver(Dn|Sp|Rf|_common)\.h$/, /hipsolver(-\w+)?\.h$/),
};

/** The code of the headers whose path matches, without comments and strings. */
function read(roots, pattern) {
  const files = roots.flatMap((root) => readdirSync(root, { recursive: true }).map((file) => path.join(root, file)));
  const matching = files.filter((file) => pattern.test(file));
  if (matching.length === 0) throw new Error(`No header matches ${pattern}.`);
  const text = matching.map((file) => readFileSync(file, 'latin1')).join('\n');
  return text.replace(/\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|^\s*#\s*include.*/gm, ' ');
}

/** Each name, with the numbers of parameters or arguments that follow it anywhere. */
function namesIn(code) {
  const names = new Map();
  for (const [, name, list] of code.matchAll(/\b([A-Za-z_]\w*)(?=\s*\(((?:[^()]|\([^()]*\))*)\)|)/g)) {
    if (!names.has(name)) names.set(name, new Set());
    if (list !== undefined) names.get(name).add(/^\s*(void)?\s*$/.test(list) ? 0 : list.split(',').length);
  }
  return names;
}

const stem = (name) => name.replace(/_t$/, '').replaceAll('_', '').toLowerCase();
const wrapped = (words) =>
  words
    .sort()
    .join(' ')
    .replace(/(.{1,116}|\S+)(?: |$)/g, '\n$1');
const prefixOf = (name, prefixes) => Object.keys(prefixes).find((prefix) => name.startsWith(prefix));
const swapped = (name, prefixes) => name.replace(prefixOf(name, prefixes), (prefix) => prefixes[prefix]);
const oldest = namesIn(read(options.oldest, HIP_CORE));

/** The names of a family that have a counterpart, with it. */
function pairsOf({ cuda, rocm, prefixes, byHand }) {
  const theirs = namesIn(read(options.cuda, cuda));
  const ours = namesIn(read(options.rocm, rocm));
  const core = namesIn(read(options.rocm, HIP_CORE));
  const stems = [...ours.keys()].map((name) => [name, stem(name)]);
  const pairs = new Map(
    byHand
      .split(/\s+/)
      .filter(Boolean)
      .map((row) => row.split('=')),
  );
  for (const name of pairs.values()) if (!ours.has(name) && !core.has(name)) throw new Error(`ROCm lacks ${name}.`);
  const aritiesOf = (name) => [...theirs.get(name), ...(theirs.get(`${name}_v2`) ?? [])];
  for (const name of theirs.keys()) {
    if (pairs.has(name) || !prefixOf(name, prefixes) || LEFT_OUT.test(name)) continue;
    const wanted = swapped(name, prefixes);
    const wantedStem = stem(wanted);
    const alike = stems.filter(([, other]) => other === wantedStem).map(([other]) => other);
    const found = [wanted, `${wanted}_t`, ...alike].find((other) => {
      if (!ours.has(other)) return false;
      const [given, taken] = [aritiesOf(name), ours.get(other)];
      if (given.length > 0 && taken.size > 0) return given.some((count) => taken.has(count));
      // One release of a library may declare a function through a macro. A mere likeness must be of the same kind.
      return other === wanted || given.length + taken.size === 0;
    });
    if (found) pairs.set(name, found);
  }
  return pairs;
}

function describe(family) {
  const { rocm, prefixes } = family;
  const rows = [...pairsOf(family)].map(([name, hip]) => ({
    name,
    hip,
    mark: rocm === HIP_CORE && !oldest.has(hip) ? '*' : '',
  }));
  const regular = Object.entries(prefixes).flatMap(([prefix, to]) => {
    const ends = rows.filter(({ name, hip }) => prefixOf(name, prefixes) === prefix && swapped(name, prefixes) === hip);
    const list = wrapped(ends.map(({ name, mark }) => name.slice(prefix.length) + mark));
    return ends.length > 0 ? [`['${prefix}', '${to}', \`${list}\`],`] : [];
  });
  const others = rows
    .filter(({ name, hip }) => swapped(name, prefixes) !== hip)
    .map(({ name, hip, mark }) => `${name}=${hip}${mark}`);
  if (others.length > 0) regular.push(`['', '', \`${wrapped(others)}\`],`);
  return `[\n${regular.join('\n')}\n]`;
}

const paired = pairsOf(FAMILIES.runtime);
const unpaired = [...namesIn(read(options.cuda, FAMILIES.runtime.cuda)).keys()].filter(
  (name) => /^cuda[A-Z]/.test(name) && !paired.has(name) && !LEFT_OUT.test(name),
);

const cub = namesIn(read(options.cuda, /\/cub\/.*\.cuh$/));
const hipcub = read(options.rocm, /hipcub\/(backend\/rocprim\/.*|config)\.hpp$/);
const declared = hipcub.matchAll(
  /(?:struct|class|enum|using)\s+([A-Z]\w+)|\b([A-Z]\w+)\s*\(|\b((?:BLOCK|WARP|LOAD|STORE)_\w+|HIPCUB_\w+)/g,
);
const cubNames = new Set(
  [...declared].map(([, ...names]) => names.find(Boolean).replace(/^HIPCUB_/, 'CUB_')).filter((name) => cub.has(name)),
);

writeFileSync(
  path.resolve(import.meta.dirname, '../main/translate/catalogue/hip-names.ts'),
  `// Written by scripts/hip-catalogue.js from the headers of CUDA 12.8 and 13.0 and of ROCm 6.2. Do not edit.

/**
 * For each family: CUDA's prefix, HIP's prefix, and the endings that both take, or \`name=counterpart\` for names that
 * differ by more. A \`*\` marks a name of the runtime that HIP 5.2 lacks.
 */
export const HIP_NAMES = {
${Object.entries(FAMILIES)
  .map(([key, family]) => `${key}: ${describe(family)},`)
  .join('\n')}
} as const;

/** The rest of CUDA's runtime, without the prefix. */
export const RUNTIME_WITHOUT_COUNTERPART = \`${wrapped(unpaired.map((name) => name.slice('cuda'.length)))}\`;

/** The names in \`cub::\` that \`hipcub::\` has too, and the macros that it has with its own prefix. */
export const CUB_NAMES = \`${wrapped([...cubNames])}\`;
`,
);
