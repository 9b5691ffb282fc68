// Every parser of the project, for the fuzz tests and for test/bench/parser-speed.js. Each has an opening that wakes
// it, and the pieces that it knows, between bars. Where the benchmark repeats a piece, it numbers each `~`.
import { parseDiagnostics } from '../../main/build/diagnostics';
import { namesPortedFile } from '../../main/build/ported-files';
import { includedNames } from '../../main/build/project';
import { frameworksIn } from '../../main/build/python';
import { parseAmdSmi, parseNvidiaSmi, parseRocminfo } from '../../main/devices/listings';
import { parseSyclLs } from '../../main/devices/sycl-ls';
import { includesIn } from '../../main/port/includes';
import { conflictRegions, mergeTexts } from '../../main/port/merge';
import { parseVtune } from '../../main/profile/intel';
import { parseRecording } from '../../main/profile/record';
import { gitDiff } from '../../main/report/git-diff';
import { buildOptionsIn } from '../../main/scan/layout';
import { MarkerReader, syntaxOf } from '../../main/scan/read-file';
import { parseAcppInfo } from '../../main/toolchains/families/acpp';
import { parseFrameworkDevices } from '../../main/toolchains/families/python';
import { portBuildFiles } from '../../main/translate/build-files';
import { generateCMake } from '../../main/translate/build-files/generate-cmake';
import { referencesOf } from '../../main/translate/build-files/references';
import { SYCL_BUILD } from '../../main/translate/build-files/sycl';
import { targetFiles } from '../../main/translate/build-files/target-sources';
import { treeOf } from '../../main/translate/build-files/tree';
import { translateCudaToHip } from '../../main/translate/cuda-hip';
import { translateCudaToSycl } from '../../main/translate/cuda-sycl';
import { translateToOpenMp } from '../../main/translate/openmp';
import { nameOutputs } from '../../main/translate/output-names';
import { translateToXpu } from '../../main/translate/python-xpu';
import { compareTexts } from '../../main/verify/compare';
import { ownComplaint } from '../../main/verify/self-check';
import { projectOf as inMemory } from './openmp';

export const PLAIN = [
  ...'()[]{}"\'\\#$,;:=.@%\t\n \n',
  '\\\n',
  '\r\n',
  '\n  ',
  '\xe9',
  'a',
  '1',
  'constructor',
  '__proto__',
];

function projectOf(name, text) {
  const texts = new Map(Object.entries({ [name]: text, 'a.cu': '', 'b.c': '' }));
  const facts = { texts, paths: new Set(texts.keys()), sources: ['a.cu', 'b.c'] };
  return inMemory(Object.fromEntries(texts), { ...facts, outputPath: nameOutputs(facts, ['cpp', 'cxx']).outputPath });
}

function buildEdits(name, text) {
  const project = projectOf(name, text);
  const tree = treeOf(project.paths, project.texts);
  referencesOf(name, tree);
  targetFiles(name, 'app', tree);
  return portBuildFiles(project, SYCL_BUILD, { sources: project.sources, includeFolders: [] }).edits.get(name) ?? [];
}

function scanned(text) {
  for (const name of ['a.c', 'a.f', 'a.f90', 'a.py']) new MarkerReader().read(name, text, syntaxOf(name));
  buildOptionsIn(text);
  includesIn(text);
}

/** The parsers that give a file's edits. */
export const EDITORS = {
  Make: [
    (text) => buildEdits('Makefile', text),
    'app: a.cu\n\tnvcc ',
    '$(|${|$(A)|$<|\nA = |\nA += $(A) |\nCC ?= nvcc|\n%.o: %.cu\n\t|nvcc |gcc |a.cu |b.c | -o | -c |-Xcompiler |-arch |-dlink |-lib |&& |\nifeq (a,b)\n|\ndefine A\n|\nendef\n|\ninclude Makefile\n|$(subst |$(addprefix |$(foreach |$(wildcard *|$(error |\nvpath |\nA~ = $(B~) x.o|\nt~: t~.o a.h\n\tnvcc $^ $(A)|\napp: t~|\n%.x~: %.cu\n|\ninclude f~.mk\nA += b',
  ],
  CMake: [
    (text) => buildEdits('CMakeLists.txt', text),
    'project(a CUDA)\n',
    '${|${A} |$<|$<$<COMPILE_LANGUAGE:CUDA>:|>|[[|]]|#[[|)\n|set(A |set(CMAKE_CUDA_FLAGS |list(APPEND |file(GLOB |if(CUDA_FOUND)\n|project(|enable_language(|find_package(|CUDA |a.cu |-arch=sm_70 |cuda_add_executable(|set_target_properties(|PROPERTIES |set_property(|CUDA_STANDARD |target_link_libraries(|CUDA::cudart |add_subdirectory(.)\n|include(|set(A~ b)\n|set(A ${A} b~)\n|target_sources(app b~.cu)\n|set(CMAKE_CXX_STANDARD 11)\n',
  ],
  Python: [
    (text) => translateToXpu(projectOf('a.py', text)).edits.get('a.py'),
    'import torch\n',
    'x.cuda(|"cuda"+|"nccl"|"cpu"|f"{|"""|torch.cuda.|synchronize|a if torch.cuda.is_available() else |torch.cuda.amp.autocast(|\nfrom torch.cuda.amp import |\nimport | as |\nif |\nfor | in loader:\n |device=|DDP(device_ids=|x.to(|torch.ones(|\nclass A(Module):|.numpy(|\nimport m~|\nx~ = y.cuda()',
  ],
};

function readForBuild(text) {
  const texts = new Map(['a.cpp', 'a.f90', 'a.py'].map((name) => [name, text]));
  includedNames(texts);
  frameworksIn(texts);
  generateCMake({ texts }, { name: 'a', folder: '', sources: ['a.cpp', 'a.f90'], includeFolders: [] });
}

