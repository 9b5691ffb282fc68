// What a name runs where it is called: a macro, a function, a lambda, an object's operator or the library.
import type { Declaration, Declarator } from '../../syntax/declarations';
import { spanAt } from '../../syntax/outline';
import { NONE, type Span, type Tokens } from '../../syntax/tokens';
import { afterTemplateArguments, isMemberName, operandStart } from '../operands';
import type { ProjectIndex, UserFunction } from '../project-index';
import type { Region, SourceFile } from '../source-file';
import { isGeneratorVariable, makesGenerator, NAMES_GENERATOR, RANDOM, RANDOM_TYPES, SOURCES } from './library';
import { LONGEST_STUDIED, runsOnHost } from './suspects';

/** A function, lambda or macro, its parameters included. */
export interface Body extends Span {
  region: Region;
  /** The `(` of the parameters; NONE for a macro. */
  parameters: number;
}

export interface Callee {
  bodies: readonly Body[];
  /** What it changes without a body to show it. */
  state?: string;
  isMacro?: boolean;
  /** The name is that of a lambda, or of an object whose operator is called. */
  isVariable?: boolean;
}

export interface Variable {
  tokens: Tokens;
  declaration: Declaration;
  declarator: Declarator;
}

function isCallOperator({ region: { tokens }, outline }: UserFunction): boolean {
  return tokens.at(outline.nameIndex + 1) === '(';
}

export class Callees {
  private readonly known = new Map<SourceFile, Map<string, Callee | undefined>>();
  private readonly held = new Map<Declarator, Callee | undefined>();

  constructor(private readonly index: ProjectIndex) {}

  at(region: Region, at: number): Callee | undefined {
    const { tokens, file } = region;
    const name = tokens.at(at);
    const isCalled = tokens.at(afterTemplateArguments(tokens, at)) === '(';
    const isMember = isMemberName(tokens, at);
    if (region.macro?.parameters?.includes(name) || region.macro?.name === name) return undefined;
    if (!isCalled && (isMember || !this.index.names.has(name))) return undefined;
    let known = this.known.get(file);
    if (!known) this.known.set(file, (known = new Map()));
    const scope = isMember ? this.classOfObject(region, at) : tokens.at(at - 1) === '::' ? tokens.at(at - 2) : '';
    const key = `${scope}${isMember ? '.' : ' '}${name}`;
    if (!known.has(key)) known.set(key, this.named(name, file, isMember, scope));
    const found = known.get(key);
    if (found?.isMacro) return isCalled || !found.bodies[0].region.macro!.parameters ? found : undefined;
    return isCalled ? (found ?? this.heldBy(region, at)) : undefined;
  }

  /** Whether a function that is called at `at` has a return type whose text matches. */
  returns(region: Region, at: number, type: RegExp): boolean {
    return !!this.at(region, at)?.bodies.some(({ region: home, from, parameters }) => {
      const outline = parameters === NONE ? undefined : home.functionAt(from);
      return outline?.from === from && type.test(home.tokens.text({ from, to: operandStart(home, outline.nameIndex) }));
    });
  }

  variableAt(region: Region, at: number): Variable | undefined {
    const local = isMemberName(region.tokens, at) ? undefined : region.localsAt(at).resolve(at);
    if (local) return { tokens: region.tokens, declaration: local.declaration, declarator: local.declarator };
    const declared = this.index.visibleNames(region.tokens.at(at), region.file).find(({ kind }) => kind === 'variable');
    const declaration = declared && spanAt(declared.region.outline.variables, declared.index);
    const declarator = declaration?.declarators.find(({ name }) => name === declared!.index);
    return declarator && { tokens: declared!.region.tokens, declaration: declaration!, declarator };
  }

  /** The class that the object of a member call is declared with, `std` for the library's; '' if that is not evident. */
  private classOfObject(region: Region, member: number): string {
    const variable = region.tokens.isName(member - 2) && this.variableAt(region, member - 2);
    if (!variable) return '';
    const { from, to } = variable.declaration.specifiers;
    const words = variable.tokens.slice(from, to);
    const type = words.slice(0, words.includes('<') ? words.indexOf('<') : undefined);
    return type.includes('std') && region.tokens.at(member - 1) === '.'
      ? 'std'
      : (type.findLast((word) => word !== 'const') ?? '');
  }

  private named(name: string, file: SourceFile, isMember: boolean, scope: string): Callee | undefined {
    const macros = this.index.distinctNames(name, file).filter(({ kind }) => kind === 'macro');
    if (macros.length > 0 && !isMember) {
      const bodies = macros.map(({ region }) => ({ region, from: region.from, to: region.to, parameters: NONE }));
      return { bodies, isMacro: true };
    }
    const visible = scope === 'std' ? [] : this.index.visibleFunctions(name, file);
    const inScope = visible.filter(({ outline }) => (outline.scope.at(-1) ?? '') === scope);
    const declared = (inScope.length > 0 ? inScope : visible).filter(
      ({ outline }) => !isMember || outline.scope.length > 0,
    );
    const state = isMember ? undefined : SOURCES.get(name);
    if (declared.length === 0) return state ? { bodies: [], state } : undefined;
    if (declared.some(({ region, outline }) => isGeneratorVariable(region, outline)))
      return { bodies: [], state: RANDOM };
    const bodies = this.bodiesOf(declared);
    const isStudied = bodies.some(({ from, to }) => to - from <= LONGEST_STUDIED);
    return { bodies, state: state ?? (!isStudied && NAMES_GENERATOR.test(name) ? RANDOM : undefined) };
  }

  private bodiesOf(declared: UserFunction[]): Body[] {
    const hasBody = ({ outline }: UserFunction): boolean => outline.body !== NONE;
    let defined = declared.filter(hasBody);
    if (defined.length === 0 && declared.length > 0) {
      const { name } = declared[0].outline;
      defined = this.index.functions
        .get(name)!
        .filter(
          (one) => hasBody(one) && declared.some(({ outline }) => outline.scope.at(-1) === one.outline.scope.at(-1)),
        );
    }
    return defined
      .filter(({ region, outline }) => runsOnHost(this.index, region, outline))
      .map(({ region, outline: { from, to, parameters } }) => ({ region, from, to, parameters }));
  }

  /** What a variable runs when it is called. */
  private heldBy(region: Region, at: number): Callee | undefined {
    const variable = this.variableAt(region, at);
    if (!variable || (variable.tokens === region.tokens && variable.declarator.name === at)) return undefined;
    if (!this.held.has(variable.declarator)) this.held.set(variable.declarator, this.readHolder(region, variable));
    return this.held.get(variable.declarator);
  }

  private readHolder(region: Region, { tokens, declaration, declarator }: Variable): Callee | undefined {
    const { from, to } = declarator.initializer;
    const type = tokens.slice(declaration.specifiers.from, declaration.specifiers.to);
    if (type.some((word) => RANDOM_TYPES.has(word)) || makesGenerator(tokens, from))
      return { bodies: [], state: RANDOM };
    const lambda = tokens === region.tokens && region.localsAt(from).lambdas.find((one) => one.from === from + 1);
    if (lambda) return { bodies: [{ region, from: lambda.from, to, parameters: lambda.parameters }], isVariable: true };
    const operators = this.index.functions
      .get('operator')
      ?.filter((one) => type.includes(one.outline.scope.at(-1)!) && isCallOperator(one))
      .filter((one) => this.index.sharesUnit(one.region.file, region.file));
    return operators?.length ? { bodies: this.bodiesOf(operators), isVariable: true } : undefined;
  }
}
