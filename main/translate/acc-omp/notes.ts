import type { NoteKind } from '../types';

const BY_HAND = 'Port it by hand, then delete the line above it that stops the build.';

export const OPENACC_NOTES = {
  'acc-malformed': {
    severity: 'blocker',
    title: 'A directive cannot be read',
    advice: 'Correct it in the original and port again.',
  },
  'acc-unsupported': { severity: 'blocker', title: 'OpenMP has no form for a directive or clause', advice: BY_HAND },
  'acc-runtime': {
    severity: 'blocker',
    title: 'OpenMP has no form for a runtime routine',
    advice: 'Remove the call, or use the device vendor’s own library.',
  },
  'acc-macro': {
    severity: 'blocker',
    title: 'A directive is put together by a macro',
    advice: 'Write the directive where the macro is used, and port again.',
  },
  'acc-limit': {
    severity: 'blocker',
    title: 'A construct is too large to analyse',
    advice: 'Split it in the original and port again.',
  },
  'acc-host-device': {
    severity: 'check',
    title: 'The program selects the host as its device',
    advice: 'The regions after this run on the host, so they show nothing about the device.',
  },
  'acc-discarded-scalar': {
    severity: 'check',
    title: 'A scalar’s result stays on the device',
    advice:
      'OpenACC makes it firstprivate, and so does the port, but NVIDIA’s compilers copy it back. If the result is used, add a `reduction` or `copy` clause to the original.',
  },
  'acc-unknown-extent': {
    severity: 'check',
    title: 'Nothing says how much data a pointer leads to',
    advice: 'If the original relied on managed memory, name its section in a data clause.',
  },
  'acc-bare-pointer': {
    severity: 'check',
    title: 'A data clause names a pointer without a section',
    advice: 'Only the pointer itself is copied. Write `p[0:n]` for the data that it points to.',
  },
  'acc-reference-count': {
    severity: 'check',
    title: 'Data is released inside a region that holds it',
    advice:
      'OpenMP keeps one count for regions and for `enter data`, so make sure that each release has its own `enter data`.',
  },
  'acc-common-block': {
    severity: 'check',
    title: 'GCC 12 misplaces the variables of a common block',
    advice: 'On a GPU it may give wrong results here. Use another compiler, or move the variables into a module.',
  },
  'acc-host-loop': {
    severity: 'check',
    title: 'A loop that another compiler option offloads runs on the host',
    advice:
      'It sees the host’s copy of mapped data. Put `!$acc parallel loop` on it in the original if it belongs on the device.',
  },
  'acc-serial-loop': {
    severity: 'tip',
    title: 'A loop stays serial',
    advice: 'If its iterations are independent, say so with `loop independent` in the original.',
  },
  'acc-serial-array': {
    severity: 'tip',
    title: 'An array assignment runs on one device thread',
    advice: 'Write it as a loop in the original.',
  },
  'acc-one-team': {
    severity: 'tip',
    title: 'A region runs on one team',
    advice: 'Move the serial statements out of the region to use the whole device.',
  },
  'acc-async': {
    severity: 'tip',
    title: 'Async work runs at once',
    advice: 'Every queue keeps its order, but nothing overlaps. Add `nowait` and `depend` where overlap pays.',
  },
} satisfies Record<string, NoteKind>;

export type NoteCode = keyof typeof OPENACC_NOTES;

/** Thrown where a construct cannot be translated faithfully, ahead of any edit to it. */
export class Blocked extends Error {
  constructor(
    message: string,
    readonly code: NoteCode = 'acc-unsupported',
  ) {
    super(message);
  }
}
