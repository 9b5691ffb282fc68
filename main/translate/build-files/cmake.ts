import { posix } from 'node:path';
import type { BuildChanges, FileChanges } from './changes';
import { cudaVariableIn, isForCudaAlone, leaveCuda } from './cmake-cuda';
import { assignedVariable, portCMakeFlags } from './cmake-flags';
import { cmakeArgument, parseCMake, type CMakeCommand } from './cmake-syntax';
import { alternativesComment, raisedStandard } from './flags';
import { folderOf, relativePath } from './tree';
import type { CompiledLanguage } from './types';
import { pathAsText, renameSources, unquote } from './words';

const CMAKE_LANGUAGES: Record<CompiledLanguage, string> = { c: 'C', 'c++': 'CXX', fortran: 'Fortran' };

/** What a version test of a dropped package sees. */
const PACKAGE_RESULTS = {
  FOUND: 'TRUE',
  C_FOUND: 'TRUE',
  CXX_FOUND: 'TRUE',
  Fortran_FOUND: 'TRUE',
  VERSION: '12.0',
  VERSION_STRING: '12.0',
  VERSION_MAJOR: '12',
  VERSION_MINOR: '0',
};
/** CMake's own test fails with a compiler that also makes a device pass, where `_OPENMP` is not defined. */
const HOST_OPENMP = [
  'set(OpenMP_CXX_FLAGS -fopenmp CACHE STRING "")',
  'set(OpenMP_CXX_LIB_NAMES runtime CACHE STRING "")',
  'set(OpenMP_runtime_LIBRARY -fopenmp CACHE STRING "")',
];
const RULE = 'build-compiler';

function dropEmptiedBranches(commands: CMakeCommand[], dropped: Map<CMakeCommand, string>): void {
  const open: { frame: CMakeCommand[]; rule?: string; isUsed?: boolean }[] = [];
  for (const command of commands) {
    if (command.name === 'if') open.push({ frame: [] });
    const block = open.at(-1);
    if (block && /^(?:if|else|elseif|endif)$/.test(command.name)) {
      block.frame.push(command);
      if (command.name !== 'endif') continue;
      open.pop();
      if (block.rule && !block.isUsed) for (const one of block.frame) dropped.set(one, block.rule);
    }
    const outer = open.at(-1);
    if (outer && dropped.has(command)) outer.rule = dropped.get(command);
    else if (outer) outer.isUsed = true;
  }
}

