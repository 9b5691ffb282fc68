import { isPureIntrinsic } from '../loops/intrinsics';
import type { Procedure } from '../loops/model';
import { encloses } from '../openmp/writer';
import { wordSet } from '../syntax/spans';
import { isVector, leadsOn } from './aliases';
import type { Candidate, Construct } from './candidates';
import type { Program, Use } from './program';
import { StaysOnHost } from './rules';

const INPUT_OUTPUT = wordSet(
  'printf fprintf puts fputs putchar fwrite fread scanf fscanf cout cerr clog cin print write read open close flush',
);

const STREAM = /^(?:[io]f?|f)stream$|stringstream$/;

function checkDirectives(constructs: readonly Construct[]): void {
  const other = constructs.find(({ name }) => name !== 'atomic' && name !== 'simd');
  if (other) throw new StaysOnHost(`it runs an OpenMP \`${other.name}\` construct`);
}

function checkCall({ access: { name, path, variable }, procedure }: Use, isOwn: boolean): void {
  if (isPureIntrinsic(procedure.language, name) && path === name && !variable) return;
  if (name.startsWith('omp_'))
    throw new StaysOnHost(`it calls \`${name}\`, whose answer depends on the host’s threads`);
  const owner = procedure.variable(path.split('.')[0], Infinity);
  if (!(isOwn && name === 'size' && path !== name && (!owner || isVector(owner))))
    throw new StaysOnHost(`it calls \`${name}\`, whose code is out of sight`);
}

/** A procedure gets only its arguments on the device, so it must not reach for other data. */
function checkCalledCode({ access, procedure }: Use): void {
  const { name, variable, subscripts } = access;
  const isOutside = variable
    ? /^(?:static|member)$/.test(variable.storage) && (!variable.constant || variable.shape === 'pointer')
    : subscripts.length > 0;
  if (isOutside) throw new StaysOnHost(`it calls \`${procedure.name}\`, which uses \`${name}\` from outside itself`);
  if (leadsOn(access) || isVector(variable))
    throw new StaysOnHost(`it calls \`${procedure.name}\`, which follows a pointer inside \`${name}\``);
}

/** The procedures that a loop calls, at any depth. Throws if the device cannot run any part of it. */
export function calleesOf(
  { procedure, loop, construct, file }: Candidate,
  program: Program,
  threadPrivate: ReadonlySet<string>,
): Procedure[] {
  checkDirectives(
    program.constructsOf(procedure).filter(({ start }) => start > loop.start && encloses(construct, start)),
  );
  const callees = new Set<Procedure>();
  for (const use of program.reach(loop.allAccesses, procedure)) {
    const { name, mode, variable } = use.access;
    const callee = program.calleeOf(use);
    if (variable ? STREAM.test(variable.type) : !callee && INPUT_OUTPUT.has(name))
      throw new StaysOnHost(`it does input or output, with \`${name}\``);
    if (variable?.storage === 'static' && threadPrivate.has(name))
      throw new StaysOnHost(`\`${name}\` is \`threadprivate\``);
    if (callee) callees.add(callee);
    else if (mode === 'call') checkCall(use, use.procedure === procedure);
    else if (use.procedure !== procedure) checkCalledCode(use);
  }
  for (const callee of callees) checkDirectives(program.constructsOf(callee));
  const bodies = [
    file.text.slice(loop.start, loop.end),
    ...[...callees].map((one) => program.fileOf(one).text.slice(one.body.start, one.body.end)),
  ];
  if (!file.isFortran && bodies.some((text) => /\b(?:new|throw)\b/.test(text.replace(/\/\/.*|\/\*[^]*?\*\//g, ''))))
    throw new StaysOnHost('it allocates or throws');
  return [...callees];
}
