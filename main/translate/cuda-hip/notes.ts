import type { NoteKind } from '../types';

export const HIP_NOTES = {
  'hip-no-counterpart': {
    severity: 'blocker',
    title: 'HIP has no counterpart',
    advice: 'Rewrite this use, or keep it for NVIDIA GPUs under `#ifdef __HIP_PLATFORM_NVIDIA__`.',
  },
  'hip-library': {
    severity: 'blocker',
    title: 'ROCm has no library with the same calls',
    advice: 'Port its calls by hand.',
  },
  'hip-ptx': {
    severity: 'blocker',
    title: 'Inline PTX has no translation',
    advice: 'Write it in C++ or with HIP intrinsics.',
  },
  'hip-device-launch': {
    severity: 'blocker',
    title: 'A kernel is launched from device code',
    advice: 'HIP has no dynamic parallelism. Launch it from the host.',
  },
  'hip-lockstep': {
    severity: 'blocker',
    title: 'Threads must make progress on their own',
    advice:
      'On an AMD GPU two warps share a wavefront, which runs one side of a branch at a time. Make the threads meet ' +
      'outside the branch or loop, then remove the `#error` line.',
  },
  'hip-warp-width': {
    severity: 'blocker',
    title: 'This would span 64 lanes',
    advice: 'Rewrite it with the functions of portwright/warp.hpp, then remove the `#error` line.',
  },
  'hip-argument-order': {
    severity: 'blocker',
    title: "The result depends on the order of this call's arguments",
    advice:
      'GCC evaluates them from the last and hipcc from the first. Give each a variable first, then remove the `#error` line.',
  },
  'hip-newer': {
    severity: 'check',
    title: 'HIP 5.2 lacks this name',
    advice: 'Build with HIP 6.2 or later.',
  },
  'hip-own-branch': {
    severity: 'check',
    title: 'The project has a branch of its own for HIP',
    advice:
      'It stays off, since it may count on 64 lanes while the ported code counts on 32. Define PW_OWN_HIP to turn it on.',
  },
  'hip-random': {
    severity: 'check',
    title: "hipRAND's numbers differ from cuRAND's on AMD GPUs",
    advice: 'Compare statistics, not exact values.',
  },
  'hip-texture': {
    severity: 'check',
    title: 'This needs texture hardware',
    advice: 'The MI300 series has none. Use plain loads if the port must run there.',
  },
  'hip-module': {
    severity: 'check',
    title: 'Device code is loaded or compiled at run time',
    advice:
      'That code is not ported. For an AMD GPU, build it with `hipcc --genco`; PTX, cubin and fatbin do not load.',
  },
} as const satisfies Record<string, NoteKind>;

export type HipNote = keyof typeof HIP_NOTES;
