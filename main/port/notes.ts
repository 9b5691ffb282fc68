import type { Note, NoteKind, Rule } from '../translate/types';

export const PORT_RULES: Record<string, Rule> = {
  'added-file': {
    title: 'Support file',
    why: 'The port needs this file, which has no counterpart in the original.',
  },
};

export const PORT_NOTES = {
  'source-not-ported': {
    severity: 'blocker',
    title: 'A source file could not be ported',
    advice: 'Mend the file or leave it out with --exclude, then port again.',
  },
  'file-not-read': {
    severity: 'check',
    title: 'A file could not be read as it is',
    advice: 'If the project needs it, mend it and port again.',
  },
  'link-leaves-project': {
    severity: 'check',
    title: 'A link leaves the project',
    advice: 'To make it part of the port, put a copy in its place and port again.',
  },
  'outside-root': {
    severity: 'check',
    title: 'A file that the project uses lies outside the root',
    advice: 'Port again with a --root that holds it.',
  },
  'samples-header': {
    severity: 'check',
    title: "A header of NVIDIA's samples was not found",
    advice: 'It holds CUDA code, so it must be ported too. Port again with -I and the Common folder of cuda-samples.',
  },
  'name-clash': {
    severity: 'tip',
    title: 'Two sources would have had one name',
    advice: 'The build files and includes use the new name.',
  },
  'name-taken': {
    severity: 'blocker',
    title: "A source has a support file's name",
    advice: 'Rename the source or leave it out with --exclude, then port again.',
  },
  'deleted-by-hand': {
    severity: 'check',
    title: 'A file was deleted from the port',
    advice: 'It stays deleted. To get it back, port again with --restore and its path.',
  },
  'configure-gpu': {
    severity: 'check',
    title: "The project's configure knows the old GPU tools",
    advice:
      "The build gives configure the target's compilers. Pass the options that select the GPU code with --configure, " +
      "and clear the old compiler's flags and libraries here or with -D.",
  },
  'no-gpu-code': {
    severity: 'check',
    title: 'There is nothing to port',
    advice: 'Run "portwright scan" to see which programming models the code uses.',
  },
} satisfies Record<string, NoteKind>;

export type PortNoteCode = keyof typeof PORT_NOTES;

export function portNote(code: PortNoteCode, file: string, subject: string): Note {
  const { severity, advice } = PORT_NOTES[code];
  return { severity, code, file, line: 1, message: `${subject} ${advice}` };
}
