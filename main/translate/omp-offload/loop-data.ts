import { extentOf } from '../loops/extents';
import { groupBy, named } from '../loops/lists';
import { type Access, counterOf, isDeclaredIn, isScalar, nameOf, pathOf, writes } from '../loops/model';
import { isPrivateIn, type LoopPlan } from '../loops/planner';
import { type MapItem, ownersOf, spellerFor } from '../openmp/directive';
import type { Place } from '../openmp/writer';
import { spelling } from '../syntax/spans';
import type { Variable } from '../syntax/variables';
import { holdsElements, isAddress, isVector, leadsOn } from './aliases';
import type { Candidate } from './candidates';
import { StaysOnHost } from './rules';
import { freshName, type Sections } from './sections';

/** The maps of one offloaded loop. They are complete, so the loop is right with or without a data region round it. */
export class LoopData {
  readonly maps: MapItem[] = [];
  /** Statements that must come ahead of the loop, and the uses that they take the place of. */
  readonly declarations: string[] = [];
  readonly renames: (Place & { text: string })[] = [];
  /** The arrays that it uses, and whether it may change each. */
  readonly arrays = new Map<Variable, boolean>();

  constructor(
    private readonly candidate: Candidate,
    plan: LoopPlan,
    private readonly sections: Sections,
  ) {
    const { loop } = candidate;
    const outer = loop.allAccesses.filter((access) => access.mode !== 'call' && !isDeclaredIn(access, loop));
    const groups = [...groupBy(outer, nameOf)].filter(([name]) => !plan.nest.map(counterOf).includes(name));
    const isCopied = (name: string): boolean => isPrivateIn(plan, name);
    for (const [name, accesses] of groups) {
      const { variable } = accesses[0];
      if (isCopied(name) && (isVector(variable) || variable?.allocatable))
        throw new StaysOnHost(`each thread would have to allocate its own \`${name}\``);
      if (!isCopied(name) && holdsElements(variable)) this.arrays.set(variable, this.mayChange(accesses));
    }
    if (
      loop.allAccesses.some(
        (access) => isDeclaredIn(access, loop) && (isVector(access.variable) || access.variable!.type === 'string'),
      )
    )
      throw new StaysOnHost('it allocates');
    for (const [name, accesses] of groups)
      if (!isCopied(name)) this.add(accesses, named(plan.sharing.reductions, name)?.item);
  }

  private mayChange(accesses: readonly Access[]): boolean {
    const { constant, intent, refers } = accesses[0].variable!;
    if (constant || (intent === 'in' && !refers)) return false;
    return accesses.some(
      (access) =>
        writes(access) || (!this.candidate.file.isFortran && holdsElements(access.variable) && isAddress(access)),
    );
  }

  private map(text: string, isChanged: boolean): void {
    if (!this.maps.some((one) => one.text === text)) this.maps.push({ type: isChanged ? 'tofrom' : 'to', text });
  }

  private add(accesses: Access[], reduced: string | undefined): void {
    const { file, loop } = this.candidate;
    const { name, variable } = accesses[0];
    const spelt = spellerFor(file, loop.start, loop.end)(name);
    if (reduced) return this.map(reduced, true);
    if (!variable || (variable.shape === 'unknown' && accesses.some(({ subscripts }) => subscripts.length > 0))) {
      if (!accesses.every(isScalar)) throw new StaysOnHost(`the type of \`${name}\` is out of sight`);
      return accesses.some(writes) ? this.map(spelt, true) : undefined;
    }
    if (file.isFortran && variable.constant) return;
    if (file.isFortran && variable.offset >= 0 && variable.refers)
      throw new StaysOnHost(`\`${name}\` is an \`associate\` name`);
    if (isVector(variable)) return this.addVector(variable, accesses);
    if (accesses.some(leadsOn)) return this.addMembers(variable, accesses, spelt);
    if (holdsElements(variable)) return this.addArray(variable, accesses, spelt);
    if (
      accesses.some(({ subscripts }) => subscripts.length > 0) &&
      !file.isFortran &&
      variable.element &&
      variable.type !== 'array'
    ) {
      throw new StaysOnHost(`\`${name}\` is a \`${variable.type}\`, which keeps its elements elsewhere`);
    }
    // Any other scalar that is only read is firstprivate.
    const isMember = variable.storage === 'member';
    if (!isMember && (accesses.some(writes) || variable.shape === 'aggregate'))
      this.map(spelt, this.mayChange(accesses));
  }

  /** Two names for one array are both copied back, since only the last of their maps to end does the copy. */
  private isCopiedBack(variable: Variable): boolean {
    const { aliases } = this.sections;
    const mayShare = (other: Variable): boolean =>
      aliases.mayShare(variable, other) ||
      (variable.shape === 'pointer' &&
        !variable.constant &&
        !variable.restricted &&
        !(aliases.isKnown(variable) && aliases.isKnown(other)));
    return [...this.arrays].some(([other, isChanged]) => isChanged && mayShare(other));
  }

