import { type Procedure, statementsOf, type Step, stepAt } from '../loops/model';
import type { Clause } from '../openmp/directive';
import type { HostDirective } from '../openmp/host-directives';
import { encloses, type Place } from '../openmp/writer';
import { lexC } from '../syntax/c-lexer';
import { lexFortran } from '../syntax/fortran-lexer';
import { firstAfter, splitAt, textOf } from '../syntax/spans';
import { NONE } from '../syntax/tokens';
import type { HostFile } from './host-file';

/** An OpenMP directive with the code that it governs. */
export interface Construct extends HostDirective {
  /** Such as `parallel for simd`, with `for` for Fortran's `do` too. */
  name: string;
  clauses: Clause[];
  step: Step | undefined;
  closer?: Place;
  /** Where it ends, with any `end` directive. */
  to: number;
}

/** A loop that the host's threads share out. */
export interface Candidate {
  /** The file, the procedure and the loop's place in it, which outlast edits elsewhere in the file. */
  id: string;
  file: HostFile;
  procedure: Procedure;
  loop: Step;
  construct: Construct;
  /** The `parallel` construct round a `for`, if the two are apart. */
  region: Construct | undefined;
  /** Why the constructs round it keep it on the host. */
  problem: string | undefined;
}

const NAME = /^\s*((?:end\s*)?(?:(?:parallel|for|do|simd|declare)\s*(?=\b|do|simd))*)(\w*)/i;
const STANDS_ALONE = /^(?:end|declare|threadprivate|barrier|flush|taskwait|taskyield|section$)/;

function readConstruct(found: HostDirective, isFortran: boolean): Construct {
  const [, words, next] = NAME.exec(found.text)!;
  const isNamed = !/^(?:end)?$/i.test(words.trim()) && !/^(?:sections|workshare)$/i.test(next);
  const head = isNamed ? words : words + next;
  const name = head
    .toLowerCase()
    .replace(/^end|parallel|simd/g, ' $& ')
    .replace(/\bdo\b/, 'for')
    .trim()
    .replace(/\s+/g, ' ');
  const rest = found.text.trimStart().slice(head.length);
  const tokens = isFortran ? lexFortran(rest) : lexC(rest).code;
  const clauses: Clause[] = [];
  for (let at = 0; at < tokens.length; at = tokens.skip(at)) {
    if (!tokens.isName(at)) continue;
    const list = tokens.at(at + 1) === '(' ? tokens.inside(at + 1) : { from: at, to: at };
    const colon = tokens.at(at) === 'if' && tokens.at(list.from + 1) !== ':' ? NONE : tokens.find(':', list);
    const modifier = colon === NONE ? undefined : tokens.slice(list.from, colon).join('');
    clauses.push({
      name: tokens.at(at),
      modifier,
      items: splitAt(',', tokens, { ...list, from: Math.max(list.from, colon + 1) }).map(textOf),
    });
  }
  return { ...found, name, clauses, step: undefined, to: found.end };
}

/** The constructs of one procedure, in order. */
export function constructsOf(file: HostFile, { body }: Procedure): Construct[] {
  const constructs: Construct[] = [];
  const { directives } = file;
  for (const found of directives.slice(firstAfter(directives, body.start - 1), firstAfter(directives, body.end - 1))) {
    const construct = readConstruct(found, file.isFortran);
    const opener =
      construct.name.startsWith('end ') &&
      constructs.findLast(({ name, closer }) => !closer && `end ${name}` === construct.name);
    if (opener) [opener.closer, opener.to] = [found, found.end];
    else constructs.push(construct);
    if (STANDS_ALONE.test(construct.name)) continue;
    construct.step = stepAt(body, found.governs);
    construct.to = construct.step?.end ?? found.end;
  }
  return constructs;
}

function statementsIn(region: Construct, isFortran: boolean): readonly Step[] {
  const { step } = region;
  return isFortran
    ? (step?.parent?.children.filter((one) => encloses(region, one.start)) ?? [])
    : statementsOf(step ? [step] : []);
}

export function candidatesOf(file: HostFile, procedure: Procedure, constructs: readonly Construct[]): Candidate[] {
  const loops = constructs.filter(({ name, step }) => /^(?:parallel )?for\b/.test(name) && step?.kind === 'loop');
  return loops.map((construct, position) => {
    const around = constructs.filter((one) => encloses(one, construct.start));
    const region = construct.name.startsWith('for') ? around.findLast(({ name }) => name === 'parallel') : undefined;
    const isShared = (step: Step): boolean => loops.some((one) => one.step === step && one.name.startsWith('for'));
    let problem: string | undefined;
    if (around.some((one) => one !== region && one.step !== construct.step))
      problem = 'it lies inside another OpenMP construct';
    else if (constructs.some((one) => one !== construct && one !== region && one.step === construct.step))
      problem = 'it has more than one directive';
    else if (!region && construct.name.startsWith('for')) problem = 'its `parallel` region is in another procedure';
    else if (region && !statementsIn(region, file.isFortran).every(isShared))
      problem = 'its `parallel` region holds other code too';
    return {
      id: `${file.path}:${procedure.name}:${position + 1}`,
      file,
      procedure,
      loop: construct.step!,
      construct,
      region,
      problem,
    };
  });
}

export function clausesOf({ construct, region }: Candidate, name: RegExp): Clause[] {
  return [...(region?.clauses ?? []), ...construct.clauses].filter((one) => name.test(one.name));
}