/** The names that the arguments hold; with `onlyRead`, those whose value is used. */
function namesIn(commands: CMakeCommand[], onlyRead: boolean): Set<string> {
  const lists = commands.map(({ name, arguments: words }) => {
    const text = words.map((word) => word.text).join(' ');
    return onlyRead && name !== 'list' ? text.match(/(?<=\$\{)\w+/g)?.join(' ') : text;
  });
  return new Set(lists.join(' ').match(/\w+/g));
}

/** Ports the CMake files of one project. */
export class CMakePorter {
  private mentioned: Set<string> | undefined = undefined;
  private read: Set<string> | undefined = undefined;
  private readonly files: [string, CMakeCommand[]][];
  private readonly hasSeveralProjects: boolean;
  private readonly languages: CompiledLanguage[];

  constructor(
    paths: string[],
    private readonly changes: BuildChanges,
    sourceLanguages: ReadonlySet<string | undefined>,
  ) {
    this.files = paths.map((path) => [path, parseCMake(changes.project.texts.get(path)!)]);
    this.hasSeveralProjects = this.commands.filter(({ name }) => name === 'project').length > 1;
    const all = Object.keys(changes.target.compilers) as CompiledLanguage[];
    this.languages = all.filter((language) => all.length === 1 || sourceLanguages.has(language));
  }

  port(): void {
    for (const [path, commands] of this.files) {
      const file = this.changes.of(path);
      const assigned = new Set(commands.flatMap((command) => assignedVariable(command)?.text ?? []));
      const dropped = new Map<CMakeCommand, string>();
      for (const command of commands) {
        const rule = this.reasonToDrop(command, file, assigned);
        if (rule) dropped.set(command, rule);
      }
      dropEmptiedBranches(commands, dropped);
      for (const command of commands) {
        if (command.name === 'project') this.setUp(path, command);
        if (dropped.has(command)) file.replaceWithLines(command, [], dropped.get(command)!);
        else if (!this.replacePackage(command, file) && !this.replaceLibrary(command, file))
          this.portArguments(command, file);
      }
      this.raiseStandards(commands, file);
    }
  }

  private get commands(): CMakeCommand[] {
    return this.files.flatMap(([, all]) => all);
  }

  private setUp(path: string, project: CMakeCommand): void {
    const { prefix, flags, targetFlags, compilers, cmake, environment = {} } = this.changes.target;
    const choices = Object.entries(environment).flatMap(([name, value]) => [
      `if(NOT DEFINED ENV{${name}})`,
      `  set(ENV{${name}} ${value})`,
      'endif()',
    ]);
    // The build runs later, in an environment of its own.
    const settings = Object.keys(environment).map((name) => `${name}=$ENV{${name}}`);
    let uses: string[] = [];
    for (const language of this.languages) {
      const { command, baseFlags } = compilers[language]!;
      const name = `CMAKE_${CMAKE_LANGUAGES[language]}`;
      for (const step of settings.length > 0 ? ['COMPILER', 'LINKER'] : []) {
        uses.push(`list(PREPEND ${name}_${step}_LAUNCHER \${CMAKE_COMMAND} -E env ${settings.join(' ')})`);
      }
      choices.push(`set(${name}_COMPILER ${command} CACHE STRING "The ${prefix} compiler")`);
      uses.push(
        `string(PREPEND ${name}_FLAGS "${baseFlags ? `${baseFlags} ` : ''}\${${prefix}_FLAGS} \${${prefix}_TARGET_FLAGS} ")`,
      );
    }
    // A project inside another inherits the flags.
    if (this.hasSeveralProjects) {
      uses = ['if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)', ...uses.map((line) => `  ${line}`), 'endif()'];
    }
    const includes = this.changes.includeFolders.map((folder) => {
      const written = posix.isAbsolute(folder) ? folder : relativePath(folderOf(path), folder) || '.';
      return `include_directories(${cmakeArgument(pathAsText(written))})`;
    });
    if (this.changes.firstHeader) {
      const header = `\${CMAKE_CURRENT_LIST_DIR}/${relativePath(folderOf(path), this.changes.firstHeader)}`;
      includes.push(`add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-include${header}>")`);
    }
    const file = this.changes.of(path);
    file.insertLinesBefore(project.start, choices, RULE);
    file.insertLinesAfter(
      project.end,
      [
        ...alternativesComment(this.changes.target),
        `set(${prefix}_FLAGS "${flags}" CACHE STRING "Flags that turn on ${prefix}")`,
        `set(${prefix}_TARGET_FLAGS "${targetFlags}" CACHE STRING "Flags that choose the device's architecture")`,
        ...uses,
        ...includes,
        ...(cmake.setup ?? []),
      ],
      RULE,
    );
  }

  private replacePackage(command: CMakeCommand, file: FileChanges): boolean {
    const name = command.arguments[0]?.text ?? '';
    if (command.name === 'find_package' && name === 'OpenMP' && this.changes.target.cmake.cudaBecomes) {
      file.insertLinesBefore(command.start, HOST_OPENMP, RULE);
    }
    if (command.name !== 'find_package' || !this.changes.target.cmake.packages.test(name)) return false;
    const results = [...new Set([name, name.toUpperCase()])]
      .flatMap((one) => Object.entries(PACKAGE_RESULTS).map(([result, value]) => [`${one}_${result}`, value]))
      .filter(([variable]) => (this.mentioned ??= namesIn(this.commands, false)).has(variable));
    file.replaceWithLines(
      command,
      results.map((result) => `set(${result.join(' ')})`),
      'build-toolkit',
    );
    return true;
  }

  /** A search for one of the toolkit's libraries would fail. With no counterpart, libm stands in, and counts as found. */
  private replaceLibrary(command: CMakeCommand, file: FileChanges): boolean {
    if (command.name !== 'find_library') return false;
    const [variable, name] = command.arguments.map(({ text }) => unquote(text)).filter((text) => text !== 'NAMES');
    const library = name ? this.changes.target.cmake.argument(name) : undefined;
    if (library === undefined) return false;
    file.replaceWithLines(command, [`set(${variable} ${library || 'm'})`], 'build-toolkit');
    return true;
  }

  /** The rule by which a command goes altogether. Its flags are mapped on the way, since that may leave it empty. */
  private reasonToDrop(command: CMakeCommand, file: FileChanges, assigned: ReadonlySet<string>): string | undefined {
    const { target } = this.changes;
    const { cudaBecomes } = target.cmake;
    const variable = command.name === 'set' ? (command.arguments[0]?.text ?? '') : '';
    if (variable && this.isOurs(/^CMAKE_(\w+)_COMPILER$/.exec(variable)?.[1])) return RULE;
    if (cudaBecomes) {
      const isRepeat =
        variable.startsWith('CMAKE_CUDA_STANDARD') && assigned.has(cudaVariableIn(variable, cudaBecomes));
      if (isRepeat || isForCudaAlone(command, (name) => (this.read ??= namesIn(this.commands, true)).has(name)))
        return 'build-toolkit';
    }
    return portCMakeFlags(command, file, target) ? 'build-flag' : undefined;
  }

  private isOurs(cmakeLanguage: string | undefined): boolean {
    return this.languages.some((language) => CMAKE_LANGUAGES[language] === cmakeLanguage);
  }

  private portArguments(command: CMakeCommand, file: FileChanges): void {
    const { target, project } = this.changes;
    for (const word of command.arguments.slice(1)) {
      const isLibrary = command.name.endsWith('link_libraries') || word.text.includes('::');
      const replacement =
        isLibrary && !/^(?:else)?if$/.test(command.name) ? target.cmake.argument(unquote(word.text)) : undefined;
      if (replacement !== undefined) file.replace(word, replacement, 'build-toolkit');
    }
    if (target.cmake.cudaBecomes) leaveCuda(command, file, target.cmake.cudaBecomes);
    if (target.cudaExtensions)
      for (const word of command.arguments) renameSources(file.edits, file.text, word, project.outputPath);
    if (command.name === 'set') this.keepEarlierFlags(command, file);
  }

  /** The language's flags now hold the target's, and CUDA's too, so setting them must add to them. */
  private keepEarlierFlags({ start, arguments: [variable, value, ...rest] }: CMakeCommand, file: FileChanges): void {
    if (!value) return;
    const name = cudaVariableIn(variable.text, this.changes.target.cmake.cudaBecomes ?? 'CUDA');
    if (!this.isOurs(/^CMAKE_([A-Za-z]+)_FLAGS$/.exec(name)?.[1])) return;
    const isString = value.text.startsWith('"') && (rest.length === 0 || rest[0].text === 'CACHE');
    if (!isString && !rest.some(({ text }) => text === 'CACHE' || text === 'PARENT_SCOPE')) {
      file.replace({ start, end: variable.start }, 'string(JOIN " " ', 'build-flag');
    }
    if ([value, ...rest].some(({ text }) => text.includes(`\${${variable.text}}`))) return;
    file.insert(value.start + Number(isString), `\${${name}} `, 'build-flag');
  }

  private raiseStandards(commands: CMakeCommand[], file: FileChanges): void {
    if (!this.changes.target.leastStandard) return;
    const versions = commands.flatMap(({ arguments: words }) =>
      words.flatMap((word, index) => {
        const isValue = /^(?:CMAKE_)?(?:CXX|CUDA)_STANDARD$/.test(words[index - 1]?.text);
        const found = (isValue ? /^("?)(\d\d)"?$/ : /^((?:cxx|cuda)_std_)(\d\d)$/).exec(word.text);
        const start = word.start + (found?.[1].length ?? 0);
        return found ? [{ text: found[2], start, end: start + 2, isValue }] : [];
      }),
    );
    // CUDA's standard and C++'s are now one setting, so the higher of them stands.
    const raised = (version: string): string => raisedStandard(version, this.changes.target);
    const highest = versions.reduce((most, { text }) => (raised(text) > most ? raised(text) : most), '');
    for (const version of versions) {
      const wanted = version.isValue ? highest : raised(version.text);
      if (wanted !== version.text) file.replace(version, wanted, 'build-flag');
    }
  }
}
