import type { BuildTarget } from './types';

/** What switches on OpenACC, or chooses its device, in the compilers of NVIDIA, PGI, GNU and Cray. */
const OPENACC_FLAGS =
  /-(?:no)?acc(?:=.*)?|-acclibs|-(?:ta|gpu|tp|stdpar|mp)[=:].*|-mp|-stdpar|-cuda|-f(?:no-)?openacc.*|-foffload.*|-fopt-info-.*omp.*|-h(?:no)?acc.*|-hmsgs|-[qf]i?openmp/;

/** NVIDIA's compilers and Flang take long lines unasked. */
const LONG_LINES = '-ffree-line-length-none';

export const OPENMP_BUILD: BuildTarget = {
  // Many projects have an OPENMP_FLAGS of their own.
  prefix: 'OFFLOAD',
  compilers: {
    c: {
      variable: 'OFFLOAD_CC',
      command: 'gcc',
      replaces: /^(?:g?cc|clang|ic[cx]|nvc|pgcc)$/,
      impliedLibraries: { by: /^(?:nvc|pgcc|ic[cx]|mpi\w+)$/, flags: '-lm' },
    },
    'c++': { variable: 'OFFLOAD_CXX', command: 'g++', replaces: /^(?:(?:g|c|clang|nvc|pgc)\+\+|icp[cx]|CC)$/ },
    fortran: {
      variable: 'OFFLOAD_FC',
      command: 'gfortran',
      replaces: /^(?:(?:g|nv|pg)fortran|(?:pg)?f(?:77|90|95)|ifort|ifx|flang(?:-new)?|ftn)$/,
      makeFlags: `$(if $(findstring gfortran,$(OFFLOAD_FC)),${LONG_LINES})`,
    },
  },
  flags: '-fopenmp',
  targetFlags: '-foffload=-lm',
  alternatives: [
    ['gcc g++ gfortran', '-fopenmp', '-foffload=nvptx-none -foffload-options=-lm'],
    ['gcc g++ gfortran', '-fopenmp', '-foffload=amdgcn-amdhsa -foffload-options=-march=gfx90a -foffload-options=-lm'],
    ['clang clang++ flang', '-fopenmp -fopenmp-version=52', '--offload-arch=sm_80 (or gfx90a)'],
    ['icx icpx ifx', '-fiopenmp', '-fopenmp-targets=spir64'],
    ['nvc nvc++ nvfortran', '-mp=gpu', '-gpu=cc80'],
    ['cc CC ftn (Cray)', '-fopenmp', 'none: load a craype-accel module'],
  ],
  flagRules: [
    { names: OPENACC_FLAGS, to: '' },
    { names: ['-tp', '-ta', '-h'], takesValue: true, to: '' },
    { names: ['-fast', '-fastsse', '-O4'], to: '-O3' },
    { names: ['-Mpreprocess'], to: '-cpp' },
    { names: ['-Mfree', '-Mfreeform'], to: '-ffree-form' },
    { names: ['-Mfixed', '-Mnofree'], to: '-ffixed-form' },
    { names: ['-Mextend'], to: '-ffixed-line-length-132' },
    { names: ['-r8', '-Mr8'], to: '-fdefault-real-8 -fdefault-double-8' },
    { names: ['-i8'], to: '-fdefault-integer-8' },
    { names: ['-byteswapio', '-Mbyteswapio'], to: '-fconvert=swap' },
    { names: ['-Msave'], to: '-fno-automatic' },
    { names: ['-module'], takesValue: true, to: (folder) => `-J${folder} -I${folder}` },
    { names: /-c(?:99|11)/, to: (flag) => `-std=gnu${flag.slice(2)}` },
    { names: /--c\+\+\d\d/, to: (flag) => `-std=${flag.slice(2)}` },
    // The rest of NVIDIA's -M flags tune or report. GCC's own, such as -MD, have a capital next.
    { names: /-M[a-z].*|-K(?:no)?ieee|-alias=.*|-cudalib.*|-traceback|-gopt|--diag_suppress=.*/, to: '' },
    // flang has no limit on free-form lines, and refuses the flag. So only gfortran gets it.
    { names: /-ffree-line-length-\w+/, to: '' },
  ],
  cmake: {
    packages: /^OpenACC$/,
    argument: (word) => (word.startsWith('OpenACC::') ? '' : undefined),
    setup: [`add_compile_options($<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${LONG_LINES}>)`, 'link_libraries(m)'],
  },
};
