import { parseDeclaration } from '../../syntax/declarations';
import { spanAt } from '../../syntax/outline';
import { parseStatements, type Statement } from '../../syntax/statements';
import type { Region } from '../source-file';
import type { Callees } from './callees';

const CONTROLS = ['for', 'while', 'if'];

/** The index after a macro that stands for the head of a loop or branch, as in `EACH(i) f(i);`; or `at` itself. */
function afterHeadMacro(callees: Callees, region: Region, at: number): number {
  const { tokens } = region;
  const callee = tokens.isName(at) ? callees.at(region, at) : undefined;
  const end = tokens.at(at + 1) === '(' ? tokens.skip(at + 1) : at + 1;
  const isHead = callee?.isMacro
    ? callee.bodies.some((body) => CONTROLS.some((word) => body.region.tokens.has(word)))
    : tokens.isName(at) && tokens.at(at) === tokens.at(at).toUpperCase() && end > at + 1 && tokens.isName(end);
  return isHead ? end : at;
}

/** The innermost statement at a token, and whether a declaration ahead of it needs a block of its own. */
export function statementAt(callees: Callees, region: Region, at: number): { statement?: Statement; isSole: boolean } {
  const { tokens } = region;
  const { lambdas, statements } = region.localsAt(at);
  const lambda = lambdas.findLast(({ body, to }) => body < at && at < to);
  let siblings: readonly Statement[] = lambda ? parseStatements(tokens, tokens.inside(lambda.body)) : statements;
  let [statement, isBody] = [spanAt(siblings, at), false];
  while (statement && spanAt(statement.children, at)) {
    [siblings, isBody] = [statement.children, statement.kind !== 'block'];
    statement = spanAt(siblings, at);
  }
  if (!statement) return { isSole: false };
  let { from } = statement;
  for (let next; (next = afterHeadMacro(callees, region, from)) > from && next <= at;) from = next;
  if (from > statement.from) return { statement: { ...statement, from }, isSole: true };
  // A jump to a label may not pass a declaration. Ahead of a keyword, a head macro is read as a statement of its own.
  const hasLabel = siblings.some(({ to }) => tokens.at(to - 1) === ':');
  const mayBeBody = hasLabel || (from > region.from && !/^[;{}]$/.test(tokens.at(from - 1)));
  return { statement, isSole: isBody || (mayBeBody && !parseDeclaration(tokens, statement)) };
}
