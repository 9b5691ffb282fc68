// Each Fortran file has its own copy of the support module, so that no build file has to compile one ahead of the rest.
import { addTo, remembered } from '../../lists';
import { plainStyle } from '../openmp/layout';
import { Writer } from '../openmp/writer';
import { isFixedForm } from '../syntax/fortran-statements';
import { textStart } from '../syntax/lines';
import type { Project, Translation } from '../types';
import { pathFrom } from './site';

export const FORTRAN_SUPPORT = 'portwright/offload.inc';

const INCLUDE = /include(?<=^[ \t]*#?[ \t]*include)[ \t]*["']([^"'\n]+)/gim;
const LONGEST_STEM = 40;

export class SupportModules {
  private readonly names = new Set<string>();
  /** By the file that defines them. */
  private readonly modules = new Map<string, string[]>();
  private includers: Map<string, string[]> | undefined = undefined;

  constructor(
    private readonly project: Project,
    /** The project's Fortran files. */
    private readonly paths: readonly string[],
  ) {}

  /** Names a module for a file. Undefined if several programs include the file, and so no one place can define it. */
  readonly add = remembered((path): string | undefined => {
    const roots = this.rootsOf(path);
    if (roots.length !== 1) return undefined;
    const stem = path.replace(/^.*\/|\.[^.]*$/g, '').replace(/\W/g, '_');
    const first = `pw_offload_${stem.slice(0, LONGEST_STEM).toLowerCase()}`;
    let name = first;
    for (let count = 2; this.names.has(name); count++) name = `${first}_${count}`;
    this.names.add(name);
    addTo(this.modules, roots[0], name);
    return name;
  });

  /** Puts the modules ahead of every other edit. */
  define({ edits }: Translation): void {
    for (const [path, names] of this.modules) {
      const text = this.project.texts.get(path)!;
      const writer = new Writer(text, isFixedForm(path, text) ? 'fixed' : 'free');
      const body = `  include '${pathFrom(path, FORTRAN_SUPPORT)}'`;
      const lines = names.flatMap((name) => [`module ${name}`, body, `end module ${name}`]);
      writer.before(textStart(text), lines, plainStyle(), 'runtime');
      edits.set(path, [...writer.finish(), ...(edits.get(path) ?? [])]);
    }
  }

  /** The files that are compiled by themselves and hold this one. */
  private rootsOf(path: string): string[] {
    const { project } = this;
    if (!this.includers) {
      this.includers = new Map();
      for (const from of this.paths)
        for (const [, name] of project.texts.get(from)!.matchAll(INCLUDE))
          for (const included of project.resolveInclude(from, name)) addTo(this.includers, included, from);
    }
    const holders = new Set([path]);
    for (const one of holders) this.includers.get(one)?.forEach((from) => holders.add(from));
    return [...holders].filter((one) => !this.includers!.has(one));
  }
}
