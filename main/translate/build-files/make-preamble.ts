import { posix } from 'node:path';
import { quote } from 'shell-quote';
import type { BuildChanges } from './changes';
import { alternativesComment, flagChanges } from './flags';
import { relativePath } from './tree';
import type { BuildTarget, CompiledLanguage } from './types';
import { pathAsText } from './words';

export const MAKE_COMPILER_VARIABLES: Record<CompiledLanguage, string> = { c: 'CC', 'c++': 'CXX', fortran: 'FC' };

/** The definitions that open a ported Makefile. Each is written only if an edit has asked for it. */
export class Preamble {
  private readonly settings = new Set<string>();
  private readonly definitions = new Set<string>();
  private readonly target: BuildTarget;
  private readonly includeFlags: string[];
  /** The MPI wrapper that nvcc was told to use as its host compiler. */
  hostWrapper?: string;

  constructor({ target, includeFolders, firstHeader }: BuildChanges, folder: string) {
    this.target = target;
    const withPath = (option: string, path: string): string => {
      const flag = quote([option + (posix.isAbsolute(path) ? path : relativePath(folder, path) || '.')]);
      return pathAsText(flag.replaceAll('$', '$$$$').replace(/(?<!\\)#/g, '\\#'));
    };
    this.includeFlags = includeFolders.map((path) => withPath('-I', path));
    if (firstHeader) this.includeFlags.push(withPath('-include', firstHeader));
  }

  /** The target's compiler with its flags. */
  command(language: CompiledLanguage): string {
    const { variable } = this.target.compilers[language]!;
    const wrapper = language === 'c++' ? this.hostWrapper : undefined;
    const flags = wrapper ? this.wrapperFlags(language) : this.flags(language);
    this.define(`${variable}_COMMAND = ${wrapper ?? `$(${variable})`} ${flags}`);
    return `$(${variable}_COMMAND)`;
  }

  /** Flags for an MPI wrapper, which learns the compiler from its environment. */
  wrapperFlags(language: CompiledLanguage): string {
    const { variable } = this.target.compilers[language]!;
    for (const library of ['OMPI', 'MPICH', 'I_MPI']) {
      this.define(`export ${library}_${MAKE_COMPILER_VARIABLES[language]} = $(${variable})`);
    }
    return this.flags(language);
  }

  /** What goes round a command that compiles C alone, up to the closing bracket. `words` are the command's own. */
  asC(words: string[]): string {
    this.settings.add('PLAIN_CC ?= cc');
    this.define(`CXX_ONLY = $(filter-out -O% -I%,${this.command('c++')}) -std=c++% -std=gnu++%`);
    const flags = words.map((text) => ({ text, start: 0, end: 0 }));
    for (const { replacement, notForC } of flagChanges(flags, this.target))
      if (notForC && replacement) this.define(`CXX_ONLY += ${[...new Set(replacement.split(' '))].join(' ')}`);
    return '$(PLAIN_CC) $(filter-out $(CXX_ONLY),';
  }

  /** The same for a command that has C among its inputs, up to two closing brackets. */
  withC(): string {
    this.settings.add('PLAIN_CC ?= cc');
    const compile = '$(PLAIN_CC) $(filter -D% -U% -I% -O% -g -f%PIC -fopenmp,$(subst -I ,-I,$1)) -c $c -o $c.o';
    this.define(`WITH_C = $(foreach c,$(filter %.c,$1),${compile} &&) $(patsubst %.c,%.c.o,$1)`);
    return '$(call WITH_C,$(strip ';
  }

  define(line: string): void {
    this.definitions.add(line);
  }

  lines(): string[] {
    return [...(this.settings.size > 0 ? alternativesComment(this.target) : []), ...this.settings, ...this.definitions];
  }

  private flags(language: CompiledLanguage): string {
    const { prefix, flags, targetFlags, compilers, environment = {} } = this.target;
    const { variable, command, baseFlags, makeFlags } = compilers[language]!;
    this.settings.add(`${variable} ?= ${command}`);
    this.settings.add(`${prefix}_FLAGS ?= ${flags}`.trim());
    this.settings.add(`${prefix}_TARGET_FLAGS ?= ${targetFlags}`.trim());
    for (const [name, value] of Object.entries(environment)) this.settings.add(`export ${name} ?= ${value}`);
    const chosen = `$(${prefix}_FLAGS) $(${prefix}_TARGET_FLAGS)`;
    return [baseFlags, chosen, makeFlags, ...this.includeFlags].filter(Boolean).join(' ');
  }
}
