import { addTo } from '../../lists';
import { isCFamily, languageOf } from '../languages';
import { includedName } from '../syntax/c-lexer';
import type { MacroValues } from '../syntax/conditions';
import type { FunctionOutline } from '../syntax/outline';
import { TokenStore } from '../syntax/token-writer';
import { NONE, type Span } from '../syntax/tokens';
import type { Vocabulary } from '../syntax/vocabulary';
import { WordTable } from '../syntax/word-table';
import type { Project } from '../types';
import { compiledWith, reachable, type Region, SourceFile } from './source-file';

export interface UserFunction {
  region: Region;
  outline: FunctionOutline;
}

/** One place where the project declares a name outside function bodies. */
export interface UserName {
  kind: 'macro' | 'function' | 'variable' | 'type';
  region: Region;
  index: number;
  scope: readonly string[];
  inClass: boolean;
}

type Place = Pick<UserName, 'scope' | 'inClass'>;
const FILE_SCOPE: Place = { scope: [], inClass: false };

/** Where a function may run, as a set of bits. A function with no qualifier has none of them. */
export const Space = { kernel: 1, device: 2, host: 4 } as const;

const QUALIFIERS = { __global__: Space.kernel, __device__: Space.device, __host__: Space.host };

/** Build files can make nvcc read any file as CUDA. */
const COMPILES_ALL_AS_CUDA = /(?:-x|--x)[ =]?cu\b|LANGUAGE\s+CUDA\b/;

