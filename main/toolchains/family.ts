import type { Device } from '../devices/types';
import type { EnvironmentSource } from '../jobs/config-schema';
import type { Environment, Host } from '../jobs/host';
import type { Model } from './types';

/** One compiler that was found, with the environment that it needs. */
export interface Toolchain {
  /** The family's id for its first toolchain (`icpx`), then with a version (`icpx-2024.2.1`); or a profile's id. */
  id: string;
  family: Family;
  version: string;
  /** The full path of its C++ compiler. */
  compiler: string;
  source: EnvironmentSource;
  /** Where its commands run; this may be inside a container. */
  host: Host;
  env: Environment;
  /** The words that `Family.features` printed. */
  features: string[];
  /** What `Family.reach` gave. */
  reached: ReachedDevice[];
}

/** A device as a toolchain's own runtime lists it. */
export interface ReachedDevice extends Device {
  /** How that runtime names it: `level_zero:0`. */
  selector: string;
  /** In a Python environment, the framework that lists it. */
  framework?: { module: string; version: string };
}

export interface Goal {
  model: Model;
  /** Absent when the code is built for a device that is not at hand. */
  device?: Device;
  /** `--arch`, or else the device's own. */
  arch?: string;
}

/** How a toolchain is handed to a build. */
export interface Recipe {
  /** By CMake's name for the language; each becomes CMAKE_<name>_COMPILER. */
  compilers: Partial<Record<'C' | 'CXX' | 'Fortran' | 'CUDA' | 'HIP', string>>;
  /** All that compiling and linking one file by hand takes: for the probe, and for a folder with no build file. */
  flags: string[];
  /** For a port's build files, as Make variables and as CMake cache variables: `SYCL_CXX`. */
  variables: Record<string, string>;
  /** For CMake alone. */
  cmake?: Record<string, string>;
  /** Laid over the toolchain's environment during a build. */
  env?: Environment;
}

/** Why a build has symbols. One for a profile keeps its optimisation. */
export type Purpose = 'profile' | 'debug';

/** A kind of compiler. Each is one file in families/, listed in families/index.ts. */
export interface Family {
  id: string;
  models: Model[];
  /** Names of its C++ compiler, as shell patterns, best first. The first is a plain name. */
  compilers: string[];
  /** For a driver that hands `--version` to the compiler behind it. */
  versionFlag?: string;
  /** Where else it is installed, as shell patterns: scripts to source, and prefixes that hold `bin`. */
  places?: { scripts?: string[]; prefixes?: string[] };
  /** From the output of `--version`; undefined when that compiler is not of this family. */
  version(text: string): string | undefined;
  /** A shell script that prints where the compiler, given as `$1`, really lies, if that may be a script that calls it. */
  home?: string;
  /** A shell script that prints which optional parts the compiler, given as `$1`, has. */
  features?: string;
  /** Laid over the environment that its source gave. */
  environment?(compiler: string, source: EnvironmentSource, env: Environment): Environment;
  /** It runs source files as they are. One with no features is of no use, and is not listed. */
  isInterpreter?: true;
  /** How to get one. With this, `doctor` lists the family even when none was found. */
  whenMissing?: string;
  /** Asks its own runtime for devices. `run` gives a command's standard output, on the machine that has them. */
  reach?(run: (argv: string[]) => Promise<string>, toolchain: Toolchain): Promise<ReachedDevice[]>;
  /** More about it, for `doctor`. */
  details?(toolchain: Toolchain): string[];
  /** Why a program that it builds cannot run on the device; null if it can. */
  deviceProblem(toolchain: Toolchain, device: Device, model: Model): string | null;
  /** Throws a `WorkError` that names what is missing, if the goal cannot be met. */
  recipe(toolchain: Toolchain, goal: Goal): Recipe | Promise<Recipe>;
  /** Where `-g` and `-O0` are not the way to a build with symbols. */
  withSymbols?(toolchain: Toolchain, recipe: Recipe, purpose: Purpose): Recipe | Promise<Recipe>;
  /** Laid over the toolchain's environment for a run; it makes the program use that device and no other. */
  runEnvironment(toolchain: Toolchain, device: Device, model: Model): Environment;
}
