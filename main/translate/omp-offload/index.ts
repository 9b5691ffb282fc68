import { languageOf } from '../languages';
import { CProgram } from '../loops/c-program';
import { FortranProgram } from '../loops/fortran-program';
import { limitPassedBy } from '../loops/limits';
import { groupBy } from '../loops/lists';
import { byRows } from '../loops/rows';
import { NoteList } from '../notes';
import { lineFinder } from '../syntax/lines';
import type { Project, Translation } from '../types';
import { type Candidate, candidatesOf, clausesOf } from './candidates';
import { calleesOf } from './device-code';
import { cHostFile, fortranHostFile, type HostFile } from './host-file';
import { LoopData } from './loop-data';
import { planLoop } from './loop-plan';
import { Program } from './program';
import { OFFLOAD_NOTES, StaysOnHost } from './rules';
import { offloadableFiles } from './scope';
import { Sections } from './sections';
import { TimeLoops } from './time-loops';
import { type Offload, openRegion, writeLoop, writeUpdates } from './write';

/** A loop that the host's threads share out. */
export interface HostLoop {
  /** What the port option `loops` takes. */
  id: string;
  file: string;
  /** The line of its directive, and that of the `parallel` directive if the two are apart. */
  line: number;
  regionLine?: number;
  procedure: string;
  /** Why it must stay on the host; absent if it can be offloaded. */
  reason?: string;
}

class Analysis {
  readonly files: HostFile[];
  readonly candidates: Candidate[];
  readonly sections: Sections;
  readonly outcomes = new Map<Candidate, Offload | string>();
  private readonly threadPrivate: ReadonlySet<string>;

  constructor(project: Project) {
    const [c, fortran] = [new CProgram(project), new FortranProgram(project)];
    this.files = offloadableFiles(project).map((path) =>
      languageOf(path) === 'fortran' ? fortranHostFile(fortran.file(path)!) : cHostFile(c.unit(path)!),
    );
    const program = new Program(this.files);
    this.sections = new Sections(program);
    this.candidates = this.files.flatMap((file) =>
      file.directives.length > 0
        ? file.procedures.flatMap((one) => candidatesOf(file, one, program.constructsOf(one)))
        : [],
    );
    this.threadPrivate = new Set(
      this.files.flatMap(({ directives, isFortran }) =>
        directives.flatMap(({ text }) =>
          /^\s*threadprivate/i.test(text) ? (isFortran ? text.toLowerCase() : text).match(/\w+/g)! : [],
        ),
      ),
    );
    // Overloads share a name.
    for (const same of groupBy(this.candidates, ({ id }) => id).values())
      same.slice(1).forEach((one, count) => (one.id += `.${count + 2}`));
    for (const candidate of this.candidates) this.outcomes.set(candidate, candidate.problem ?? this.attempt(candidate));
    this.keepRegionsWhole();
  }

  /** A `parallel` region goes only if all its loops do. */
  keepRegionsWhole(): void {
    for (const [region, loops] of groupBy(this.candidates, (one) => one.region)) {
      const movable = loops.filter((one) => typeof this.outcomes.get(one) !== 'string');
      if (!region || movable.length === loops.length) continue;
      for (const one of movable) this.outcomes.set(one, 'another loop of its `parallel` region stays on the host');
    }
  }

  private attempt(candidate: Candidate): Offload | string {
    const { program } = this.sections;
    const limit = limitPassedBy([candidate.loop], program.constructsOf(candidate.procedure).length);
    if (limit) return limit;
    try {
      const callees = calleesOf(candidate, program, this.threadPrivate);
      const plan = planLoop(candidate, this.sections);
      const data = new LoopData(candidate, plan, this.sections);
      if (
        isGuarded(candidate) &&
        (data.declarations.length > 0 || plan.inner.length > 0 || plan.sharing.firstprivate.length > 0)
      )
        return 'its directive stands under an `#if` of its own';
      return { candidate, plan: isGuarded(candidate) ? plan : byRows(plan), data, callees };
    } catch (error) {
      if (error instanceof StaysOnHost) return error.message;
      throw error;
    }
  }
}

