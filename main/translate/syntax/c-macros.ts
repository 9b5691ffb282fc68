import { addTo } from '../../lists';
import { definedMacro, type Directive, type Macro } from './c-lexer';
import { splitAt } from './spans';
import type { Span, Tokens } from './tokens';

export interface MacroDefinition extends Macro {
  directive: Directive;
}

export const LONGEST_EXPANSION = 20_000;

export type Macros = ReadonlyMap<string, readonly MacroDefinition[]>;

/** Every definition of each macro, in any `#if` branch. */
export function macrosOf(directives: readonly Directive[]): Macros {
  const macros = new Map<string, MacroDefinition[]>();
  directives.forEach((directive) => {
    const macro = definedMacro(directive);
    if (!macro) return;
    const definition = { name: macro.name, parameters: macro.parameters, bodyFrom: macro.bodyFrom, directive };
    addTo(macros, macro.name, definition);
  });
  return macros;
}

export function mergedMacros(all: readonly Macros[]): Macros {
  const merged = new Map<string, readonly MacroDefinition[]>();
  for (const macros of all) macros.forEach((list, name) => merged.set(name, merged.get(name)?.concat(list) ?? list));
  return merged;
}

/** Where a use of the macro that starts at `at` ends; `at` itself if a function-like macro has no arguments there. */
export function macroUseEnd(tokens: Tokens, at: number, { parameters }: Macro): number {
  if (!parameters) return at + 1;
  return tokens.at(at + 1) === '(' ? tokens.skip(at + 1) : at;
}

function substitute(tokens: Tokens, at: number, { parameters = [], directive, bodyFrom }: MacroDefinition): string {
  const given = parameters.length > 0 ? splitAt(',', tokens, tokens.inside(at + 1)) : [];
  const body = directive.tokens;
  let text = '';
  for (let index = bodyFrom; index < body.length; index++) {
    const word = body.at(index);
    if (word === '#' || word === '##') continue;
    const position = parameters.indexOf(word);
    const argument = given[position];
    const to = word === '__VA_ARGS__' ? given.at(-1)?.to : argument?.to;
    const value = position < 0 ? word : argument ? tokens.text({ from: argument.from, to: to! }) : '';
    const touches = index === bodyFrom || body.at(index - 1) === '##' || body.end(index - 1) === body.start(index);
    text += body.at(index - 1) === '#' ? JSON.stringify(value.replace(/\s+/g, ' ')) : `${touches ? '' : ' '}${value}`;
  }
  return text;
}

/** The span's text with one round of the macros that `find` knows put in; undefined if it uses none. */
export function expandOnce(
  tokens: Tokens,
  { from, to }: Span,
  find: (name: string) => MacroDefinition | undefined,
): string | undefined {
  let text: string | undefined;
  let copied = from;
  for (let at = from; at < to; at++) {
    const macro = find(tokens.at(at));
    const end = macro ? macroUseEnd(tokens, at, macro) : at;
    if (!macro || end === at) continue;
    text = `${text ?? ''}${tokens.text({ from: copied, to: at })} ${substitute(tokens, at, macro)} `;
    copied = end;
    at = end - 1;
  }
  return text && text + tokens.text({ from: copied, to });
}