  private addArray(variable: Variable, accesses: Access[], spelt: string): void {
    const { procedure, loop, file } = this.candidate;
    const { name, bounds, indirections } = variable;
    if (file.isFortran && this.mayHaveGaps(variable))
      throw new StaysOnHost(`a caller passes a section with gaps for \`${name}\``);
    if (indirections > (bounds.length > 0 ? 0 : 1))
      throw new StaysOnHost(`the rows of \`${name}\` are allocated one by one`);
    if (accesses.some((access) => !file.isFortran && access.whole && writes(access)))
      throw new StaysOnHost(`it changes where \`${name}\` points`);
    const whole = this.sections.wholeOf(variable, procedure, loop)?.text;
    const reached = accesses.every(
      ({ path, subscripts, opaque }) => path !== name && subscripts.length === 0 && !opaque,
    )
      ? '[:1]'
      : undefined;
    const extent =
      whole || file.isFortran
        ? undefined
        : (reached ?? extentOf(accesses, [loop]) ?? (bounds[0] ? `[0:${bounds[0]}]` : undefined));
    if (!whole && !extent) throw new StaysOnHost(`the extent of \`${name}\` is unknown`);
    this.map(file.isFortran ? spelt : (whole ?? name + extent), this.isCopiedBack(variable));
  }

  /** Whether an assumed-shape argument may be a section that is not one block of memory. */
  private mayHaveGaps(variable: Variable): boolean {
    const { aliases } = this.sections;
    if (!variable.bounds[0]?.endsWith(':') || variable.allocatable) return false;
    const sources = aliases.originsOf(variable).flatMap((one) => aliases.sourcesOf(one));
    return sources.some(
      ({ access }) =>
        !/^(?::,)*(?:[^:,]*:?[^:,]*)(?:,[^:,]*)*$/.test(access.subscripts.map(spelling).join()) ||
        access.path !== access.name,
    );
  }

  private addMembers(variable: Variable, accesses: Access[], spelt: string): void {
    const { file, loop } = this.candidate;
    const { name } = variable;
    const isFollowed = ({ path, leaf, member, subscripts }: Access): boolean =>
      path.split('.').length === 2 &&
      !!leaf &&
      !isVector(leaf) &&
      (file.isFortran
        ? variable.shape === 'aggregate'
        : subscripts.length === 0
          ? leaf.shape !== 'pointer'
          : !!member && leaf.indirections <= 1);
    if (!accesses.every(isFollowed))
      throw new StaysOnHost(`it follows a pointer inside \`${name}\`, whose extent is unknown`);
    for (const [path, same] of groupBy(accesses, pathOf)) {
      const isChanged = same.some(writes);
      const { member, leaf } = same[0];
      if (file.isFortran) this.map(`${spelt}%${path.split('.')[1]}`, isChanged);
      if (file.isFortran || leaf!.shape !== 'pointer') continue;
      const extent = extentOf(same, [loop]);
      if (!extent) throw new StaysOnHost(`the extent of \`${member}\` is unknown`);
      const changesOwner = accesses.some((access) => writes(access) && access.leaf!.shape !== 'pointer');
      for (const owner of ownersOf(member!)) this.map(owner, changesOwner);
      this.map(member + extent, isChanged);
    }
  }

  private addVector(variable: Variable, accesses: Access[]): void {
    const { procedure, loop, file } = this.candidate;
    const { name } = variable;
    const section = this.sections.wholeOf(variable, procedure, loop);
    const isPlain = ({ path, subscripts, leaf }: Access): boolean =>
      path === `${name}.size` || (subscripts.length > 0 && (path === name || leaf?.shape === 'scalar'));
    const text = file.text.slice(loop.start, loop.end);
    const uses = [
      ...text.matchAll(new RegExp(`(?<![\\w.]|->)${name}(?:(?=\\s*\\[)|(\\s*\\.\\s*size\\s*\\(\\s*\\)))`, 'g')),
    ];
    if (!section || !accesses.every(isPlain) || uses.length < accesses.length)
      throw new StaysOnHost(`it uses the vector \`${name}\` as more than one array of numbers`);
    const size = freshName(name, 'size', file.text);
    if (uses.some((use) => use[1])) this.declarations.push(`const auto ${size} = ${name}.size();`);
    for (const use of uses)
      this.renames.push({
        start: loop.start + use.index,
        end: loop.start + use.index + use[0].length,
        text: use[1] ? size : section.pointer!.name,
      });
    if (uses.every((use) => use[1])) return void this.arrays.delete(variable);
    this.declarations.push(section.pointer!.declaration);
    this.map(section.text, this.isCopiedBack(variable));
  }
}
