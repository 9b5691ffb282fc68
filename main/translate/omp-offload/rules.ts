import type { NoteKind, Rule } from '../types';

export const OFFLOAD_RULES = {
  offload: {
    title: 'Host loop on the device',
    why: 'The iterations are shared out over the whole device. Maps copy what the loop reads to the device, and what it writes back, unless a data region holds it there.',
  },
  'device-routine': {
    title: 'Called from an offloaded loop',
    why: '`declare target` compiles a procedure for the device too.',
  },
  'time-loop': {
    title: 'Data kept on the device',
    why: 'These arrays are copied once for the whole loop, and not for each offloaded loop inside it.',
  },
  'host-use': {
    title: 'Host code inside a data region',
    why: 'The device holds the current values, so they are fetched ahead of this statement, and sent back if it may change them.',
  },
  'vector-data': {
    title: 'A vector’s elements',
    why: 'OpenMP cannot map a `std::vector`, so the device reaches its elements through a pointer.',
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof OFFLOAD_RULES;

export const OFFLOAD_NOTES = {
  'omp-host-loop': {
    severity: 'tip',
    title: 'A parallel loop stays on the host',
    advice: 'It runs on the CPU’s threads as before. Remove the cause in the original and port again.',
  },
  'omp-copies': {
    severity: 'tip',
    title: 'Data is copied in every pass of an outer loop',
    advice: 'If that costs too much, hold it in a `target data` region, with `target update` where the host uses it.',
  },
  'omp-pick': {
    severity: 'check',
    title: 'A chosen loop is not offloaded',
    advice: '`portwright loops` lists the loops and says which can be.',
  },
} satisfies Record<string, NoteKind>;

/** Thrown where a loop turns out to have to stay on the host. The message completes "It stays on the host:". */
export class StaysOnHost extends Error {}
