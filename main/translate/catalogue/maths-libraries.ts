import { type CudaName, topic } from './types';

const PRECISIONS: Readonly<Record<string, string>> = {
  S: 'float',
  D: 'double',
  C: 'pw::float2',
  Z: 'pw::double2',
  H: 'sycl::half',
};

/** Rows of `precisions routine=counterpart`. `?` marks the place of the precision's letter if that is not the front. */
function routines(rows: string): string {
  return rows
    .trim()
    .split(/\s*[,\n]\s*/)
    .flatMap((row) => {
      const [letters, routine, counterpart = routine] = row.split(/[ =]/);
      return [...letters].map((letter) => {
        const name = routine.includes('?') ? routine.replace('?', letter.toLowerCase()) : letter + routine;
        return `cublas${name}{,_v2}=blas_${counterpart}<${PRECISIONS[letter]}>`;
      });
    })
    .join(' ');
}

const BLAS = `
  cublasHandle_t=blas_handle cublasStatus_t=blas_status cublas{Create,Create_v2}=blas_create
  cublas{Destroy,Destroy_v2}=blas_destroy cublasGetStatus{String,Name}=blas_status_text
  cublas{Set,Get}Stream=blas_{set,get}_queue cublas{Set,Get}PointerMode=blas_{set,get}_pointer_mode
  cublas{Set,Get}Vector{,Async}=copy_vector cublas{Set,Get}Matrix{,Async}=copy_matrix
  CUBLAS_STATUS_{SUCCESS,NOT_INITIALIZED,ALLOC_FAILED,INVALID_VALUE,ARCH_MISMATCH}=blas_{success,not_initialized,alloc_failed,invalid_value,arch_mismatch}
  CUBLAS_STATUS_{MAPPING_ERROR,EXECUTION_FAILED,INTERNAL_ERROR,NOT_SUPPORTED,LICENSE_ERROR}=blas_{mapping_error,execution_failed,internal_error,not_supported,license_error}
  cublasOperation_t=blas_operation CUBLAS_OP_{N,T,C}=blas_{as_is,transposed,conjugate_transposed}
  cublasFillMode_t=blas_triangle CUBLAS_FILL_MODE_{LOWER,UPPER}=blas_{lower,upper}
  cublasDiagType_t=blas_diagonal CUBLAS_DIAG_{NON_UNIT,UNIT}=blas_{non_unit,unit}
  cublasSideMode_t=blas_side CUBLAS_SIDE_{LEFT,RIGHT}=blas_{left,right}
  cublasPointerMode_t=blas_pointer_mode CUBLAS_POINTER_MODE_{HOST,DEVICE}=blas_{host,device}_scalars
  cublasSetMathMode=blas_set_method cublas{Math,GemmAlgo}_t=blas_method
  CUBLAS_{DEFAULT,PEDANTIC,TENSOR_OP,TF32_TENSOR_OP}_MATH=blas_any_method CUBLAS_GEMM_{DEFAULT,DFALT}{,_TENSOR_OP}=blas_any_method
  cublasComputeType_t=blas_precision CUBLAS_COMPUTE_{16F,32F,64F,32I}=compute{16,32,64,_integer}
  CUBLAS_COMPUTE_32F_FAST_{16F,16BF,TF32}=compute32_by{16,_brain16,19}
  {cudaDataType,cudaDataType_t,cublasDataType_t}=data_type CUDA_C_{32,64}F=complex{32,64}
  CUDA_R_{16F,32F,64F,8I,32I,16BF}={real16,real32,real64,integer8,integer32,brain16}
  cublas{Gemm,Dot}Ex=blas_{gemm,dot}_typed cublas{Cs,Zd}scal=blas_scal cublas{Sc,Dz}nrm2=blas_nrm2 cublas{Sc,Dz}asum=blas_asum
  ${routines(`
    SDCZ axpy, SDCZ copy, SDCZ swap, SDCZ scal, SD dot, CZ dotc, CZ dotu, SD nrm2, SD asum
    SDCZ I?amax=iamax, SDCZ I?amin=iamin, SDCZ gemv, SD symv, SD ger, SDCZ trsv, SDCZ geam, SDCZ symm, SDCZ syrk
    SDCZ trsm, SDCZH gemm, SDCZH gemmBatched=gemm_batch, SDCZH gemmStridedBatched=gemm_strided`)}`;