function readBuildLog(text) {
  parseDiagnostics(text, '/p', '/p');
  const files = { 'b.cpp': { source: 'b.cu', hunks: 1 } };
  namesPortedFile({ code: new Map([['b.cpp', '']]), buildFolder: '', manifest: { files } }, '/p', text);
}

function compared(text) {
  const [expected, actual] = [text, text.replaceAll('1.5', '1.50')].map((one) => ({
    bytes: Buffer.from(one),
    program: 'app',
    root: '/p',
  }));
  compareTexts('', expected, actual, {});
  ownComplaint([actual.bytes], {}, true);
}

function merged(text) {
  const [yours, generated] = [/a/g, /1/g].map((changed) => text.replace(changed, 'b'));
  conflictRegions(mergeTexts(text, yours, generated));
  gitDiff(...[text, yours].map((one) => ({ path: 'a', text: one, mode: '100644' })));
}

const DEVICE_LISTS = [parseNvidiaSmi, parseRocminfo, parseAmdSmi, parseSyclLs, parseAcppInfo, parseFrameworkDevices];
const translated = (translate, name) => (text) => translate(inMemory({ [name]: text }));

const C =
  '/*|*/|//|R"(|<|a<|::|*|if (x) |else |for (;;) |\n#if A\n|\n#else\n|\n#endif\n|\n#define M~(x) x\n|M1(|int v~;|x = x + ';
const CUDA = `${C}|k<<<|>>>|__shared__ int s~[4];|__syncthreads();|x = threadIdx.x;|if (threadIdx.x) return;|asm("mov.u32 %0, %1;"|cudaMemcpyToSymbol(|atomicAdd(|__shfl_sync(~, x, 0);|}\n__global__ void k~(int x) {|}\n__device__ int d~;\nvoid f~() { k<<<1, 1>>>(d~);|template <class T> `;
const C_LOOP = 'for (int i = 0; i < 9; i++) a[i] = ~;\n';
const FORTRAN =
  '&\n|!|\nend\n|\ndo i = 1, 9\n|\nend do\n|\nif (x) then\n|\nreal v~(9)|\n#if A\n|\n#endif\n|a(|\n!$acc data copy(a)\n|\n!$acc kernels\n|\n!$acc parallel loop\ndo i = 1, 9\na(i) = ~\nend do\n|\n!$omp parallel do\ndo i = 1, 9\na(i) = ~\nend do\n|\nend\nsubroutine f~\n';
const fixedForm = (text) => text.replace(/\n(?=[a-z])/g, '\n      ').replace('&\n', '\n     &');

export const PARSERS = {
  ...EDITORS,
  'CUDA to SYCL': [translated(translateCudaToSycl, 'a.cu'), '__global__ void k(int x) {\n', CUDA],
  'CUDA to HIP': [translated(translateCudaToHip, 'a.cu'), '__global__ void k(int x) {\n', CUDA],
  'C to OpenMP': [
    translated(translateToOpenMp, 'a.c'),
    'void f(int a[9]) {\n#pragma acc wait\n',
    `${C}|\n#pragma acc kernels\n|\n#pragma acc data copy(a)\n|\n#pragma acc parallel loop\n${C_LOOP}|\n#pragma omp parallel for\n${C_LOOP}|acc_copyin(|_Pragma("acc loop")|}\nvoid f~(int a[9]) {\n#pragma acc kernels\n${C_LOOP}`,
  ],
  'Fortran to OpenMP': [translated(translateToOpenMp, 'a.f90'), 'real a(9)\n!$acc wait\n', FORTRAN],
  'fixed-form Fortran': [translated(translateToOpenMp, 'a.f'), '      real a(9)\n!$acc wait\n', fixedForm(FORTRAN)],
  scan: [
    scanned,
    'import torch\ncudaFree(a);\n!$acc wait\n',
    '/*|*/|//|R"(|"""|!|\n#if A\n|\n#else\n|\n#endif\n|#include <|cudaFree(a);|#pragma omp |\n!$omp target &|,device,|attributes(|option(|torch.',
  ],
  'sources, for a build': [
    readForBuild,
    '',
    'int main() |main |/*|\n#include "|\nimport |\nfrom a |use |pragma |\nprogram ',
  ],
  'build logs': [
    readBuildLog,
    '',
    "a.cpp:1:1: |error: |a.cu(1)|\na~.cpp:1: error: no\n|make: |*** |CMake Error at |make: Entering directory '/p/a'\n|cd a |x/*.cpp |/",
  ],
  'program output': [
    compared,
    'time  size\n',
    'time |1.5 |1.5,|ms |GB/s |sum |error: |NVIDIA |device 0 |step 1 |/app |-|\x1b[|nan |FAIL |a-|\nTime: 1.5 ms\n|\n1.5  2\n',
  ],
  'diff and merge': [merged, '', 'a\n|a~\n|1\n|b\na\n|c~\n1\n|<<<<<<< your edit\n|=======\n'],
  'device lists': [
    (text) => DEVICE_LISTS.forEach((parse) => parse(text)),
    '',
    '0, GPU-a, |\nAgent 1\n|Device Type: GPU\n|Marketing Name: |\n[opencl:cpu:0] a, |\nLoaded backend 0: CUDA\n|Found device: a\n|torch 2 cpu 0 |[null]',
  ],
  profiles: [
    (text) => [parseRecording(text), parseVtune(text)],
    '',
    '\nprocess\n|\nsite ~ kernel 1 1 0 k\n|\nframe 1 m\n|\nspan 0 ~ 1 1\n|Computing Task\tTotal Time\n|k~\t1\n|::',
  ],
};
