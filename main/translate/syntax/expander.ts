import { lexC } from './c-lexer';
import { expandOnce, LONGEST_EXPANSION, type MacroDefinition, type Macros, macroUseEnd } from './c-macros';
import { type Expression, wordSet } from './spans';

const EXPANSION_ROUNDS = 6;
const MOST_READINGS = 4;
const DOES_NOTHING = wordSet('do while void');

function isMoreThanConstant({ name, parameters, bodyFrom, directive: { tokens } }: MacroDefinition): boolean {
  const isOtherName = (word: string, at: number): boolean =>
    at >= bodyFrom && tokens.isName(at) && word !== name && word !== word.toUpperCase();
  return !!parameters || tokens.words.some(isOtherName);
}

/** Whether a macro's definitions all do something, and one may hide a variable, a store or a call. */
function needsEachReading(list: readonly MacroDefinition[]): boolean {
  const namesOf = ({ bodyFrom, directive: { tokens } }: MacroDefinition): string[] =>
    tokens.words.filter((word, at) => at >= bodyFrom && tokens.isName(at) && !DOES_NOTHING.has(word));
  const hides = (one: MacroDefinition): boolean =>
    namesOf(one).some((name) => !one.parameters!.includes(name)) ||
    one.directive.tokens.words.some((word) => /^(?:\[|\+\+|--|[-+*/|&]?=)$/.test(word));
  return (
    list.length <= MOST_READINGS && list.every((one) => one.parameters && namesOf(one).length > 0) && list.some(hides)
  );
}

function lexed(text: string): Expression {
  const tokens = lexC(text).code;
  return { tokens, from: 0, to: tokens.length };
}

function usesAny({ tokens, from, to }: Expression, macros: ReadonlyMap<string, unknown>): boolean {
  for (let at = macros.size > 0 ? from : to; at < to; at++)
    if (tokens.isName(at) && macros.has(tokens.at(at))) return true;
  return false;
}

/** Puts in the macros that stand for more than a constant. */
export class Expander {
  /** The macros that stand for the heads of one or more `for` loops. */
  readonly loopMacros = new Set<string>();
  private readonly usable = new Map<string, MacroDefinition>();
  private readonly ambiguous = new Map<string, readonly MacroDefinition[]>();
  /** By the text that was expanded. */
  private readonly expansions = new Map<string, Expression>();

  constructor(
    readonly macros: Macros,
    isUsable = isMoreThanConstant,
  ) {
    macros.forEach((list, name) => {
      if (list.length === 1 && isUsable(list[0])) this.usable.set(name, list[0]);
      else if (list.length > 1 && needsEachReading(list)) this.ambiguous.set(name, list);
    });
    this.usable.forEach((macro, name) => this.isLoopHeads(macro, 0) && this.loopMacros.add(name));
  }

  knows(name: string): boolean {
    return this.usable.has(name);
  }

  /** Puts in the macros that have one definition. The expression itself, if it uses none. */
  expand(expression: Expression): Expression {
    if (!usesAny(expression, this.usable)) return expression;
    const written = expression.tokens.text(expression);
    const expanded = this.expansions.get(written) ?? this.expandFully(expression);
    if (expanded !== expression) this.expansions.set(written, expanded);
    return expanded;
  }

  /** As `expand`, but a statement that uses a macro with several definitions is repeated for each. */
  expandStatement(statement: Expression): Expression {
    const expanded = this.expand(statement);
    const isRepeated = usesAny(expanded, this.ambiguous) && expanded.tokens.at(expanded.to - 1) === ';';
    return isRepeated ? lexed(this.readingsOf(expanded).join(' ')) : expanded;
  }

  /** The texts that an expression may stand for; none if it uses no macro. */
  readingsOf(expression: Expression): string[] {
    const readings = Array.from({ length: this.ambiguous.size > 0 ? MOST_READINGS : 1 }, (_, at) =>
      this.expandFully(expression, at),
    );
    return [...new Set(readings.flatMap((one) => (one === expression ? [] : one.tokens.text(one))))];
  }

  private isLoopHeads({ bodyFrom, directive: { tokens } }: MacroDefinition, depth: number): boolean {
    let at = bodyFrom;
    for (let count = 0; at < tokens.length; count++) {
      const inner = depth + count < EXPANSION_ROUNDS ? this.usable.get(tokens.at(at)) : undefined;
      if (tokens.at(at) === 'for') at = tokens.skip(at + 1);
      else if (inner && this.isLoopHeads(inner, depth + 1)) at = Math.max(at + 1, macroUseEnd(tokens, at, inner));
      else return false;
    }
    return at > bodyFrom;
  }

  /** `reading` chooses among a macro's definitions. Without it, such macros stay. */
  private expandFully(expression: Expression, reading = -1): Expression {
    const find = (name: string): MacroDefinition | undefined => {
      const list = reading >= 0 ? this.ambiguous.get(name) : undefined;
      return list ? list[Math.min(reading, list.length - 1)] : this.usable.get(name);
    };
    let current = expression;
    for (let round = 0; round < EXPANSION_ROUNDS; round++) {
      const text = expandOnce(current.tokens, current, find);
      if (text === undefined || text.length > LONGEST_EXPANSION) break;
      current = lexed(text);
    }
    return current;
  }
}
