import type { Rule } from '../types';

export const OPENACC_RULES = {
  compute: {
    title: 'Compute construct',
    why: 'Each parallel loop nest becomes one target region, and statements between nests run on one device thread. Scalars get the sharing that OpenACC gives them, which is not the default in OpenMP.',
  },
  loop: {
    title: 'Loop directive',
    why: 'Gangs are teams, workers are threads and vector lanes are simd lanes. A loop that is serial, or collapsed into the one round it, needs no directive.',
  },
  'by-value': {
    title: 'Minimum or maximum by value',
    why: 'In a `simd` loop on a GPU, GCC 12 miscompiles the standard function, which takes references. This one does the same with values.',
  },
  'array-syntax': {
    title: 'Array assignment as loops',
    why: 'OpenMP runs an array assignment on one device thread, so it is written as the loops that it stands for.',
  },
  'do-concurrent': {
    title: '`do concurrent` as loops',
    why: 'An OpenMP loop directive applies only to counted `do` loops.',
  },
  optional: {
    title: 'Optional argument',
    why: 'In a target region, compilers may take an absent argument for present. So the host asks, and the region gets the answer.',
  },
  data: {
    title: 'Data clauses as maps',
    why: 'A map copies only when the data is not on the device already, as an OpenACC data clause does. That is why `present` becomes `tofrom`, which every compiler accepts.',
  },
  update: {
    title: 'Update',
    why: '`target update` copies between the host and the device. It takes contiguous sections only, so any other is copied piece by piece.',
  },
  'host-data': {
    title: 'Device addresses on the host',
    why: '`use_device_ptr` and `use_device_addr` hand out the device address of mapped data.',
  },
  atomic: { title: 'Atomic', why: 'OpenMP has the same atomic forms.', plainRename: true },
  routine: { title: 'Device routine', why: '`declare target` compiles a procedure for the device too.' },
  declare: {
    title: 'Declared data',
    why: 'Static data becomes `declare target`. Other declared data is mapped from the start of its procedure, or from its allocation, to the end.',
  },
  'local-data': {
    title: 'Local data released',
    why: 'The original leaves this variable on the device after it has ceased to exist. Other data may then get its address, and clash with the stale map.',
  },
  wait: {
    title: 'Wait',
    why: 'Work on an async queue runs at once and in order. `taskwait` keeps the place where `nowait` regions would have to finish.',
  },
  hint: {
    title: 'Tuning hint removed',
    why: 'OpenMP has no such hint, or allows none in this place. It does not change results.',
  },
  runtime: {
    title: 'Runtime API',
    why: 'The OpenMP routine or directive that does the same; a `pw_` routine from the port’s `portwright` folder where it takes more than one step.',
  },
  guard: { title: 'OpenACC guard', why: 'Code that was compiled with OpenACC is now compiled with OpenMP.' },
  'host-openmp': {
    title: 'Host OpenMP set aside',
    why: 'This was the CPU alternative to an OpenACC directive. With OpenMP switched on, both would apply.',
  },
  'project-rule': { title: 'Project rule', why: 'One of this project’s own renames.', plainRename: true },
  stop: {
    title: 'Build stop',
    why: 'The directive below would be ignored without a word. Port it by hand, then delete this line.',
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof OPENACC_RULES;
