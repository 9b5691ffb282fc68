import { addTo, remembered } from '../../lists';
import { languageOf } from '../languages';
import type { PreprocessorLine } from '../syntax/conditionals';
import { entitiesOf } from '../syntax/fortran-declarations';
import { lexFortran } from '../syntax/fortran-lexer';
import { type FortranSource, isFixedForm, readFortran } from '../syntax/fortran-statements';
import { findUnits, type FortranUnit } from '../syntax/fortran-units';
import { firstAfter } from '../syntax/spans';
import type { Project } from '../types';
import { FortranMacros, includedBy, openingMacrosIn, putInOpening } from './fortran-macros';
import { FortranScope } from './fortran-scope';
import { flatMapped, NOTHING } from './lists';
import { ReadFiles } from './read-files';

export class FortranFile {
  readonly source: FortranSource;
  readonly units: FortranUnit[];
  private readonly scopes = new Map<FortranUnit, FortranScope>();
  private definitions: FortranMacros | null | undefined = undefined;

  constructor(
    readonly path: string,
    text: string,
    readonly program: FortranProgram,
    fixedForm = isFixedForm(path, text),
  ) {
    this.source = readFortran(text, fixedForm, program.lex);
    const { openingMacros } = program;
    if (openingMacros.size > 0) for (const statement of this.source.statements) putInOpening(statement, openingMacros);
    this.units = findUnits(this.source);
  }

  /** Undefined if neither it nor a file that it includes defines any. */
  get macros(): FortranMacros | undefined {
    if (this.definitions === undefined) {
      const files = new Set<FortranFile>().add(this);
      const lines: string[] = [];
      for (const file of files) {
        for (const line of file.source.preprocessor) {
          if (line.name === 'define') lines.push(file.source.text.slice(line.start, line.end));
          else file.includedBy(line).forEach((included) => files.add(included));
        }
      }
      this.definitions = lines.length > 0 ? new FortranMacros(lines) : null;
    }
    return this.definitions ?? undefined;
  }

  /** The files that `#include` puts among a unit's declarations. */
  includedInHeadOf({ header, bodyFrom, children }: FortranUnit): readonly FortranFile[] {
    const { preprocessor, statements } = this.source;
    const first = firstAfter(preprocessor, header?.start ?? -1);
    const lines = preprocessor.slice(first, firstAfter(preprocessor, statements[bodyFrom]?.start ?? Infinity));
    const isOwn = ({ start }: PreprocessorLine): boolean =>
      !children.some(({ from, to }) => statements[from].start < start && start < statements[to - 1].start);
    return flatMapped(lines, (line) => (line.name === 'include' && isOwn(line) ? this.includedBy(line) : NOTHING));
  }

  private includedBy(line: PreprocessorLine): readonly FortranFile[] {
    const name = includedBy(line, this.source.text);
    const path = name && this.program.project.resolveInclude(this.path, name).at(0);
    const file = path && this.program.file(path);
    return file ? [file] : NOTHING;
  }

  scope(unit: FortranUnit): FortranScope {
    let scope = this.scopes.get(unit);
    if (!scope) this.scopes.set(unit, (scope = new FortranScope(unit, this)));
    return scope;
  }

  find(kind: FortranUnit['kind'], name: string): FortranScope | undefined {
    const unit = this.units.find((one) => one.kind === kind && one.name === name && (kind === 'type' || !one.parent));
    return unit && this.scope(unit);
  }
}

// These search whole projects. Each starts with its keyword and then looks back, which is several times faster.
const DEFINITIONS = {
  module: /module(?<=^[ \t]*module)[ \t]+(\w+)[ \t]*(?:!|\r?$)/gim,
  procedure: /(?:subroutine(?<=^[ \t]*(?:\w+[ \t]+)?subroutine)|function(?<=\bfunction))[ \t]+(\w+)[ \t]*\(/gim,
  type: /type(?<=^[ \t]*type)(?:[ \t]*(?:,[^\n:]*)?::|[ \t])[ \t]*(\w+)[ \t]*(?:!|\r?$)/gim,
};

/** The project's Fortran files. One is read only when a name leads to it. */
export class FortranProgram {
  private readonly files: ReadFiles<FortranFile>;
  private readonly indexes = new Map<string, Map<string, string[]>>();
  private openings: ReadonlyMap<string, string> | undefined = undefined;
  /** By a statement's text, since declarations and the heads of loops repeat often. */
  readonly lex = remembered(lexFortran);
  readonly entitiesOf = remembered((text) => entitiesOf(this.lex(text)));

  constructor(readonly project: Project) {
    this.files = new ReadFiles(project, (path, text) => new FortranFile(path, text, this));
  }

  get openingMacros(): ReadonlyMap<string, string> {
    return (this.openings ??= openingMacrosIn(this.project.texts.values()));
  }

  file(path: string): FortranFile | undefined {
    return this.files.get(path);
  }

  /** Lets go of a file that is done with, unless others may use its modules. */
  release(path: string): void {
    if (!this.files.get(path)?.units.some(({ kind }) => kind === 'module')) this.files.release(path);
  }

  module(name: string, from: FortranFile): FortranScope | undefined {
    return /^(?:openacc|omp_lib|iso_\w+)$/.test(name) ? undefined : this.definition('module', name, from);
  }

  procedure(name: string, from: FortranFile): FortranScope | undefined {
    return this.definition('procedure', name, from);
  }

  type(name: string): FortranScope | undefined {
    return this.definition('type', name);
  }

  /** Of several definitions, the one in the file or the folder that asks. */
  private definition(kind: keyof typeof DEFINITIONS, name: string, from?: FortranFile): FortranScope | undefined {
    const own = from?.find(kind, name);
    if (own) return own;
    const paths = this.index(kind).get(name) ?? [];
    const folder = from?.path.slice(0, from.path.lastIndexOf('/') + 1) ?? '';
    const path = paths.find((one) => one.startsWith(folder)) ?? paths[0];
    return path === undefined ? undefined : this.file(path)?.find(kind, name);
  }

  private index(kind: keyof typeof DEFINITIONS): Map<string, string[]> {
    if (this.indexes.has(kind)) return this.indexes.get(kind)!;
    const index = new Map<string, string[]>();
    for (const [path, text] of this.project.texts) {
      if (languageOf(path) !== 'fortran') continue;
      for (const match of text.matchAll(DEFINITIONS[kind])) {
        const name = match[1].toLowerCase();
        addTo(index, name, path);
      }
    }
    this.indexes.set(kind, index);
    return index;
  }
}
