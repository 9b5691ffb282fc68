import type { Directive } from '../syntax/c-lexer';
import type { FortranSource } from '../syntax/fortran-statements';
import { firstAfter, tokenAt } from '../syntax/spans';
import type { Tokens } from '../syntax/tokens';
import type { Place } from './writer';

/** An OpenMP directive that the source already has. */
export interface HostDirective extends Place {
  /** What follows `omp`. */
  text: string;
  /** The offset of the first statement after it. */
  governs: number;
  /** In Fortran, where the last statement ahead of it ends. */
  follows?: number;
}

/** The text of a `#pragma` after its first word, without comments and line splices. */
export function pragmaText({ tokens }: Directive): string {
  const text = tokens.text({ from: 1, to: tokens.length });
  if (!/[\\/]/.test(text)) return text;
  return tokens.words
    .slice(1)
    .map((word, at) => (tokens.start(at + 1) > tokens.end(at) ? ` ${word}` : word))
    .join('');
}

export function cHostDirectives(lines: readonly Directive[], code: Tokens): HostDirective[] {
  return lines
    .filter(({ name, tokens }) => name === 'pragma' && tokens.at(0) === 'omp')
    .map((pragma) => ({
      start: pragma.start,
      end: pragma.tokens.end(pragma.tokens.length - 1),
      text: pragmaText(pragma),
      governs: code.start(tokenAt(code, pragma.end)),
    }));
}

export function fortranHostDirectives({ statements, directives }: FortranSource): HostDirective[] {
  return directives
    .filter(({ sentinel }) => sentinel === 'omp')
    .map(({ start, end, text }) => {
      let next = firstAfter(statements, start);
      while (statements[next]?.sentinel) next++;
      let last = next - 1;
      while (statements[last]?.sentinel) last--;
      return { start, end, text, governs: statements[next]?.start, follows: statements[last]?.end };
    });
}
