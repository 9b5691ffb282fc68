import type { CUnit } from '../loops/c-program';
import { lexC } from '../syntax/c-lexer';
import { expandOnce, LONGEST_EXPANSION, type Macros, type MacroDefinition, macroUseEnd } from '../syntax/c-macros';
import type { Span, Tokens } from '../syntax/tokens';

/** `_Pragma("acc ...")`, or a macro call that comes to it. */
export interface PragmaUse extends Span {
  /** What follows `acc`. */
  text: string;
  /** `_Pragma`, or a macro that takes the directive as its argument. Undefined if a macro's own body has the text. */
  operator: string | undefined;
  definition: MacroDefinition | undefined;
  hasAlternatives: boolean;
}

const EXPANSION_ROUNDS = 8;
const OTHER_PRAGMAS = /^\s*(?:_Pragma\s*\(\s*"(?!\s*acc\b)(?:[^"\\]|\\.)*"\s*\)\s*)*$/;

/** Finds the directives that are written as operators. */
export class PragmaFinder {
  /** The definitions that lead to `_Pragma`, and those of the macros that they use. */
  private readonly leading = new Map<string, MacroDefinition[]>();
  private readonly all: Macros;

  constructor(unit: CUnit) {
    this.all = unit.expander.macros;
    for (let known = -1; known < this.leading.size;) {
      known = this.leading.size;
      for (const [name, list] of this.all) {
        const leading = list.filter(({ directive }) =>
          directive.tokens.words.some((word) => word === '_Pragma' || (word !== name && this.leading.has(word))),
        );
        if (leading.length > 0) this.leading.set(name, leading);
      }
    }
  }

  /** A macro that holds more than one directive, or code too, is left out: it is translated where it is defined. */
  directivesIn(tokens: Tokens, { from, to }: Span): PragmaUse[] {
    const uses: PragmaUse[] = [];
    for (let at = from; at < to; at++) {
      const word = tokens.at(at);
      const definitions = word === '_Pragma' ? [undefined] : this.leading.get(word);
      if (!definitions) continue;
      const end = definitions[0] ? macroUseEnd(tokens, at, definitions[0]) : tokens.skip(at + 1);
      const readings = definitions.map((definition) => ({
        definition,
        text: this.expand(tokens, { from: at, to: end }, definition),
      }));
      const openAcc = readings.filter(({ text }) => /_Pragma\s*\(\s*"\s*acc\b/.test(text));
      if (openAcc.length === 0) continue;
      const sole = /^\s*_Pragma\s*\(\s*"\s*acc\b((?:[^"\\]|\\.)*)"\s*\)[\s;]*$/
        .exec(openAcc[0].text)?.[1]
        .replace(/\\(.)/g, '$1');
      const isArgument = word === '_Pragma' || (tokens.at(at + 1) === '(' && tokens.at(at + 2) === 'acc');
      if (sole !== undefined && openAcc.every(({ text }) => text === openAcc[0].text))
        uses.push({
          from: at,
          to: end,
          text: sole,
          operator: isArgument ? word : undefined,
          definition: openAcc[0].definition,
          hasAlternatives: (this.all.get(word)?.length ?? 0) > 1,
        });
      at = end - 1;
    }
    return uses;
  }

  /** The macro calls that stand for nothing or for other pragmas, such as the OpenMP twin of a directive. */
  asidesIn(tokens: Tokens): Span[] {
    const asides: Span[] = [];
    for (let at = 0; at < tokens.length; at++) {
      const word = tokens.at(at);
      const definitions = word === '_Pragma' ? [undefined] : this.leading.has(word) && this.all.get(word)!;
      if (!definitions) continue;
      const span = { from: at, to: definitions[0] ? macroUseEnd(tokens, at, definitions[0]) : tokens.skip(at + 1) };
      const isAside = (definition: MacroDefinition | undefined): boolean =>
        OTHER_PRAGMAS.test(this.expand(tokens, span, definition));
      if (span.to > at && definitions.every(isAside)) asides.push(span);
      at = Math.max(at, span.to - 1);
    }
    return asides;
  }

  private expand(tokens: Tokens, span: Span, chosen: MacroDefinition | undefined): string {
    const find = (name: string): MacroDefinition | undefined => {
      if (name === chosen?.name) return chosen;
      const definition = this.leading.get(name)?.[0] ?? this.all.get(name)?.[0];
      return this.leading.has(name) ||
        definition?.directive.tokens.has('#') ||
        definition?.directive.tokens.words.some((word) => this.all.get(word)?.[0].directive.tokens.has('#'))
        ? definition
        : undefined;
    };
    let text = tokens.text(span);
    for (let round = 0; round < EXPANSION_ROUNDS && text.length < LONGEST_EXPANSION; round++) {
      const { code } = lexC(text);
      const next = expandOnce(code, { from: 0, to: code.length }, find);
      if (next === undefined) break;
      text = next;
    }
    return text;
  }
}
