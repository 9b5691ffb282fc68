import type { NoteKind, Rule } from '../translate/types';

export const ENGINE_RULES: Record<string, Rule> = {
  engine: { title: 'Outside translator', why: 'The engine that was chosen for this port made this change.' },
};

export const ENGINE_NOTES = {
  'engine-left': {
    severity: 'blocker',
    title: 'The outside translator left something unported',
    advice: 'Port it by hand, or try the built-in translator.',
  },
  'engine-warning': {
    severity: 'check',
    title: 'The outside translator gave a warning',
    advice: 'Check this line of the port.',
  },
} satisfies Record<string, NoteKind>;
