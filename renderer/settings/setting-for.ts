import { type Notice, openDialog } from '../state/ui';

/** The use cases word their advice for the command line. Each of these pages has the settings for such options. */
const PAGES: [page: string, label: string, options: RegExp][] = [
  ['Runs', 'Set up a run…', / --(expect|test|program)\b/],
  ['Build', 'Build settings…', / (--target|--configure|-D)\b/],
];

/** The way to follow a message's advice in the window, if it names an option. */
export function settingFor(message: string): Notice['action'] {
  const [page, label] = PAGES.find(([, , options]) => options.test(message)) ?? [];
  return label === undefined ? undefined : { label, run: () => openDialog('settings', page) };
}
