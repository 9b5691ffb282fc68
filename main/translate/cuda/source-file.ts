import { type CSource, definedMacro, type Directive, hasIncludeGuard, lexC, type Macro } from '../syntax/c-lexer';
import { Conditionals } from '../syntax/conditionals';
import { deadBranches, type MacroValues } from '../syntax/conditions';
import { Locals } from '../syntax/locals';
import { type FunctionOutline, type Outline, outlineOf, spanAt } from '../syntax/outline';
import { countBelow } from '../syntax/spans';
import type { TokenStore } from '../syntax/token-writer';
import { NONE, type Span, type Tokens } from '../syntax/tokens';

const NO_OUTLINE: Outline = { functions: [], variables: [], types: [] };
const DECLARING_WORDS = ['__global__', '__device__', '__constant__', '__managed__'];

/** A run of tokens that rules apply to: a file's code, or the body of one of its macros. */
export class Region implements Span {
  readonly from: number;
  readonly to: number;
  readonly outline: Outline;
  private locals?: Map<FunctionOutline | undefined, Locals>;

  constructor(
    readonly file: SourceFile,
    readonly tokens: Tokens,
    readonly macro?: Macro,
  ) {
    this.from = macro?.bodyFrom ?? 0;
    this.to = tokens.length;
    // A macro's body is read as statements unless it declares device code.
    const declares =
      !macro || (/^[;})\]]$/.test(tokens.at(tokens.length - 1)) && DECLARING_WORDS.some((word) => tokens.has(word)));
    this.outline = declares ? outlineOf(tokens, this.from) : NO_OUTLINE;
  }

  functionAt(index: number): FunctionOutline | undefined {
    return spanAt(this.outline.functions, index);
  }

  /** The locals of a function, or of the macro's own body. */
  localsOf(owner: FunctionOutline | undefined): Locals {
    this.locals ??= new Map();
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
  private conditionals?: Conditionals;
  private isGuarded?: boolean;

  constructor(
    readonly path: string,
    text: string,
    store: TokenStore,
  ) {
    this.source = lexC(text, store);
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
    const { tokens } = this.code;
    this.namespaces ??= new Set(
      tokens.placesOf('using').flatMap((at) => (tokens.at(at + 1) === 'namespace' ? tokens.at(at + 2) : [])),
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
    this.conditionals ??= new Conditionals(this.source.directives);
    this.isGuarded ??= hasIncludeGuard(this.source);
    const branch = this.conditionals.innermost(offset);
    return (this.isGuarded ? branch?.parent : branch) !== undefined;
  }

  /** Whether an offset lies in an `#if` branch that the port never compiles. */
  isDead(offset: number): boolean {
    return this.dead.length > 0 && spanAt(this.dead, offset) !== undefined;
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
