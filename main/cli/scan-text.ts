import { counted } from '../counted';
import type { Finding, ModelTallies, Outlook, Scan } from '../scan/types';
import { TARGET_NAMES } from '../translate';
import { table } from './frame';

const MOST_ROWS = 15;
const LONGEST_BAR = 30;

/** A file's name may hold a line break, or a terminal's control sequence. */
const visible = (cell: string): string => cell.replace(/\p{Cc}/gu, '?');

function section(title: string, rows: string[][]): string[] {
  if (rows.length === 0) return [];
  return [
    '',
    title,
    ...table(rows.slice(0, MOST_ROWS).map((row) => row.map(visible))).map((line) => `  ${line}`),
    ...(rows.length > MOST_ROWS ? [`  and ${rows.length - MOST_ROWS} more; --json lists all`] : []),
  ];
}

const inBrief = (models: ModelTallies): string =>
  Object.entries(models)
    .map(([model, { lines }]) => `${model} ${lines}`)
    .join(', ');

function firstPlace({ places }: Pick<Finding, 'places'>): string {
  const [[file, [line]]] = Object.entries(places);
  return `${file}:${line}`;
}

function findingRow(finding: Finding): string[] {
  const counterparts = Object.entries(finding.counterparts ?? {}).filter(([, name]) => name);
  const after = counterparts.map(([target, name]) => `${target.toUpperCase()}: ${name}`).join('; ');
  return [finding.name, counted(finding.files, 'file'), counted(finding.lines, 'line'), firstPlace(finding), after];
}

export function scanText(found: Scan, outlooks: Outlook[]): string {
  const models = Object.entries(found.models);
  const most = Math.max(...models.map(([, { lines }]) => lines));
  const bar = (lines: number): string => '#'.repeat(Math.ceil((lines / most) * LONGEST_BAR));
  const total = (tallies: ModelTallies): number => Object.values(tallies).reduce((sum, { lines }) => sum + lines, 0);
  return [
    `${found.folder}: ${counted(found.files, 'source file')}${models.length === 0 ? ', and no GPU code in them. Check that this is the right folder.' : ''}`,
    ...section(
      'Programming models',
      models.map(([model, { files, lines }]) => [model, counted(files, 'file'), counted(lines, 'line'), bar(lines)]),
    ),
    ...section(
      'Lines by folder',
      found.folders
        .toSorted((a, b) => total(b.models) - total(a.models))
        .map((one) => [one.folder, inBrief(one.models)]),
    ),
    ...section(
      'Lines by preprocessor guard',
      found.guards.map((one) => [one.guard, inBrief(one.models)]),
    ),
    ...section('Vendor libraries', found.libraries.map(findingRow)),
    ...section('Queries, managed memory and markers', found.features.map(findingRow)),
    ...section(
      'CUDA and HIP variants with none for Intel',
      found.variants.map(({ cuda, hip }) => [cuda, hip]),
    ),
    ...section(
      'GPU build options',
      found.buildOptions.map((option) => [option.name, firstPlace(option)]),
    ),
    ...section(
      'GPU tests',
      found.testFolders.map(({ folder, files }) => [folder, counted(files, 'file')]),
    ),
    ...section(
      'Not read',
      found.unread.map(({ file, problem }) => [file, problem]),
    ),
    ...outlooks.flatMap(({ target, files, automatic, blockers, order }) => [
      '',
      `${TARGET_NAMES[target].from} to ${TARGET_NAMES[target].to}: ${automatic} of ${counted(files, 'file')} port with no blocker`,
      ...section('Blockers by cause', blockers.map(findingRow)),
      ...section(
        'Suggested order',
        order.map((one) => [one.folder, counted(one.files, 'file'), counted(one.blockers, 'blocker')]),
      ),
    ]),
    '',
  ].join('\n');
}
