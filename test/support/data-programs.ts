// Fortran programs that move data in any order that OpenACC allows, with what they must print on a device that has its
// own memory. All elements of an array hold one value, so the model needs one number for each copy.
import fc from 'fast-check';

const NAMES = ['u', 'v', 'w'];
const KINDS = ['enter', 'enter', 'exit', 'exit', 'kernel', 'kernel', 'host', 'update', 'region', 'resize'];

const steps = fc.array(
  fc.record({
    kind: fc.constantFrom(...KINDS),
    names: fc.shuffledSubarray(NAMES, { minLength: 1 }),
    copiesBack: fc.boolean(),
    isCalled: fc.boolean(),
    number: fc.integer({ min: 2, max: 9 }),
  }),
  { minLength: 14, maxLength: 14 },
);

/** One subroutine and those that it calls. Its arrays are components of `owner`, or else are passed as arguments. */
class Scenario {
  readonly procedures = [];
  readonly printed = [];
  private readonly arrays = Object.fromEntries(NAMES.map((name) => [name, { size: 3, host: 1, device: 0, holds: 0 }]));
  private readonly owner;

  constructor(
    private readonly id,
    hasOwner,
  ) {
    this.owner = hasOwner && `g${id}`;
  }

  get declarations() {
    const { id, owner } = this;
    return owner ? [`type(grid) :: ${owner}`] : [`integer, allocatable :: u${id}(:), v${id}(:), w${id}(:)`];
  }

  write(plan) {
    const { owner } = this;
    const lines = NAMES.flatMap((name) => [`allocate (${this.text(name)}(3))`, `${this.text(name)} = 1`]);
    if (owner) lines.push(`${owner}%count = 0`, `!$acc enter data copyin(${owner})`);
    for (const step of plan) lines.push(...this[step.kind](step), ...this.print());
    while (NAMES.some(this.isHeld)) lines.push(...this.exit({ names: NAMES, copiesBack: true }));
    if (owner) lines.push(`!$acc exit data copyout(${owner})`);
    this.procedures.push(`subroutine run${this.id}`, ...lines, ...this.print(), 'end subroutine');
    return this;
  }

  private count = 0;
  private readonly isHeld = (name) => this.arrays[name].holds > 0;
  private readonly text = (name) => (this.owner ? `${this.owner}%${name}` : name + this.id);

  private hold(names) {
    for (const array of names.map((name) => this.arrays[name])) if (array.holds++ === 0) array.device = array.host;
  }

  private release(names, copiesBack) {
    for (const array of names.map((name) => this.arrays[name]))
      if (--array.holds === 0 && copiesBack) array.host = array.device;
  }

  /** The lines that `make` gives for the arrays' texts, in place or in a subroutine of their own. */
  private place({ names, isCalled }, make) {
    const texts = names.map(this.text);
    if (names.length === 0) return [];
    if (!isCalled) return make(texts);
    const [name, dummies] = [`step${this.id}_${this.procedures.length}`, this.owner ? [] : names];
    const declarations = dummies.map((dummy) => `integer :: ${dummy}(${this.arrays[dummy].size})`);
    this.procedures.push(`subroutine ${name}(${dummies})`, ...declarations);
    this.procedures.push(...make(this.owner ? texts : names), 'end subroutine');
    return [`call ${name}(${this.owner ? '' : texts})`];
  }

  private enter(step) {
    this.hold(step.names);
    return this.place(step, (texts) => [`!$acc enter data copyin(${texts})`]);
  }

  private exit(step) {
    const names = step.names.filter(this.isHeld);
    this.release(names, step.copiesBack);
    return this.place({ ...step, names }, (texts) => [
      `!$acc exit data ${step.copiesBack ? 'copyout' : 'delete'}(${texts})`,
    ]);
  }

  private kernel(step) {
    const { owner, arrays } = this;
    const names = step.names.filter(this.isHeld);
    for (const name of names) arrays[name].device += arrays[name].size;
    this.count += Number(!!owner && names.length > 0);
    return this.place({ ...step, names }, (texts) => [
      `!$acc serial present(${owner || texts})`,
      ...texts.map((text) => `${text}(:) = ${text} + size(${text})`),
      ...(owner ? [`${owner}%count = ${owner}%count + 1`] : []),
      '!$acc end serial',
    ]);
  }

  private region(step) {
    this.hold(step.names);
    const inside = this.kernel(step);
    this.release(step.names, step.copiesBack);
    return [
      `!$acc data ${step.copiesBack ? 'copy' : 'copyin'}(${step.names.map(this.text)})`,
      ...inside,
      '!$acc end data',
    ];
  }

  private update(step) {
    const names = step.names.filter(this.isHeld);
    const [to, from] = step.copiesBack ? ['host', 'device'] : ['device', 'host'];
    for (const name of names) this.arrays[name][to] = this.arrays[name][from];
    return this.place({ ...step, names }, (texts) => [`!$acc update ${to}(${texts})`]);
  }

  private host({ names: [name], number }) {
    this.arrays[name].host = number;
    return [`${this.text(name)} = ${number}`];
  }

  private resize(step) {
    const [name] = step.names;
    if (this.isHeld(name)) return [];
    const text = this.text(name);
    this.arrays[name].size = step.number;
    const lines = [`deallocate (${text})`, `allocate (${text}(${step.number}))`, ...this.host(step)];
    return [...lines, ...this.enter({ ...step, names: [name] })];
  }

  private print() {
    this.printed.push([this.id, ...NAMES.map((name) => this.arrays[name].host * this.arrays[name].size)].join(' '));
    return [`print '(*(i0, :, 1x))', ${this.id}, ${NAMES.map((name) => `sum(${this.text(name)})`)}`];
  }

  /** What shows that the owner itself came back. */
  get ending() {
    return this.owner
      ? { lines: [`print '(i0)', ${this.owner}%count`], printed: [this.count] }
      : { lines: [], printed: [] };
  }
}

/** The files of a project with so many scenarios, half of them with components. */
export function dataProgram(seed, count) {
  const scenarios = fc.sample(steps, { seed, numRuns: count }).map((plan, id) => new Scenario(id, id % 2).write(plan));
  const lines = [
    ...['module scenarios', 'type grid', 'integer :: count', 'integer, allocatable :: u(:), v(:)'],
    ...['integer, pointer :: w(:)', 'end type', ...scenarios.flatMap((one) => one.declarations), 'contains'],
    ...scenarios.flatMap((one) => one.procedures),
    ...['end module', 'program main', 'use scenarios'],
    ...scenarios.flatMap((one, id) => [`call run${id}`, ...one.ending.lines]),
    'end program',
  ];
  const printed = scenarios.flatMap((one) => [...one.printed, ...one.ending.printed]);
  return { 'main.f90': `${lines.join('\n')}\n`, 'expected.txt': `${printed.join('\n')}\n` };
}
