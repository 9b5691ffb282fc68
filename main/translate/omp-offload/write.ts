import { groupBy } from '../loops/lists';
import { type Procedure, type Step } from '../loops/model';
import type { LoopPlan } from '../loops/planner';
import {
  type Clause,
  clause,
  directive,
  type Line,
  loopDirective,
  mapClauses,
  SAFE_LENGTH,
  spellerFor,
  onTarget,
} from '../openmp/directive';
import { styleIn } from '../openmp/layout';
import { textOf } from '../syntax/spans';
import { type Candidate, clausesOf } from './candidates';
import type { HostFile } from './host-file';
import type { LoopData } from './loop-data';
import type { Program } from './program';
import { type HeldArray, type HostUse, isRepeatable, type TimeLoop } from './time-loops';

export interface Offload {
  candidate: Candidate;
  plan: LoopPlan;
  data: LoopData;
  callees: Procedure[];
}

export function writeLoop({ candidate, plan, data }: Offload, program: Program): void {
  const { file, construct, region, loop } = candidate;
  const { writer, isFortran } = file;
  const spell = spellerFor(file, construct.start, loop.end);
  const condition = clause(
    'if',
    clausesOf(candidate, /^if$/)
      .flatMap(({ items }) => items)
      .slice(0, 1),
  );
  const { above, below } = onTarget(
    loopDirective(plan, isFortran, spell),
    [...mapClauses(data.maps), condition],
    isFortran,
  );
  const style = styleIn(file.text, construct.start);
  const isBraced = data.declarations.length > 0;
  if (isBraced)
    writer.before(construct.start, ['{', ...data.declarations], styleIn(file.text, loop.start), 'vector-data');
  writer.replace(construct, above, style, 'offload');
  if (construct.closer) writer.replace(construct.closer, below, style, 'offload');
  else writer.after(loop.end, below, style, 'offload');
  if (isBraced) writer.after(loop.end, ['}'], styleIn(file.text, loop.start), 'vector-data');
  for (const place of [region, region?.closer]) if (place) writer.replace(place, [], style, 'offload');
  for (const { start, end, text: name } of data.renames) writer.edits.replace(start, end, name, 'vector-data');
  const writeInner = (inner: LoopPlan): void => {
    const { start } = inner.nest[0];
    writer.before(
      start,
      [loopDirective(inner, isFortran, spell)],
      { ...style, indent: style.indent && styleIn(file.text, start).indent },
      'offload',
    );
    inner.inner.forEach(writeInner);
  };
  plan.inner.forEach(writeInner);
  for (const own of isFortran ? program.constructsOf(candidate.procedure) : []) {
    if (own.name === 'simd' && loop.contains(own.start) && !own.clauses.some(({ name }) => name === 'safelen'))
      writer.replace(own, [directive(own.text.trim(), SAFE_LENGTH)], styleIn(file.text, own.start), 'offload');
  }
}

const declarationsOf = (arrays: readonly HeldArray[]): string[] => [
  ...new Set(arrays.flatMap(({ section }) => section.pointer?.declaration ?? [])),
];

/** Returns what closes the region, once all inside it is written. */
export function openRegion({ loop, held }: TimeLoop, file: HostFile): () => void {
  const maps = mapClauses(
    held.map(({ section, isChanged }) => ({ type: isChanged ? 'tofrom' : 'to', text: section.text })),
  );
  const declarations = declarationsOf(held);
  const style = styleIn(file.text, loop.start);
  const isBraced = declarations.length > 0;
  file.writer.before(
    loop.start,
    [...(isBraced ? ['{', ...declarations] : []), directive('target data', ...maps)],
    style,
    'time-loop',
  );
  return () =>
    file.writer.after(
      loop.end,
      file.isFortran ? [directive('end target data')] : isBraced ? ['}'] : [],
      style,
      'time-loop',
    );
}

function updateLines(direction: string, uses: readonly HostUse[], condition?: Clause): Line[] {
  if (uses.length === 0) return [];
  const update = directive(
    'target update',
    clause(
      direction,
      uses.map(({ section }) => section.text),
    ),
    condition,
  );
  const declarations = declarationsOf(uses);
  return declarations.length > 0 ? ['{', ...declarations, update, '}'] : [update];
}

function conditionOf(step: Step, procedure: Procedure): Clause | undefined {
  const isOneLine = procedure.language === 'fortran' && step.kind === 'branch' && step.children[0]?.inline;
  return isOneLine && isRepeatable(step, procedure) ? clause('if', [textOf(step.expression!)]) : undefined;
}

export function writeUpdates(all: readonly HostUse[], program: Program): void {
  for (const [step, uses] of groupBy(all, (use) => use.step)) {
    const { procedure } = uses[0];
    const file = program.fileOf(procedure);
    const own = program.constructsOf(procedure).find((one) => one.step === step);
    const changed = uses.filter(({ isChanged }) => isChanged);
    const isBare = !file.isFortran && step.parent!.kind !== 'block';
    const style = styleIn(file.text, step.start);
    const fetch = updateLines('from', uses, changed.length === 0 ? conditionOf(step, procedure) : undefined);
    file.writer.before(own?.start ?? step.start, [...(isBare ? ['{'] : []), ...fetch], style, 'host-use');
    file.writer.after(
      own?.to ?? step.end,
      [...updateLines('to', changed), ...(isBare ? ['}'] : [])],
      style,
      'host-use',
    );
  }
}
