import type { Comparison } from '../build/settings-schema';
import { matcher, splitLines } from './lines';
import { FAILURE, SUCCESS, TROUBLE } from './vocabulary';

/** What a program that exited with 0 says against itself, as the end of a sentence; undefined if nothing. */
export function ownComplaint(
  outputs: Buffer[],
  { pass, fail, ignore, keep }: Comparison,
  strict = false,
): string | undefined {
  const lines = outputs.flatMap(splitLines);
  const text = lines.join('\n');
  const failure = fail && new RegExp(fail, 'm').exec(text);
  if (failure) return `printed "${failure[0].slice(0, 200)}", which matches the fail pattern`;
  if (pass && !new RegExp(pass, 'm').test(text)) return `printed nothing that matches the pass pattern /${pass}/`;
  if (fail) return undefined;
  const exempt = matcher([...(ignore ?? []), ...(keep ?? [])]);
  const first = (sign: RegExp): string | undefined =>
    lines.find((line) => sign.test(line.slice(0, 1000)) && !exempt(line));
  const line = first(FAILURE) ?? (strict && !pass && !SUCCESS.test(text) ? first(TROUBLE) : undefined);
  return line && `printed "${line.trim().slice(0, 200)}"`;
}
