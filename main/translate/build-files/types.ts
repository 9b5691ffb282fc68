import type { Project } from '../types';

export type CompiledLanguage = 'c' | 'c++' | 'fortran';

export interface Compiler {
  /** The Make variable that holds it, such as SYCL_CXX. CMake has its own. */
  variable: string;
  /** What a plain `make` or `cmake` calls. */
  command: string;
  /** The names of the programs that it takes the place of, without a folder. */
  replaces: RegExp;
  /** Flags that any compiler of this kind takes, so they stay when a toolchain overrides the variables. */
  baseFlags?: string;
  /** Flags for only some of the compilers, as Make chooses them. */
  makeFlags?: string;
  /** Libraries that the compilers which it replaces may link unasked. */
  impliedLibraries?: { by: RegExp; flags: string };
}

export interface FlagRule {
  /** Every spelling, with its dashes. A RegExp must match the whole word. */
  names: string[] | RegExp;
  /** The flag has a value, after `=` or as the next word. */
  takesValue?: true;
  /** What stands in its place: '' drops it. A function gets the value, or else the whole word. */
  to: string | ((value: string) => string);
  /** The flag asks for something that the target cannot give. */
  unsupported?: true;
  /** Only the target's compiler knows the replacement, so a C compiler must not get it. */
  notForC?: true;
}

/** All that the Make and CMake porters know about one target. */
export interface BuildTarget {
  /** Names the variables: `SYCL` gives SYCL_FLAGS, and SYCL_TARGET_FLAGS for the device's architecture. */
  prefix: string;
  /** A language with no entry keeps its compiler. Programs are linked by one of these. */
  compilers: Partial<Record<CompiledLanguage, Compiler>>;
  /** Defaults of the two variables. They precede the project's own flags, when compiling and when linking. */
  flags: string;
  targetFlags: string;
  /** Other compilers, each with its values for the two variables. Build files list them in a comment. */
  alternatives?: [compilers: string, flags: string, targetFlags: string][];
  /** More for `flags`, where that depends on the project. */
  projectFlags?(project: Project): string;
  /** What the compiler must find in its environment, unless the user has set it. */
  environment?: Record<string, string>;
  /** The first rule that matches a flag of the project decides. Libraries (`-lcudart`) are flags too. */
  flagRules: FlagRule[];
  /** What `.cu` becomes: the first that the project's files and patterns leave free. Absent: names stay. */
  cudaExtensions?: string[];
  /** Lower C++ standards are raised to this one. */
  leastStandard?: number;
  /** Follows `-O0` and `-O1`, for device code that is only right when optimised. */
  whenUnoptimised?: string;
  cmake: {
    /** The language that takes over CUDA's sources, flags and properties. Absent: CUDA stays. */
    cudaBecomes?: string;
    /** `find_package` of these is dropped, and counts as found. */
    packages: RegExp;
    /** A replacement for a whole argument, such as an imported target: '' drops it. */
    argument(word: string): string | undefined;
    /** Commands to follow `project()`. */
    setup?: string[];
  };
}
