import { CORE_HEADER, CUDA_NAMES, DRIVER_NAME, VENDOR_LIBRARIES } from '../translate/catalogue';
import { hipNameOf, isRuntimeWithoutCounterpart } from '../translate/catalogue/hip';
import type { Syntax } from './code-only';
import type { Finding, ScannedModel } from './types';

type Named = Pick<Finding, 'name' | 'counterparts'>;

export interface Meaning {
  /** `kernel` is the kernel language that CUDA and HIP share. */
  model?: ScannedModel | 'kernel';
  library?: Named;
  feature?: Named;
}

const NAMES = String.raw`\b(?:cu|hip|roc|nv[tmrj]|nccl|npp|acc_|omp_)\w+`;
const FORTRAN = String.raw`\$(?:omp|acc|cuf)\b.*|!@cuf|${NAMES}|\bopenacc\b|\battributes[ \t]*\([ \t,a-z]*\)|,[ \t]*(?:device|managed|pinned)(?=[ \t]*(?:::|,.{0,200}::))|<<<(?!<)`;

/** What may be a marker, in code without comments and strings. `meaningOf` decides. */
export const CANDIDATES: Record<Syntax, RegExp> = {
  c: new RegExp(
    String.raw`#[ \t]*include[ \t]*["<][^\n">]*|(?:pragma[ \t]+|_Pragma[ \t]*\([ \t]*")(?:omp|acc)\b.*|${NAMES}|<<<(?!<)|\b(?:__[a-z]\w+|(?:thread|block)Idx|(?:block|grid)Dim|(?:sycl|Kokkos|thrust|torch|tensorflow|cl)(?=::)|KOKKOS_\w+|cl[A-Z]\w+|CU\w+)`,
    'g',
  ),
  fortran: new RegExp(FORTRAN, 'gi'),
  'fixed-fortran': new RegExp(FORTRAN, 'gi'),
  python:
    /^[ \t]*(?:import|from)[ \t]+(?:\w+[ \t]*,[ \t]*){0,9}(?:torch|tensorflow)\b|(?<![\w.])(?:torch|tensorflow|tf)\.[\w.]+/gm,
};

const KERNEL_LANGUAGE =
  /^(?:<<<|__(?:global|device|host|shared|constant|managed)__|__syncthreads|__shfl\w*|(?:thread|block)Idx|(?:block|grid)Dim)$/;
const OFFLOAD = /^\W*(?:end\s*|begin\s+)?(?:target|teams|distribute|declare\s+(?:target|mapper)|requires\s+unified)/i;
const OPENACC_CALL =
  /^acc_(?:[gs]et_|init|shutdown|malloc|free|copy|create|delete|update|is_present|deviceptr|hostptr|map_data|unmap_data|memcpy|wait|async_test|on_device|attach|detach|device_)/i;
const OPENCL_CALL =
  /^(?:cl(?:Create|Enqueue|Release|Retain|Build|Compile|SetKernel|Get(?:Platform|Device|Program|Kernel|Event|Context)|Finish|Flush|WaitFor)\w*|cl|__kernel)$/;

