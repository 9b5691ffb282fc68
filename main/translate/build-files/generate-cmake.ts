import { posix } from 'node:path';
import { languageOf } from '../languages';
import { lexC } from '../syntax/c-lexer';
import type { Project } from '../types';
import { cmakeArgument } from './cmake-syntax';
import { relativePath } from './tree';
import { pathAsText } from './words';

const LANGUAGES = { c: 'C', 'c++': 'CXX', cuda: 'CUDA', fortran: 'Fortran' };
const CUDA_HEADER = /[<"]cu(?:da|blas|fft|rand|sparse|solver)\w*\.h\b/g;
/** A raw string, or a line that goes on. */
const MAY_QUOTE = /R"[^\s()"]*\(|\\\r?\n$/;
// These search whole projects. Each starts with its keyword and then looks back, which is several times quicker.
const FORTRAN_PROGRAM = /program[ \t](?<=^[ \t]*program.)[ \t]*\w/im;
const PACKAGES = {
  OpenACC: /acc\s(?<=(?:pragma\s+|[!c*]\$|")acc\s)/i,
  OpenMP: /omp[._][hl](?:(?<=[<"]omp\.h)|ib(?<=use\s+omp_lib))/i,
  MPI: /mpi(?:f?\.h(?<=[<"']mpif?\.h)|(?<=use\s+mpi))/i,
};

function isProgram(path: string, text: string): boolean {
  if (languageOf(path) === 'fortran') return FORTRAN_PROGRAM.test(text);
  if (!/\bmain\s*\(/.test(text)) return false;
  // Lexing every file would take a good part of a port's time, and is needed only where this may be no code.
  const before = text.slice(0, Math.max(0, text.search(/^int\s+main\s*\(/m)));
  if (before && before.lastIndexOf('/*') <= before.lastIndexOf('*/') && !MAY_QUOTE.test(before)) return true;
  const { code } = lexC(text);
  return code.placesOf('main').some((at) => code.at(at + 1) === '(' && /^(?:int|void|auto)$/.test(code.at(at - 1)));
}

export function cmakeTargetName(name: string, taken = new Set<string>()): string {
  const base = name.replace(/[^\w.+-]+/g, '_').replace(/^(?:_?|all|clean|help|install|test|package)$/, 'program');
  let free = base;
  for (let number = 2; taken.has(free); number++) free = `${base}_${number}`;
  taken.add(free);
  return free;
}

export interface CMakeRequest {
  name: string;
  /** Where the file will lie. */
  folder: string;
  /** The files that are compiled by themselves. */
  sources: string[];
  includeFolders: string[];
}

/** A CMake project for the original. Each file with a `main` becomes a program, and the others serve them all. */
export function generateCMake(
  project: Pick<Project, 'texts'>,
  { name, folder, sources, includeFolders }: CMakeRequest,
): string {
  const texts = [...project.texts.values()];
  // CMake and the compilers take .C for C++.
  const present = new Set(sources.map((path) => (path.endsWith('.C') ? 'c++' : languageOf(path))));
  const languages = Object.entries(LANGUAGES).flatMap(([key, one]) => (present.has(key as never) ? one : []));
  const hostLanguages = languages.filter((one) => one !== 'CUDA');
  if (present.has('cuda') && !present.has('c++')) languages.unshift('CXX');
  const written = (paths: string[]): string =>
    paths.map((path) => cmakeArgument(pathAsText(relativePath(folder, path) || '.'))).join(' ');

  const taken = new Set<string>();
  const lines = [
    'cmake_minimum_required(VERSION 3.18)',
    `project(${cmakeTargetName(name)} LANGUAGES ${languages.join(' ')})`,
    '',
  ];
  const libraries = ['m', 'pthread'];
  if (languages.includes('CXX')) lines.push('set(CMAKE_CXX_STANDARD 17)');
  if (present.has('fortran')) lines.push('set(CMAKE_Fortran_PREPROCESS ON)');
  if (present.has('cuda')) {
    lines.push('set(CMAKE_CUDA_STANDARD 17)', 'set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)');
    lines.push('set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} --extended-lambda --expt-relaxed-constexpr")');
  }
  const cudaHeaders = texts.flatMap((text) => text.match(CUDA_HEADER) ?? []);
  if (cudaHeaders.some((header) => header.startsWith('<')) || present.has('cuda')) {
    lines.push('find_package(CUDAToolkit REQUIRED)');
    const vendor = ['cublas', 'cufft', 'curand', 'cusparse', 'cusolver'].filter((one) =>
      cudaHeaders.some((header) => header.startsWith(one, 1) && !header.includes('_kernel')),
    );
    libraries.push(...['cudart', ...vendor].map((one) => `CUDA::${one}`));
  }
  for (const [found, pattern] of Object.entries(PACKAGES)) {
    if (!texts.some((text) => pattern.test(text))) continue;
    lines.push(`find_package(${found} REQUIRED)`);
    libraries.push(...(hostLanguages.length > 0 ? hostLanguages : ['CXX']).map((one) => `${found}::${found}_${one}`));
  }
  // Not a Release build, whose NDEBUG would turn off the program's own checks.
  lines.push('if(NOT CMAKE_BUILD_TYPE)', '  add_compile_options(-O3)', 'endif()');
  if (includeFolders.length > 0) lines.push(`include_directories(${written(includeFolders)})`);

  const programs = sources.filter((path) => isProgram(path, project.texts.get(path)!));
  const withMain = new Set(programs);
  const shared = sources.filter((path) => !withMain.has(path));
  const addTarget = (command: string, target: string, files: string, more: string[] = []): void => {
    lines.push(
      '',
      `${command}(${target} ${files})`,
      `target_link_libraries(${target} PRIVATE ${[...more, ...libraries].join(' ')})`,
    );
  };
  if (programs.length === 1) {
    addTarget('add_executable', cmakeTargetName(name, taken), written([...programs, ...shared]));
  } else {
    // From a library, each program takes only what it calls.
    const library = shared.length > 0 ? [cmakeTargetName(`${name}_common`, taken)] : [];
    for (const one of library) addTarget('add_library', one, `STATIC ${written(shared)}`);
    for (const path of programs)
      addTarget('add_executable', cmakeTargetName(posix.parse(path).name, taken), written([path]), library);
  }
  return [...lines, ''].join('\n');
}