function isStatementMacro({ macro, tokens, from }: Region): boolean {
  const last = tokens.at(tokens.length - 1);
  return !!macro && (last === ';' || (last === '}' && /^(\{|if|for|while|switch)$/.test(tokens.at(from))));
}

/** The macros of the host and device passes, which decide what is dead code, given which headers any file includes. */
export type Passes = (includes: (header: RegExp) => boolean) => MacroValues[];

/** What the CUDA translators know about a whole project: its files, includes, functions and own names. */
export class ProjectIndex {
  readonly files: SourceFile[] = [];
  readonly vocabulary: Vocabulary;
  readonly functions = new Map<string, UserFunction[]>();
  /** Declarations in branches that are never compiled are left out. */
  readonly names = new Map<string, UserName[]>();
  /** The files that nvcc reads as CUDA: .cu files and all that they include. */
  readonly cudaFiles: ReadonlySet<SourceFile>;
  /** CUDA's qualifiers, and the project's macros that stand for them. */
  private readonly spaces: WordTable<number>;
  private readonly distinct = new Map<string, UserName[]>();
  private readonly units = new Map<SourceFile, ReadonlySet<SourceFile>>();

  constructor(project: Project, passesOf: Passes) {
    const store = new TokenStore();
    let allAreCuda = false;
    for (const [path, text] of project.texts) {
      if (isCFamily(languageOf(path))) this.files.push(new SourceFile(path, text, store));
      else allAreCuda ||= COMPILES_ALL_AS_CUDA.test(text);
    }
    this.vocabulary = store.vocabulary;
    this.spaces = new WordTable(this.vocabulary, Object.entries(QUALIFIERS));
    const included = [...this.linkIncludes(project)];
    const passes = passesOf((header) => included.some((name) => header.test(name)));
    const isCudaUnit = ({ path, code, includedBy }: SourceFile): boolean =>
      /\.cuh?$/i.test(path) ||
      (allAreCuda && languageOf(path) === 'c++') ||
      (includedBy.size === 0 && (code.tokens.has('__global__') || code.tokens.has('<<<')));
    this.cudaFiles = reachable(this.files.filter(isCudaUnit), 'includes');
    const plainFiles = reachable(
      this.files.filter((file) => file.includedBy.size === 0 && !this.cudaFiles.has(file)),
      'includes',
    );
    const underNvcc = passes.map(
      (macros): MacroValues =>
        (name) =>
          name === '__CUDACC__' || name === '__NVCC__' ? 1 : macros(name),
    );
    for (const file of this.files) file.findDeadBranches(plainFiles.has(file) ? passes : underNvcc);
    const regions = this.files.flatMap((file) => file.regions);
    const statementMacros = new Set(regions.filter(isStatementMacro).map(({ tokens }) => tokens.at(0)));
    for (const region of regions) {
      region.tokens.statementMacros = statementMacros;
      this.addNames(region);
    }
    this.addQualifierMacros(regions);
  }

  /** The `Space` bits that the qualifiers in a span give. */
  spaceIn({ tokens }: Region, span: Span): number {
    let space = 0;
    this.spaces.visit(tokens, span, (_, bits) => (space |= bits));
    return space;
  }

  spaceOf(region: Region, outline: FunctionOutline): number {
    return this.spaceIn(region, { from: outline.from, to: outline.nameIndex });
  }

  /** The project's declarations of a name that share a translation unit with `file`. */
  visibleNames(name: string, file: SourceFile): UserName[] {
    return this.names.get(name)?.filter(({ region }) => this.sharesUnit(region.file, file)) ?? [];
  }

  /** As `visibleNames`, with one function standing for all its overloads, of which there can be thousands. */
  distinctNames(name: string, file: SourceFile): readonly UserName[] {
    const key = `${name} ${file.path}`;
    let found = this.distinct.get(key);
    if (!found) {
      const byScope = new Map<unknown, UserName>();
      for (const one of this.visibleNames(name, file))
        byScope.set(one.kind === 'function' ? `${one.inClass} ${one.scope.length} ${one.scope.at(-1)}` : one, one);
      this.distinct.set(key, (found = [...byScope.values()]));
    }
    return found;
  }

  /** The project's functions of a name that share a translation unit with `file`. */
  visibleFunctions(name: string, file: SourceFile): UserFunction[] {
    return this.functions.get(name)?.filter(({ region }) => this.sharesUnit(region.file, file)) ?? [];
  }

  sharesUnit(declaring: SourceFile, using: SourceFile): boolean {
    if (declaring === using) return true;
    let unit = this.units.get(using);
    if (!unit) this.units.set(using, (unit = compiledWith([using])));
    return unit.has(declaring);
  }

  /** Returns the names of all the headers. */
  private linkIncludes(project: Project): Set<string> {
    const headers = new Set<string>();
    const byPath = new Map(this.files.map((file) => [file.path, file]));
    for (const file of this.files) {
      for (const directive of file.source.directives) {
        const name = includedName(directive);
        if (name === undefined) continue;
        headers.add(name);
        const found = project.resolveInclude(file.path, name).flatMap((path) => byPath.get(path) ?? []);
        if (found.length === 0) file.outsideIncludes.push({ name, directive });
        for (const included of found) {
          file.includes.add(included);
          included.includedBy.add(file);
        }
      }
    }
    return headers;
  }

  private addNames(region: Region): void {
    const { tokens, outline } = region;
    if (region.macro) this.addName(region, 'macro', 0, FILE_SCOPE);
    for (const one of outline.functions)
      if (this.addName(region, 'function', one.nameIndex, one))
        addTo(this.functions, one.name, { region, outline: one });
    for (const type of outline.types) this.addName(region, 'type', type.nameIndex, type);
    for (const variable of outline.variables) {
      const kind = tokens.find('typedef', variable.specifiers) !== NONE ? 'type' : 'variable';
      for (const { name } of variable.declarators) this.addName(region, kind, name, variable);
    }
  }

  /** Says whether the declaration is ever compiled. */
  private addName(region: Region, kind: UserName['kind'], index: number, { scope, inClass }: Place): boolean {
    if (region.isDead(index)) return false;
    addTo(this.names, region.tokens.at(index), { kind, region, index, scope, inClass });
    return true;
  }

  private addQualifierMacros(regions: readonly Region[]): void {
    const short = regions.filter(
      ({ macro, outline, tokens }) => macro && outline.functions.length === 0 && tokens.length < 32,
    );
    // Such macros are defined in terms of each other, a few levels deep.
    for (let round = 0; round < 3; round++) {
      for (const region of short) {
        const name = region.tokens.at(0);
        const space = this.spaceIn(region, region);
        if (space) this.spaces.set(name, space | (this.spaces.get(name) ?? 0));
      }
    }
  }
}
