import { NOTHING } from '../loops/lists';
import { indentAt } from '../syntax/lines';
import { directiveText, type Line } from './directive';

export type Form = 'c' | 'free' | 'fixed';

export interface Style {
  indent: string;
  upperCase: boolean;
  /** The first character of a fixed-form sentinel. */
  mark: string;
  /** A C directive as an operator: `_Pragma`, or a macro that passes its argument on to it. */
  operator: string | undefined;
  /** Inside a macro, where everything shares one line. */
  inMacro: boolean;
  /** The `#if` lines, one list for each level, that new lines must stand under. */
  guards: readonly (readonly string[])[];
}

export function plainStyle(indent = ''): Style {
  return { indent, upperCase: false, mark: '!', operator: undefined, inMacro: false, guards: NOTHING };
}

/** The style of the directive or statement that starts at an offset. */
export function styleIn(text: string, offset: number): Style {
  const style = plainStyle(indentAt(text, offset));
  if (text[offset + 1] !== '$' || !'!cC*'.includes(text[offset])) return style;
  style.mark = text[offset];
  style.upperCase = text[offset + 2] === 'A' || text[offset + 2] === 'O';
  return style;
}

export function restyled(style: Style, indent: string, guards: Style['guards']): Style {
  const { upperCase, mark, operator, inMacro } = style;
  return { indent, upperCase, mark, operator, inMacro, guards };
}

/** The widest line that a compiler accepts without a flag. */
export const COLUMN_LIMITS: Record<Form, number> = { c: Infinity, free: 132, fixed: 72 };
const PREFERRED_WIDTH = 120;
const DEEPEST_INDENT = 40;

/** Where to end a line: between clauses if that fills enough of it, then between items, then anywhere. */
function breakPoint(text: string, room: number, maySplitWords: boolean): number {
  let [depth, outer, inner, tight] = [0, 0, 0, 0];
  for (let at = 0; at < room; at++) {
    const character = text[at];
    if (character === '(') depth++;
    else if (character === ')') depth--;
    if (character === ' ' && depth <= 0) outer = at + 1;
    else if (character === ' ' && text[at - 1] !== ':') inner = at + 1;
    else if (character === ',' || character === '(') tight = at + 1;
  }
  const best = [outer, inner, tight].find((point) => point > room / 3) ?? Math.max(outer, inner, tight);
  return best || (maySplitWords ? room : text.length);
}

function wrap(text: string, first: string, next: string, continuation: string, form: Form): string[] {
  const width = Math.min(PREFERRED_WIDTH, COLUMN_LIMITS[form]);
  if (first.length + text.length <= width) return [first + text];
  const lines: string[] = [];
  let [rest, prefix] = [text, first];
  while (prefix.length + rest.length > width) {
    const point = breakPoint(rest, width - prefix.length - continuation.length, form !== 'c');
    if (point >= rest.length) break;
    const atSpace = rest[point - 1] === ' ';
    lines.push(prefix + (continuation ? rest.slice(0, point) : rest.slice(0, point).trimEnd()) + continuation);
    // A word that is split goes on directly after the continuation mark.
    [rest, prefix] = [rest.slice(point), atSpace ? `${next} ` : next];
  }
  return [...lines, prefix + rest];
}

function cLines(line: Line, { indent, operator, inMacro }: Style): string[] {
  if (typeof line === 'string') return [indent + line];
  const text = `omp ${directiveText(line, false)}`;
  if (operator && operator !== '_Pragma') return [`${indent}${operator}(${text})`];
  if (operator || inMacro) return [`${indent}_Pragma("${text.replace(/["\\]/g, '\\$&')}")`];
  return wrap(text, `${indent}#pragma `, `${indent}   `, '\\', 'c');
}

/** The text lines for one directive or statement, continued to fit the form's limit. */
export function layOut(line: Line, form: Form, style: Style): string[] {
  if (form === 'c') return cLines(line, style);
  const indent = form === 'fixed' ? '' : style.indent.slice(0, DEEPEST_INDENT);
  if (typeof line === 'string') {
    if (line.startsWith('!')) return [indent + line];
    return form === 'fixed' ? wrap(line, '      ', '     &', '', form) : wrap(line, indent, `${indent}  &`, '&', form);
  }
  const sentinel = `${indent}${style.mark}${style.upperCase ? '$OMP' : '$omp'}`;
  return wrap(directiveText(line, style.upperCase), `${sentinel} `, `${sentinel}&`, form === 'fixed' ? '' : '&', form);
}
