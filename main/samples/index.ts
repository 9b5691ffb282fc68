import fs from 'node:fs';
import path from 'node:path';
import { UsageError, WorkError } from '../errors';
import { causeOf, readIfThere } from '../port/files';
import { resourcePath } from '../resources';
import { cmakeTargetName } from '../translate/build-files/generate-cmake';
import { clonedSamples, oneapiSamples } from './oneapi';
import { completeCopy } from './oneapi-copy';
import type { Sample, SampleFilter } from './types';

export { cloneSamples, ONEAPI_REPOSITORY } from './oneapi';
export type * from './types';

const BUNDLED = {
  jacobi: 'CUDA',
  'vector-add': 'CUDA',
  'matrix-product': 'CUDA',
  'sycl-matrix-product': 'SYCL',
  'heat-openmp': 'OpenMP',
  'pytorch-training': 'Python',
};

/** The README's Markdown, which is the sample's own text and must be shown as text. */
export function sampleReadme({ folder }: Pick<Sample, 'folder'>): string {
  const name = fs.readdirSync(folder).find((one) => /^readme(?:\.md|\.txt)?$/i.test(one));
  return name && fs.lstatSync(path.join(folder, name)).isFile() ? readIfThere(path.join(folder, name), 'utf8')! : '';
}

export function bundledSamples(): Sample[] {
  return Object.entries(BUNDLED).map(([id, language]) => {
    const folder = resourcePath('samples', id);
    const [heading, description] = sampleReadme({ folder }).split(/\r?\n\r?\n/);
    const name = heading.slice('# '.length);
    return {
      id,
      origin: 'bundled',
      name,
      description,
      folder,
      languages: [language],
      devices: ['CPU', 'GPU'],
      categories: [],
      needs: [],
    };
  });
}

/** The bundled samples, then those of a checkout of oneAPI-samples: the given one, or else the cloned one. */
export function listSamples(checkout?: string, filter: SampleFilter = {}): Sample[] {
  const from = checkout ?? (fs.existsSync(clonedSamples()) ? clonedSamples() : undefined);
  return filterSamples([...bundledSamples(), ...(from ? oneapiSamples(from) : [])], filter);
}

export function filterSamples(samples: Sample[], { search = '', language, device }: SampleFilter): Sample[] {
  const has = (list: string[], wanted?: string): boolean =>
    !wanted || list.some((one) => one.toLowerCase() === wanted.toLowerCase());
  return samples.filter((sample) => {
    const text = [sample.id, sample.name, sample.description, ...sample.categories].join(' ').toLowerCase();
    const isFound = search
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word));
    return isFound && has(sample.languages, language) && has(sample.devices, device);
  });
}

/** By its id, or by the end of its id if only one sample has that. */
export function findSample(id: string, checkout?: string): Sample {
  const all = id in BUNDLED && !checkout ? bundledSamples() : listSamples(checkout);
  const exact = all.find((sample) => sample.id === id);
  const found = exact ? [exact] : all.filter((sample) => sample.id.endsWith(`/${id}`));
  if (found.length === 1) return found[0];
  if (found.length === 0) throw new UsageError(`There is no sample "${id}". "portwright samples" lists them.`);
  throw new UsageError(
    `Several samples are called "${id}". Name one of:\n${found.map((sample) => sample.id).join('\n')}`,
  );
}

function copyInto(source: string, destination: string): string {
  const folder = path.resolve(destination);
  let isOurs = false;
  try {
    if (fs.existsSync(folder) && fs.readdirSync(folder).length > 0) {
      throw new UsageError(`${folder} holds other files. Choose a new or empty folder.`);
    }
    fs.mkdirSync(folder, { recursive: true });
    isOurs = true;
    fs.cpSync(source, folder, { recursive: true, verbatimSymlinks: true });
  } catch (error) {
    // Half a copy would stand in the way of the next attempt.
    for (const name of isOurs ? fs.readdirSync(folder) : []) fs.rmSync(path.join(folder, name), { recursive: true });
    throw new WorkError(`The project cannot be created in ${folder}: ${causeOf(error)}.`);
  }
  return folder;
}

/** Copies a sample into a new folder, and gives that folder. */
export function createFromSample(id: string, destination: string, checkout?: string): string {
  const sample = findSample(id, checkout);
  const folder = copyInto(sample.folder, destination);
  if (sample.origin === 'oneapi') completeCopy(sample, folder);
  return folder;
}

/** Makes a CMake project that is named after its folder, and gives that folder. */
export function newSyclProject(destination: string): string {
  const folder = copyInto(resourcePath('templates', 'sycl'), destination);
  const buildFile = path.join(folder, 'CMakeLists.txt');
  const name = cmakeTargetName(path.basename(folder));
  fs.writeFileSync(buildFile, fs.readFileSync(buildFile, 'utf8').replaceAll('new_project', name));
  return folder;
}