const FFT = `
  cufftHandle=fft_handle cufftResult{,_t}=fft_status cufftType{,_t}=fft_type
  cufft{Real,DoubleReal,Complex,DoubleComplex}={fft_float,fft_double,float2,double2}
  cufft{Create,Destroy,SetStream}=fft_{create,destroy,set_queue} CUFFT_{FORWARD,INVERSE}=fft_{forward,backward}
  cufftPlan{1d,2d,3d,Many}=fft_plan_{1d,2d,3d,many} cufftMakePlan{1d,2d,3d,Many}=fft_make_plan_{1d,2d,3d,many}
  cufftExec{C2C,Z2Z}=fft_complex<pw::{float2,double2}> cufftExec{R2C,D2Z}=fft_from_real<{float,double}>
  cufftExec{C2R,Z2D}=fft_to_real<{float,double}>`;
const FFT_CONSTANTS = `
  R2C C2R C2C D2Z Z2D Z2Z SUCCESS INVALID_PLAN ALLOC_FAILED INVALID_TYPE INVALID_VALUE INTERNAL_ERROR EXEC_FAILED
  SETUP_FAILED INVALID_SIZE UNALIGNED_DATA INCOMPLETE_PARAMETER_LIST INVALID_DEVICE PARSE_ERROR NO_WORKSPACE
  NOT_IMPLEMENTED LICENSE_ERROR NOT_SUPPORTED`;

const RANDOM = `
  curandGenerator_t=random_generator curandRngType{,_t}=random_kind
  curand{Create,Destroy}Generator=random_{create,destroy} curandSetStream=random_set_queue
  curandSetPseudoRandomGeneratorSeed=random_set_seed curandSetGeneratorOffset=random_set_offset
  CURAND_RNG_PSEUDO_{DEFAULT,XORWOW,MRG32K3A,MTGP32,MT19937,PHILOX4_32_10}=random_{default,xorwow,mrg32k3a,mtgp32,mt19937,philox}
  curandGenerate=generate_bits curandGenerate{Uniform,Normal,LogNormal}=generate_{uniform,normal,log_normal}<float>
  curandGenerate{Uniform,Normal,LogNormal}Double=generate_{uniform,normal,log_normal}<double>`;
const RANDOM_STATUSES = `
  SUCCESS VERSION_MISMATCH NOT_INITIALIZED ALLOCATION_FAILED TYPE_ERROR OUT_OF_RANGE LENGTH_NOT_MULTIPLE
  DOUBLE_PRECISION_REQUIRED LAUNCH_FAILURE PREEXISTING_FAILURE INITIALIZATION_FAILED ARCH_MISMATCH INTERNAL_ERROR`;

const RANDOM_STATE = `
  curandState{,XORWOW}{,_t}=random_state curandStatePhilox4_32_10{,_t}=philox_state
  curandStateMRG32k3a{,_t}=recursive_state curand{_init,,4}=random_{init,bits,bits4}
  skipahead{,_sequence}=random_skip{,_sequences}
  curand_uniform{,4,_double,2_double}=random_uniform{,4,_double,2_double}
  curand_normal{,2,4,_double,2_double}=random_normal{,2,4,_double,2_double}
  curand_log_normal{,_double}=random_log_normal{,_double}`;

const constants = (list: string, prefix: string, counterpart: string): string =>
  list.replace(/\w+/g, (name) => `${prefix}${name}=${counterpart}${name.toLowerCase()}`);

/** The parts of cuBLAS, cuFFT and cuRAND that have a counterpart in a SYCL port. */
export const MATHS_LIBRARY_NAMES: readonly CudaName[] = [
  ...topic('blas', BLAS),
  ...topic('fft', FFT + constants(FFT_CONSTANTS, 'CUFFT_', 'fft_')),
  ...topic('random', RANDOM),
  ...topic(
    'random_status',
    `curandStatus{,_t}=random_status ${constants(RANDOM_STATUSES, 'CURAND_STATUS_', 'random_')}`,
  ),
  ...topic('random_state', RANDOM_STATE),
];
