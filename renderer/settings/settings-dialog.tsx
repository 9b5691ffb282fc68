import type { ReactNode } from 'react';
import type { NamedRun } from '../../main/build/settings-schema';
import type { Result } from '../../preload/channels';
import { request } from '../bridge';
import { forgetScans } from '../overview/scans';
import { refreshHistory } from '../state/jobs';
import { loadSettings } from '../state/machine';
import { useProject } from '../state/project';
import { type Field, valueAt } from './fields';
import { Fields, Records } from './form';
import { FormDialog } from './form-dialog';

type Stored = Result<'settings:read'>;

const buildFields = (side: string, heading: string): Field[] => [
  { path: `${side}.target`, label: 'Build target', hint: 'everything', heading },
  { path: `${side}.defines`, label: 'CMake or Make variables', kind: 'pairs', hint: 'NAME=VALUE, one a line' },
  { path: `${side}.configure`, label: 'Options for configure', kind: 'words', hint: 'of an autotools project' },
  { path: `${side}.command`, label: 'Custom command', hint: 'a shell command in place of Make or CMake' },
  { path: `${side}.toolchain`, label: 'Toolchain', hint: 'the first that works' },
  { path: `${side}.host`, label: 'Host', hint: 'this machine' },
];

const against = (kind: string) => (run: object) => valueAt(run, 'reference.kind') === kind;
const PATTERNS = 'regular expressions, one a line';

const RUN_FIELDS: Field[] = [
  { path: 'name', label: 'Name' },
  { path: 'program', label: 'Program', hint: 'the only one that the build makes' },
  { path: 'args', label: 'Arguments', kind: 'words' },
  { path: 'directory', label: 'Working directory', hint: "the source's mirrored folder" },
  { path: 'env', label: 'Environment', kind: 'pairs', hint: 'NAME=VALUE, one a line' },
  { path: 'launcher', label: 'Launcher', hint: 'such as mpirun -n 2' },
  { path: 'input', label: 'Standard input', hint: 'a file' },
  { path: 'timeLimit', label: 'Time limit in seconds', kind: 'number' },
  {
    heading: 'Reference',
    path: 'reference.kind',
    label: 'Compare with',
    choices: {
      '': 'The original, or else expected.txt',
      original: 'The original',
      saved: 'Saved output',
      test: "The project's own tests",
      folder: 'Another implementation',
    },
  },
  { path: 'reference.file', label: 'File', hint: 'expected.txt', shown: against('saved') },
  { path: 'reference.command', label: 'Test command', hint: 'ctest, make check', shown: against('test') },
  { path: 'reference.folder', label: 'Its folder', shown: against('folder') },
  { path: 'reference.program', label: 'Its program', shown: against('folder') },
  { heading: 'Comparison', path: 'compare.relative', label: 'Relative tolerance', kind: 'number' },
  { path: 'compare.absolute', label: 'Absolute tolerance', kind: 'number' },
  {
    path: 'compare.values',
    label: 'For single values',
    kind: 'tolerances',
    hint: 'RELATIVE ABSOLUTE PATTERN, one a line',
  },
  { path: 'compare.pass', label: 'Output must hold', hint: 'a regular expression' },
  { path: 'compare.fail', label: 'Output must not hold', hint: 'a regular expression' },
  { path: 'compare.ignore', label: 'Set lines aside', kind: 'lines', hint: PATTERNS },
  { path: 'compare.keep', label: 'Always compare lines', kind: 'lines', hint: PATTERNS },
  {
    path: 'compare.anyOrder',
    label: 'Order of lines',
    kind: 'flag',
    choices: { '': 'Must be the same', true: 'May differ, as between MPI ranks' },
  },
  { path: 'compare.ignoreFiles', label: 'Leave out written files', kind: 'lines', hint: PATTERNS },
  { path: 'compare.binaryCommand', label: 'Compare binary files with', hint: 'such as h5diff "$1" "$2"' },
];

const RULE_FIELDS: Field[] = [
  { path: 'rules', label: 'Names to replace', kind: 'pairs', hint: 'myCudaAlloc=myDeviceAlloc, one a line' },
];

const load = (): Promise<Stored> => request('settings:read');

async function save(stored: Stored): Promise<void> {
  await request('settings:write', { ...stored, rules: stored.rules ?? {} });
  // The forecast depends on the project's rules.
  forgetScans();
  await Promise.all([loadSettings(), refreshHistory()]);
}

export function SettingsDialog(): ReactNode {
  const ported = useProject((state) => state.project?.port !== undefined);
  const fields = ported
    ? [
        ...buildFields('settings.port', 'The port'),
        ...buildFields('settings.original', 'The original, when it is the reference'),
      ]
    : buildFields('settings.port', 'This project');
  return (
    <FormDialog<Stored>
      title="Project settings"
      load={load}
      save={save}
      pages={{
        Build: (stored, change) => <Fields fields={fields} value={stored} onChange={change} />,
        Runs: (stored, change) => (
          <Records<NamedRun>
            noun="named run"
            purpose="Without one, the project's only program runs with no arguments. A named run sets its arguments, its reference and how results are compared."
            fields={RUN_FIELDS}
            blank={() => ({ name: `run-${stored.settings.runs.length + 1}` })}
            value={stored.settings.runs}
            onChange={(runs) => change({ ...stored, settings: { ...stored.settings, runs } })}
          />
        ),
        ...(ported && {
          Rules: (stored, change) => (
            <>
              <p className="muted">
                Map your own or an unsupported API once. Each name is replaced wherever it is code, ahead of the
                built-in rules, when you port again.
              </p>
              <Fields fields={RULE_FIELDS} value={stored} onChange={change} />
            </>
          ),
        }),
      }}
    />
  );
}