const HEADERS: [RegExp, ScannedModel][] = [
  [CORE_HEADER, 'cuda'],
  [/^hip\//, 'hip'],
  [/^(?:sycl|CL)\/sycl\.hpp$/, 'sycl'],
  [/^openacc(?:_lib)?\.h$/, 'openacc'],
  [/^omp(?:_lib)?\.h$/, 'openmp'],
  [/^Kokkos\w+\.hpp$/, 'kokkos'],
  [/^(?:CL|OpenCL)\//, 'opencl'],
  [/^(?:torch|ATen|c10)\//, 'pytorch'],
  [/^tensorflow\//, 'tensorflow'],
];

const ROCM_LIBRARIES: Record<string, string> = {
  cuBLAS: 'hipBLAS',
  cuFFT: 'hipFFT',
  cuRAND: 'hipRAND',
  cuSPARSE: 'hipSPARSE',
  cuSOLVER: 'hipSOLVER',
  Thrust: 'rocThrust',
  CUB: 'hipCUB',
  cuDNN: 'MIOpen',
  NCCL: 'RCCL',
  NVRTC: 'hipRTC',
  NVML: 'AMD SMI',
  WMMA: 'rocWMMA',
};

const feature = (pattern: RegExp, name: string, sycl: string, hip: string): [RegExp, Named] => [
  pattern,
  { name, counterparts: { sycl, hip } },
];
const FEATURES = [
  feature(
    /^(?:cuda|hip)(?:GetDevice|SetDevice|DeviceGetAttribute)|^(?:acc|omp)_get_num_devices|^acc_[gs]et_device/i,
    'Device queries',
    'sycl::device::get_devices and get_info',
    'hipGetDeviceCount and hipGetDeviceProperties',
  ),
  feature(
    /^(?:cuda|hip|cu)MemGetInfo|^acc_get_property/i,
    'Memory queries',
    'info::device::global_mem_size and ext::intel::info::device::free_memory',
    'hipMemGetInfo',
  ),
  feature(
    /^(?:cuda|hip)(?:MallocManaged|MemPrefetchAsync|MemAdvise)|^__managed__|^,\s*managed/i,
    'Managed memory',
    'sycl::malloc_shared, queue::prefetch and queue::mem_advise',
    'hipMallocManaged and hipMemPrefetchAsync',
  ),
  feature(/^nvtx/i, 'NVTX markers', "Intel's ITT tasks", 'ROCTX'),
  feature(/^roctx/i, 'ROCTX markers', "Intel's ITT tasks", 'ROCTX'),
];

function nvidiaLibrary(test: (library: (typeof VENDOR_LIBRARIES)[number]) => boolean): Named | undefined {
  const found = VENDOR_LIBRARIES.find(test);
  return found && { name: found.title, counterparts: { sycl: found.sycl, hip: ROCM_LIBRARIES[found.title] } };
}

function libraryOf(name: string, isFortran: boolean): Named | undefined {
  const [, vendor, subject] = /^(cu|hip|roc)(blas|fft|rand|sparse|solver)/i.exec(name) ?? [];
  const sibling = subject && nvidiaLibrary(({ title }) => title === `cu${subject.toUpperCase()}`);
  if (sibling && vendor.toLowerCase() !== 'cu') {
    return { name: vendor.toLowerCase() + subject.toUpperCase(), counterparts: { sycl: sibling.counterparts!.sycl } };
  }
  // Fortran ignores case, so its names cannot be held to the library's spelling.
  return isFortran
    ? sibling || nvidiaLibrary(({ title }) => /^nccl/i.test(name) && title === 'NCCL')
    : nvidiaLibrary(({ names }) => names.test(name));
}

function isCudaName(name: string): boolean {
  return (
    CUDA_NAMES.has(name) || Boolean(hipNameOf(name)) || isRuntimeWithoutCounterpart(name) || DRIVER_NAME.test(name)
  );
}

function isHipName(name: string): boolean {
  return (
    /^hip(?:LaunchKernelGGL|(?:Thread|Block|Grid)(?:Idx|Dim)_|Host(?:Malloc|Free)|DeviceProp_t)/.test(name) ||
    (/^hip[A-Z]/.test(name) && isCudaName(`cuda${name.slice(3)}`))
  );
}

function modelInFortran(text: string): ScannedModel | undefined {
  if (/^openacc$/i.test(text)) return 'openacc';
  if (/^hip(?:fort|malloc|free|memcpy|memset|memgetinfo|[gs]etdevice|device|stream|event)/i.test(text)) return 'hip';
  const isCuda =
    /^(?:[$!]@?cuf|cudafor|cuda(?:malloc|free|mem|[gs]et|device|stream|event|host|forset|forget)|,|<<<|attributes.*(?:global|device|host|managed|pinned|constant|shared))/i;
  return isCuda.test(text) ? 'cuda-fortran' : undefined;
}

function modelInC(name: string): Meaning['model'] {
  if (KERNEL_LANGUAGE.test(name)) return 'kernel';
  if (/^(?:cu|CU)/.test(name) && isCudaName(name)) return 'cuda';
  if (isHipName(name)) return 'hip';
  if (OPENCL_CALL.test(name)) return 'opencl';
  if (/^(?:Kokkos$|KOKKOS_)/.test(name)) return 'kokkos';
  return name === 'sycl' || name === 'tensorflow' ? name : name === 'torch' ? 'pytorch' : undefined;
}

export function meaningOf(text: string, syntax: Syntax): Meaning {
  if (syntax === 'python') return { model: text.includes('torch') ? 'pytorch' : 'tensorflow' };
  const header = /^#\s*include\s*["<](.*)/.exec(text)?.[1];
  if (header !== undefined) {
    const library =
      nvidiaLibrary((one) => one.header.test(header)) ??
      (/^(?:hip|roc)/.test(header) ? libraryOf(header, false) : undefined);
    return { library, model: HEADERS.find(([pattern]) => pattern.test(header))?.[1] };
  }
  const directive = /^(?:\$|pragma\s+|_Pragma\s*\(\s*")(omp|acc)(.*)/i.exec(text);
  if (directive)
    return { model: /acc/i.test(directive[1]) ? 'openacc' : OFFLOAD.test(directive[2]) ? 'openmp-offload' : 'openmp' };

  const isFortran = syntax !== 'c';
  let model: Meaning['model'];
  if (OPENACC_CALL.test(text)) model = 'openacc';
  else if (
    /^omp_(?:target_|get_(?:num_devices|default_device|mapped_ptr)|set_default_device|is_initial_device)/i.test(text)
  )
    model = 'openmp-offload';
  else if (/^omp_(?:lib$|[gs]et_|in_parallel|\w+_lock$)/i.test(text)) model = 'openmp';
  else model = isFortran ? modelInFortran(text) : modelInC(text);
  return { model, library: libraryOf(text, isFortran), feature: FEATURES.find(([pattern]) => pattern.test(text))?.[1] };
}