/** Whether some builds that have OpenMP compile the loop without its directive. */
function isGuarded({ file: { conditionals, text }, construct, loop }: Candidate): boolean {
  const own = conditionals
    .around(construct.start)
    .filter((branch) => !conditionals.around(loop.start).includes(branch));
  return own.some(
    ({ lines }) =>
      lines.length > 1 ||
      !/^#\s*if(?:def|\s+defined)?[\s(]*_OPENMP[\s)]*$/.test(text.slice(lines[0].start, lines[0].end)),
  );
}

export function hostLoopsOf(project: Project): HostLoop[] {
  const { candidates, outcomes } = new Analysis(project);
  return [...groupBy(candidates, ({ file }) => file)].flatMap(([{ path, text }, loops]) => {
    const lineOf = lineFinder(text);
    return loops.map((one) => {
      const outcome = outcomes.get(one);
      const reason = typeof outcome === 'string' ? outcome : undefined;
      return {
        id: one.id,
        file: path,
        line: lineOf(one.construct.start),
        regionLine: one.region && lineOf(one.region.start),
        procedure: one.procedure.name,
        reason,
      };
    });
  });
}

/** Moves the host's OpenMP loops to the device: those that `project.loops` names, or else all that are safe. */
export function offloadHostLoops(project: Project): Pick<Translation, 'edits' | 'notes'> {
  const analysis = new Analysis(project);
  const { files, candidates, outcomes, sections } = analysis;
  const { program } = sections;
  const notes = new Map(files.map((file) => [file, new NoteList(OFFLOAD_NOTES, file.path, file.text)]));
  const isPicked = ({ id }: Candidate): boolean => project.loops?.includes(id) ?? true;
  for (const candidate of candidates) if (!isPicked(candidate)) outcomes.set(candidate, '');
  analysis.keepRegionsWhole();

  const offloads: Offload[] = [];
  for (const [candidate, outcome] of outcomes) {
    if (typeof outcome !== 'string') offloads.push(outcome);
    else if (outcome)
      notes
        .get(candidate.file)!
        .add(
          project.loops ? 'omp-pick' : 'omp-host-loop',
          candidate.construct.start,
          `This loop stays on the host: ${outcome}.`,
        );
  }
  const deviceLoops = new Map(
    offloads.map(({ candidate, data }) => [
      candidate.loop,
      { arrays: data.arrays, isOptional: isGuarded(candidate) || clausesOf(candidate, /^if$/).length > 0 },
    ]),
  );
  const timeLoops = new TimeLoops(
    sections,
    deviceLoops,
    offloads.map(({ candidate }) => candidate.procedure),
  ).all();
  for (const { loop, procedure, copied } of timeLoops) {
    const names = [...new Set(copied.map(({ name }) => `\`${name}\``))].join(', ');
    if (names)
      notes
        .get(program.fileOf(procedure))!
        .add('omp-copies', loop.start, `Offloaded loops inside this one copy ${names} each time.`);
  }

  const closers = timeLoops
    .filter(({ held }) => held.length > 0)
    .map((one) => openRegion(one, program.fileOf(one.procedure)));
  for (const offload of offloads) writeLoop(offload, program);
  writeUpdates(
    timeLoops.flatMap(({ hostUses }) => hostUses),
    program,
  );
  for (const close of closers.reverse()) close();
  for (const callee of new Set(offloads.flatMap(({ callees }) => callees)))
    program.fileOf(callee).declareTarget(callee);

  const missing = (project.loops ?? [])
    .filter((id) => !candidates.some((one) => one.id === id))
    .flatMap((id) => {
      const list = new NoteList(OFFLOAD_NOTES, id.replace(/(?::[^:]*){1,2}$/, ''), '');
      list.add('omp-pick', 0, `The source has no loop \`${id}\`.`);
      return list.notes;
    });
  return {
    edits: new Map(
      files.filter(({ writer }) => writer.edits.size > 0).map(({ path, writer }) => [path, writer.finish()]),
    ),
    notes: [...[...notes.values()].flatMap((list) => list.notes), ...missing],
  };
}
