import fs from 'node:fs';
import path from 'node:path';
import { openPort, portProject } from '../../main/port';
import { folderWith } from './jobs';

/** A CUDA file with one kernel and one call for each name. */
export const cudaText = (...names: string[]) =>
  [
    '#include <cuda_runtime.h>\n',
    ...names.map(
      (name) =>
        `\n__global__ void ${name}(int *a) {\n  a[threadIdx.x] = 1; // ${name}\n}\n\n` +
        `void run_${name}(int *a) {\n  cudaMemset(a, 0, sizeof "${name}");\n  // ${name} is next\n  ${name}<<<1, 4>>>(a);\n}\n`,
    ),
  ].join('');

function filesIn(folder: string) {
  const at = (name: string) => path.join(folder, name);
  return {
    folder,
    at,
    has: (name: string) => fs.existsSync(at(name)),
    read: (name: string) => fs.readFileSync(at(name), 'latin1'),
    write: (name: string, text: string) => folderWith({ [name]: Buffer.from(text, 'latin1') }, folder),
    remove: (name: string) => fs.rmSync(at(name), { recursive: true }),
    edit(name: string, from: string, to: string) {
      if (!this.read(name).includes(from)) throw new Error(`${name} has no "${from}"`);
      this.write(name, this.read(name).replace(from, to));
    },
  };
}

/** A source folder with these files, and the place for its port. `port` makes the port, or ports again. */
export function projectWith(files = {}, target = 'hip') {
  const top = folderWith();
  const [source, out] = ['source', 'port'].map((name) => filesIn(path.join(top, name)));
  folderWith(files, source.folder);
  return {
    top,
    source,
    out,
    port: (request = {}) => portProject({ source: source.folder, target, out: out.folder, ...request }),
    open: () => openPort(out.folder),
  };
}

export async function ported(files, target = 'hip', request = {}) {
  const project = projectWith(files, target);
  return { ...project, result: await project.port(request) };
}

/** The texts of a port, by path, less what is only there to save time. */
export function contentsOf(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter(
    (name) => !name.startsWith('.portwright/cache') && fs.statSync(`${folder}/${name}`).isFile(),
  );
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(`${folder}/${name}`, 'latin1')]));
}
