// Lines that must run before a jump leaves the scope of some data.
import { joined, NOTHING } from '../loops/lists';
import type { Step } from '../loops/model';
import type { Line } from '../openmp/directive';
import { plainStyle, type Style } from '../openmp/layout';
import { indentAt } from '../syntax/lines';
import { textOf } from '../syntax/spans';
import type { RuleName } from './rules';
import type { FilePort } from './site';

/** Gives a jump that stands alone after an `if` or a label a block. Returns the lines that open it. */
function makeRoom(jump: Step, style: Style, { writer, isFortran }: FilePort, rule: RuleName): readonly Line[] {
  const { kind, children, expression } = jump.parent!;
  if (isFortran && jump.inline) {
    const { tokens, to } = expression!;
    writer.replace(jump, [tokens.text({ from: to + 1, to: tokens.length }), 'end if'], style, rule);
    return [`if (${textOf(expression!)}) then`];
  }
  if (isFortran || (kind === 'block' && !children[children.indexOf(jump) - 1]?.names)) return NOTHING;
  writer.after(jump.end, ['}'], style, rule);
  return ['{'];
}

/** Lines for one jump run in the order in which they are written. */
export function writeAheadOf(jump: Step, lines: readonly Line[], style: Style, file: FilePort, rule: RuleName): void {
  const { writer, jumpsWithLines } = file;
  const unguarded = plainStyle(indentAt(file.text, jump.start));
  const opening = jumpsWithLines.has(jump) ? NOTHING : makeRoom(jump, unguarded, file, rule);
  jumpsWithLines.add(jump);
  const isGuarded = style.guards.length > 0;
  if (isGuarded) writer.before(jump.start, opening, unguarded, rule);
  writer.before(jump.start, isGuarded ? lines : joined(opening, lines), style, rule);
}

/** Whether a Fortran jump comes from a macro, or has a label that would lead past the lines ahead of it. */
export function hasNoRoom(jump: Step): boolean {
  const statement = jump.inline ? jump.parent! : jump;
  return !!statement.names || statement.inline || statement.kind === 'block';
}

/** Whether a C `return` may need device data, which is gone by then. */
export function mayNeedData({ accesses, inline }: Step, names: readonly string[]): boolean {
  return inline || accesses.some(({ mode, name }) => mode === 'call' || names.includes(name));
}
