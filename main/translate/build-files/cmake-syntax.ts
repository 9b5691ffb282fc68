import { textStart } from '../syntax/lines';
import type { Range, Word } from './words';

export interface CMakeCommand extends Range {
  /** In lower case, since CMake ignores the case of commands. */
  name: string;
  /** Quotes included. Inner brackets, as in `if((a))`, are left out. */
  arguments: Word[];
}

const BRACKET_OPENING = /#?\[(=*)\[/y;
const TOKEN = /#[^\n]*|"(?:[^"\\]|\\[^])*"?|[()]|(?:[^\s()#"\\]|\\[^]?|"[^"\n]*")+/y;

function tokenEnd(text: string, at: number): number {
  BRACKET_OPENING.lastIndex = TOKEN.lastIndex = at;
  const bracket = BRACKET_OPENING.exec(text);
  if (!bracket) return TOKEN.test(text) ? TOKEN.lastIndex : at + 1;
  const closing = `]${bracket[1]}]`;
  const found = text.indexOf(closing, at);
  return found < 0 ? text.length : found + closing.length;
}

export function parseCMake(text: string): CMakeCommand[] {
  const commands: CMakeCommand[] = [];
  let open: CMakeCommand | undefined;
  let depth = 0;
  for (let start = textStart(text), end; start < text.length; start = end) {
    end = tokenEnd(text, start);
    const token = text.slice(start, end);
    if (token[0] === '#' || token.trim() === '') continue;
    if (token === '(') {
      depth++;
    } else if (token === ')') {
      depth = Math.max(0, depth - 1);
      if (depth > 0 || !open) continue;
      open.end = end;
      commands.push(open);
      open = undefined;
    } else if (depth > 0) {
      open?.arguments.push({ text: token, start, end });
    } else {
      open = { name: token.toLowerCase(), start, end, arguments: [] };
    }
  }
  return commands;
}

/** A text as one argument, whatever it holds. */
export function cmakeArgument(text: string): string {
  return /^[\w./+-]+$/.test(text) ? text : `"${text.replace(/[\\"$;]/g, '\\$&')}"`;
}
