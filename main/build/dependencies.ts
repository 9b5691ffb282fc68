import path from 'node:path';
import { ask } from '../jobs/execute';
import { findPrograms } from '../jobs/files';
import type { Environment } from '../jobs/host';
import { shell } from '../jobs/shell-text';
import type { Recipe, Toolchain } from '../toolchains/family';
import { ahead } from '../toolchains/search-paths';
import { languageOf } from '../translate/languages';
import type { Project } from './project';

const ADD_PREFIX = "add its prefix or module to the toolchain's profile";
const IN_ONEAPI = `It is part of Intel's oneAPI Base Toolkit: install that, or ${ADD_PREFIX}`;

const LIBRARIES: { header: RegExp; name: string; advice?: string }[] = [
  { header: /^mpi\.h$/, name: 'MPI', advice: `Put an MPI's mpicxx on PATH, or ${ADD_PREFIX}` },
  { header: /^(oneapi\/mkl|mkl\w*\.h)/, name: 'oneMKL', advice: IN_ONEAPI },
  { header: /^oneapi\/dpl\//, name: 'oneDPL', advice: IN_ONEAPI },
  { header: /^(oneapi\/)?tbb[/.]/, name: 'oneTBB', advice: IN_ONEAPI },
  { header: /^(oneapi\/dnnl\/|dnnl)/, name: 'oneDNN', advice: IN_ONEAPI },
  { header: /^dpct\//, name: "SYCLomatic's helper headers" },
  { header: /^dpc_common\.hpp$/, name: "oneAPI's dev-utilities", advice: IN_ONEAPI },
  { header: /^(hdf5\.h|H5Cpp\.h)$/, name: 'HDF5' },
  { header: /^netcdf(\.h)?$/, name: 'NetCDF' },
  { header: /^fftw3/, name: 'FFTW' },
  { header: /^(cblas|lapacke)\.h$/, name: 'BLAS and LAPACK' },
  { header: /^boost\//, name: 'Boost' },
  { header: /^Eigen\//, name: 'Eigen' },
  { header: /^gsl\/gsl_/, name: 'GSL' },
  { header: /^GL\//, name: 'OpenGL' },
];

/** Fortran finds these through their own wrapper or configuration program. */
const FORTRAN_LIBRARIES = [
  { module: 'mpi', name: 'MPI', programs: ['mpifort', 'mpif90', 'mpiifx', 'ftn'] },
  { module: 'hdf5', name: 'HDF5', programs: ['h5fc', 'h5pfc'] },
  { module: 'netcdf', name: 'NetCDF', programs: ['nf-config'] },
];

export interface MissingLibrary {
  /** What a compiler's message about it holds. */
  sign: string;
  message: string;
}

/** For each known library, the first of its headers that the project includes and does not hold. */
function libraryHeaders({ code }: Project): [string, (typeof LIBRARIES)[number]][] {
  const own = new Set([...code.keys()].map((file) => path.posix.basename(file)));
  const include = /^[ \t]*#[ \t]*include[ \t]*[<"]([\w./+-]+)[>"]/gm;
  const headers = [
    ...new Set([...code.values()].flatMap((text) => [...text.matchAll(include)].map((match) => match[1]))),
  ];
  return LIBRARIES.flatMap((library) => {
    const header = headers.find((one) => library.header.test(one) && !own.has(path.posix.basename(one)));
    return header ? [[header, library]] : [];
  });
}

/** Makes MPI's wrappers call this toolchain, and lets a compiler that is called directly find the same MPI. */
export async function mpiEnvironment(
  project: Project,
  { host }: Toolchain,
  { compilers }: Recipe,
  env: Environment,
): Promise<Environment> {
  if (![...project.code.values()].some((text) => /[<"']mpif?\.h|^[ \t]*use[ \t]+mpi/im.test(text))) return {};
  const names = { CC: compilers.C, CXX: compilers.CXX ?? compilers.HIP, FC: compilers.Fortran, F90: compilers.Fortran };
  const wrapped = Object.entries(names).flatMap(([name, compiler]) =>
    compiler ? ['OMPI', 'MPICH', 'I_MPI'].map((library) => [`${library}_${name}`, compiler]) : [],
  );
  const shown = (await ask(host, { argv: ['mpicxx', '-show'], env })).stdout.toString();
  const folders = (flag: string): string[] =>
    [...shown.matchAll(new RegExp(`\\s${flag}"?([^\\s"]+)`, 'g'))].map((match) => match[1]);
  return {
    ...Object.fromEntries(wrapped),
    ...(shown && { ...ahead(env, 'CPATH', ...folders('-I')), ...ahead(env, 'LIBRARY_PATH', ...folders('-L')) }),
  };
}

async function missingModules({ code }: Project, { host }: Toolchain, env: Environment): Promise<MissingLibrary[]> {
  const texts = [...code].flatMap(([file, text]) => (languageOf(file) === 'fortran' ? text : []));
  const has = (start: string): boolean => texts.some((text) => new RegExp(`^[ \\t]*${start}\\b`, 'im').test(text));
  const used = FORTRAN_LIBRARIES.filter(
    ({ module }) => has(`use[ \\t]+${module}(_f08)?`) && !has(`module[ \\t]+${module}`),
  );
  if (used.length === 0) return [];
  const found = await findPrograms(
    host,
    env,
    used.flatMap(({ programs }) => programs),
  );
  return used
    .filter(({ programs }) => !programs.some((program) => found.has(program)))
    .map(({ module, name, programs }) => ({
      sign: `${module}.mod`,
      message: `The code uses ${name}'s Fortran module, and ${programs[0]} is not on PATH. Install it, or ${ADD_PREFIX}.`,
    }));
}

async function missingHeaders(project: Project, toolchain: Toolchain, env: Environment): Promise<MissingLibrary[]> {
  const used = libraryHeaders(project);
  if (used.length === 0 || project.system === 'python') return [];
  const source = used.map(([header], index) => `#if !__has_include(<${header}>)\nmissing ${index}\n#endif\n`).join('');
  const argv = shell('printf %s "$1" | "$2" -E -x c++ -', source, toolchain.compiler);
  const text = (await ask(toolchain.host, { argv, env })).stdout.toString();
  return [...text.matchAll(/^missing (\d+)/gm)].map(([, index]) => {
    const [header, { name, advice = `Install it, or ${ADD_PREFIX}` }] = used[Number(index)];
    return {
      sign: header,
      message: `The code includes ${header}, and ${toolchain.id} does not find ${name}. ${advice}.`,
    };
  });
}

/** Well-known libraries that the toolchain does not see. The project's own flags may yet find them. */
export async function missingLibraries(
  project: Project,
  toolchain: Toolchain,
  env: Environment,
): Promise<MissingLibrary[]> {
  return (await Promise.all([missingHeaders, missingModules].map((find) => find(project, toolchain, env)))).flat();
}

/** A part of the compiler itself that a failed build shows to be absent. */
export function missingPart(output: string, { id }: Toolchain): string | undefined {
  if (/cannot find -lmkl/.test(output)) return `The build links oneMKL, and ${id} does not find it. ${IN_ONEAPI}.`;
  if (/\bmpiicp?[cx]\b.*\s*(?:is not a full path|No such file|not found)/.test(output))
    return `The build calls Intel MPI's compiler, which is not on PATH. Install Intel MPI, or ${ADD_PREFIX}.`;
  return /libomp-\w*devicertl\S* No such file/.test(output)
    ? `This copy of ${id} has no OpenMP offload runtime. ${IN_ONEAPI}.`
    : undefined;
}
