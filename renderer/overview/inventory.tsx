import type { ReactNode } from 'react';
import type { Finding, ModelTallies, Places, Scan, ScannedModel, Tally } from '../../main/scan/types';
import { number, plural } from '../format';
import { useProject } from '../state/project';
import { setPortOptions } from '../state/porting';
import { Bar } from '../ui/bar';
import { Figure, openScanned } from './figure';
import { MODEL_NAMES } from './models';
import { Table } from './table';

const inWords = ({ lines, files }: Tally): string => `${plural(lines, 'line')} in ${plural(files, 'file')}`;
const topFolder = (file: string): string => (file.includes('/') ? file.slice(0, file.indexOf('/')) : '.');

function narrowed(places: Places, keep: (file: string, line: number) => unknown): Places {
  return Object.fromEntries(
    Object.entries(places).map(([file, lines]) => [file, lines.filter((line) => keep(file, line))]),
  );
}

export function Findings({ title, findings }: { title: string; findings: Finding[] }): ReactNode {
  const mapped = findings.some((finding) => finding.counterparts);
  return (
    <Table
      title={title}
      columns={['Name', 'Where', ...(mapped ? ['With SYCL', 'With HIP'] : [])]}
      items={findings}
      cells={({ name, places, counterparts, ...tally }) => [
        name,
        <Figure of={name} places={() => places}>
          {inWords(tally)}
        </Figure>,
        ...(mapped ? [counterparts?.sycl ?? 'none', counterparts?.hip ?? 'none'] : []),
      ]}
    />
  );
}

function Include({ folder }: { folder: string }): ReactNode {
  const { options, target } = useProject((state) => state.project)!;
  const { exclude = [] } = options;
  if (!target || folder === '.') return folder === '.' ? <span className="muted">files at the top</span> : folder;
  const included = !exclude.includes(folder);
  const toggle = (): void =>
    setPortOptions({ exclude: included ? [...exclude, folder] : exclude.filter((one) => one !== folder) });
  return (
    <label className="check" title="Include this folder in the port">
      <input type="checkbox" checked={included} onChange={toggle} />
      {folder}
    </label>
  );
}

export function Models({ scan }: { scan: Scan }): ReactNode {
  const models = Object.entries(scan.models).sort(([, a], [, b]) => b.lines - a.lines) as [
    ScannedModel,
    Tally & { places: Places },
  ][];
  const byModel = (tallies: ModelTallies, where: string, keep: Parameters<typeof narrowed>[1]): ReactNode[] =>
    models.map(
      ([model, { places }]) =>
        tallies[model] && (
          <Figure of={`${MODEL_NAMES[model]} ${where}`} places={() => narrowed(places, keep)}>
            {number(tallies[model].lines)}
          </Figure>
        ),
    );
  const names = models.map(([model]) => MODEL_NAMES[model]);
  return (
    <>
      <Table
        title={`Programming models in ${plural(scan.files, 'source file')}`}
        className="chart"
        items={models}
        cells={([model, tally]) => [
          MODEL_NAMES[model],
          <Bar
            share={tally.lines / models[0][1].lines}
            tone="accent"
            text={
              <Figure of={MODEL_NAMES[model]} places={() => tally.places}>
                {inWords(tally)}
              </Figure>
            }
          />,
        ]}
      />
      <Table
        title="Lines by folder"
        columns={['Folder', ...names]}
        items={scan.folders.length > 1 ? scan.folders : []}
        cells={({ folder, models }) => [
          <Include folder={folder} />,
          ...byModel(models, `in ${folder}`, (file) => topFolder(file) === folder),
        ]}
      />
      <Table
        title="Lines by preprocessor guard"
        columns={['Guard', ...names]}
        items={scan.guards}
        cells={({ guard, models, places }) => [
          <code>{guard}</code>,
          ...byModel(models, `under ${guard}`, (file, line) => places[file]?.includes(line)),
        ]}
      />
    </>
  );
}

export function Dependencies({ scan }: { scan: Scan }): ReactNode {
  const link = (file: string): ReactNode => (
    <button className="link" onClick={() => openScanned(file)}>
      {file}
    </button>
  );
  return (
    <>
      <Findings title="Vendor libraries" findings={scan.libraries} />
      <Findings title="Queries, managed memory and markers" findings={scan.features} />
      <Table
        title="Files for CUDA and HIP, with none for an Intel GPU"
        columns={['CUDA', 'HIP']}
        items={scan.variants}
        cells={({ cuda, hip }) => [link(cuda), link(hip)]}
      />
      <Findings title="GPU options of the build" findings={scan.buildOptions} />
      <Table
        title="GPU tests"
        items={scan.testFolders}
        cells={({ folder, files }) => [folder, plural(files, 'file')]}
      />
      <Table title="Files that could not be read" items={scan.unread} cells={({ file, problem }) => [file, problem]} />
    </>
  );
}
