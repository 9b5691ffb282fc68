// Fortran statements as the preprocessor leaves them, where a macro would hide their variables or their loops.
import { remembered } from '../../lists';
import { type CSource, includedName, lexC } from '../syntax/c-lexer';
import { type MacroDefinition, macrosOf } from '../syntax/c-macros';
import type { PreprocessorLine } from '../syntax/conditionals';
import { Expander } from '../syntax/expander';
import { type FortranStatement, readFortran } from '../syntax/fortran-statements';
import { NONE } from '../syntax/tokens';
import { wholeOf } from './expressions';

// It starts with its keyword and then looks back, which is several times faster.
const OPENING_MACRO =
  /define[ \t](?<=#[ \t]*define.)[ \t]*(\w+)[ \t]+(![!$]|(?:real|integer|complex|logical|double[ \t]*(?:precision|complex))\b[^!/\r\n]*)/gi;
/** A longer expansion is left as a call, so that a few lines cannot stand for millions. */
const LONGEST_STATEMENTS = 4000;
const OPENS_OR_CLOSES = /^\s*(?:do|end\s*(?:do|if|select|where|block)|else(?:if)?|select(?:case)?|block)\b|\bthen\s*$/i;

/** Whether a text, such as a macro's body, starts or ends a construct. */
export const isStructural = (text: string): boolean => text.split(';').some((one) => OPENS_OR_CLOSES.test(one));

export function includedBy({ name, start, end }: PreprocessorLine, text: string): string | undefined {
  return name === 'include' ? includedName(lexC(text.slice(start, end)).directives[0]) : undefined;
}

/** The macros that open a line as a type does, or that turn it into a comment or a directive, with their bodies. */
export function openingMacrosIn(texts: Iterable<string>): Map<string, string> {
  const macros = new Map<string, string>();
  for (const text of texts) {
    if (text.includes('define')) for (const [, name, body] of text.matchAll(OPENING_MACRO)) macros.set(name, body);
  }
  return macros;
}

export function putInOpening(statement: FortranStatement, macros: ReadonlyMap<string, string>): void {
  const { text, word, sentinel } = statement;
  const body = sentinel ? undefined : macros.get(text.slice(0, word.length));
  // The offsets of a statement that names the runtime must hold, since it is edited.
  if (body?.startsWith('!')) statement.text = statement.word = '';
  else if (body && /^[\s,:]+[^\s=(]/.test(text.slice(word.length)) && !/acc_/i.test(text)) {
    statement.text = body + text.slice(word.length);
    statement.word = /^\w+/.exec(body)![0].toLowerCase();
  }
}

/** Any other macro stands for a name or a value, which the analysis can take as it is written. */
function hidesCode({ parameters, bodyFrom, directive: { tokens } }: MacroDefinition): boolean {
  const body = { from: bodyFrom, to: tokens.length };
  return !!parameters || isStructural(tokens.text(body)) || tokens.find('=', body) !== NONE;
}

/** C would take Fortran's concatenation for a comment. */
const lexAsC = (text: string): CSource => lexC(text.replaceAll('//', '+'));

export class FortranMacros {
  private readonly expander: Expander;
  private readonly uses: RegExp | undefined;

  private readonly readingsOf = remembered((text) => this.expander.readingsOf(wholeOf(lexAsC(text).code)));

  /** `lines` are the `#define` lines in sight. */
  constructor(lines: readonly string[]) {
    const all = macrosOf(lexAsC(lines.join('\n')).directives);
    const macros = new Map([...all].filter(([name, list]) => /^\w+$/.test(name) && list.some(hidesCode)));
    this.expander = new Expander(macros, () => true);
    this.uses = macros.size > 0 ? new RegExp(String.raw`\b(?:${[...macros.keys()].join('|')})\b`) : undefined;
  }

  /** The statements that one stands for, all in its place. Of a macro with several definitions, each is put in. */
  expand(statement: FortranStatement): readonly FortranStatement[] {
    const { text, start, end, label } = statement;
    if (!this.uses?.test(text) || /\bconcurrent\b/i.test(text)) return [statement];
    const all = this.readingsOf(text);
    const code = all.length > 1 && all.some(isStructural) ? '' : all.join('\n');
    const parts = readFortran(code.length > LONGEST_STATEMENTS ? '' : code, false).statements.filter(
      (one) => !one.sentinel && one.text,
    );
    if (parts.length === 0) return [statement];
    parts[0].label ||= label;
    return parts.map((part) => Object.assign(part, { start, end, isExpanded: true }));
  }
}
