import { type CSource, definedMacro, type Directive, hasIncludeGuard, lexC, type Macro } from '../syntax/c-lexer';
import { deadBranches, type MacroValues } from '../syntax/conditions';
import { Locals } from '../syntax/locals';
import { type FunctionOutline, type Outline, outlineOf, spanAt } from '../syntax/outline';
import { countBelow } from '../syntax/spans';
import { NONE, type Span, type Tokens } from '../syntax/tokens';

const NO_OUTLINE: Outline = { functions: [], variables: [], types: [] };
const DECLARES = /^__(global|device|constant|managed)__$/;

/** A run of tokens that rules apply to: a file's code, or the body of one of its macros. */
export class Region {
  readonly from: number;
  readonly outline: Outline;
  private readonly locals = new Map<FunctionOutline | undefined, Locals>();

  constructor(
    readonly file: SourceFile,
    readonly tokens: Tokens,
    readonly macro?: Macro,
  ) {
    this.from = macro?.bodyFrom ?? 0;
    // A macro's body is read as statements unless it declares device code.
    const declares =
      !macro || (tokens.words.some((word) => DECLARES.test(word)) && /^[;})\]]$/.test(tokens.at(tokens.length - 1)));
    this.outline = declares ? outlineOf(tokens, this.from) : NO_OUTLINE;
  }

  functionAt(index: number): FunctionOutline | undefined {
    return spanAt(this.outline.functions, index);
  }

  /** The locals of a function, or of the macro's own body. They are parsed on first use. */
  localsOf(owner: FunctionOutline | undefined): Locals {
    let locals = this.locals.get(owner);
    if (!locals)
      this.locals.set(owner, (locals = new Locals(this.tokens, this.bodyOf(owner), owner?.parameters ?? NONE)));
    return locals;
  }

  localsAt(index: number): Locals {
    return this.localsOf(this.functionAt(index));
  }

  bodyOf(owner: FunctionOutline | undefined): Span {
    if (!owner) return { from: this.from, to: this.macro ? this.tokens.length : 0 };
    return owner.body === NONE ? { from: owner.to, to: owner.to } : this.tokens.inside(owner.body);
  }

  isDead(index: number): boolean {
    return this.file.isDead(this.tokens.start(index));
  }
}

export class SourceFile {
  readonly source: CSource;
  readonly code: Region;
  /** The code, then each macro's body. */
  readonly regions: Region[];
  readonly includes = new Set<SourceFile>();
  readonly includedBy = new Set<SourceFile>();
  /** The `#include`s that name no file of the project. */
  readonly outsideIncludes: { name: string; directive: Directive }[] = [];
  private dead: Span[] = [];
  private namespaces?: Set<string>;

  constructor(
    readonly path: string,
    text: string,
  ) {
    this.source = lexC(text);
    this.code = new Region(this, this.source.code);
    this.regions = [this.code];
    for (const directive of this.source.directives) {
      const macro = definedMacro(directive);
      if (macro) this.regions.push(new Region(this, directive.tokens, macro));
    }
  }

  findDeadBranches(passes: readonly MacroValues[]): void {
    this.dead = deadBranches(this.source, passes);
  }

  usesNamespace(name: string): boolean {
    const { words } = this.code.tokens;
    this.namespaces ??= new Set(
      words.filter((_, at) => at > 1 && words[at - 1] === 'namespace' && words[at - 2] === 'using'),
    );
    return this.namespaces.has(name);
  }

  /** The directives that stand right ahead of a span's tokens of code. */
  directivesAheadOf({ from, to }: Span): Directive[] {
    const { directives } = this.source;
    const before = (index: number): number => countBelow(directives.length, (at) => directives[at].position < index);
    return directives.slice(before(from), before(to));
  }

  /** Whether an offset lies under an `#if` other than the include guard. */
  isConditional(offset: number): boolean {
    const { directives } = this.source;
    let depth = hasIncludeGuard(this.source) ? -1 : 0;
    for (const { name, start } of directives) {
      if (start < offset) depth += Number(name.startsWith('if')) - Number(name === 'endif');
    }
    return depth > 0;
  }

  /** Whether an offset lies in an `#if` branch that the port never compiles. */
  isDead(offset: number): boolean {
    return spanAt(this.dead, offset) !== undefined;
  }
}

/** The given files and all that can be reached from them along `includes` or `includedBy`. */
export function reachable(files: Iterable<SourceFile>, along: 'includes' | 'includedBy'): Set<SourceFile> {
  const reached = new Set(files);
  for (const file of reached) for (const next of file[along]) reached.add(next);
  return reached;
}

/** Every file that shares a translation unit with one of the given files. */
export function compiledWith(files: Iterable<SourceFile>): Set<SourceFile> {
  return reachable(reachable(files, 'includedBy'), 'includes');
}
