// float *v;  cudaMalloc(&v, n);  ->  pw::buffer<float> v;  pw::malloc_device(&v, n);
// scale<<<g, s>>>(v)             ->  pw::with_buffers(pw::launch<scale>(g, s))(v)
import type { Region } from '../../cuda/source-file';
import type { Declaration } from '../../syntax/declarations';
import type { Span } from '../../syntax/tokens';
import type { FilePort, Site } from '../file-port';
import { Allocations } from './follow';

const RULE = 'sycl.buffer';

/** A buffer is a handle, so `const` says nothing of its elements. */
function bufferOf(port: FilePort, region: Region, type: Span): string {
  port.topics.add('buffers');
  return `pw::buffer<${port.render(region, type, (at) => region.tokens.at(at) === 'const')}>`;
}

/** Splits the declaration wherever buffers and other variables meet. */
function redeclare({ port, region }: Site, { specifiers, declarators }: Declaration, names: ReadonlySet<number>): void {
  const { tokens } = region;
  const [plain, buffer] = [port.render(region, specifiers), bufferOf(port, region, specifiers)];
  declarators.forEach(({ name, shape }, position) => {
    const isBuffer = names.has(name);
    const type = `${isBuffer ? buffer : plain} `;
    const end = tokens.start(isBuffer ? name : shape.from);
    if (position === 0) {
      if (isBuffer) port.edits.replace(tokens.start(specifiers.from), end, type, RULE);
    } else if (isBuffer !== names.has(declarators[position - 1].name)) {
      port.edits.replace(tokens.start(shape.from - 1), end, `; ${type}`, RULE);
    } else if (isBuffer) port.edits.replace(tokens.start(shape.from), end, '', RULE);
  });
}

function wrapLaunch({ port, region, at }: Site): void {
  const start = region.tokens.start(at);
  if (port.isRepeat(`buffers ${start}`)) return;
  const opening = port.edits.finish().findLast((edit) => edit.start < start && edit.text.startsWith('pw::launch'));
  // A pointer to a kernel takes its arguments as plain bytes.
  if (!opening || opening.text === 'pw::launch(')
    return port.stopBuild('sycl-buffers', region, at, 'This kernel is chosen at run time.');
  if (opening.text.endsWith('PW_KERNEL('))
    return port.stopBuild('sycl-buffers', region, at, 'This kernel may take a reference or an object.');
  opening.text = `pw::with_buffers(${opening.text}`;
  port.insertBefore(region, at, ')', RULE);
}

export function useBuffers(ports: readonly FilePort[]): void {
  const { holders, sources, launches, casts, lost } = new Allocations(ports);
  for (const { port, region, at, cause } of lost) port.stopBuild('sycl-buffers', region, at, cause);
  if (lost.length > 0) return;
  const all = [...holders.values()];
  for (const declaration of new Set(all.map(({ local }) => local.declaration))) {
    const declared = all.filter(({ local }) => local.declaration === declaration);
    redeclare(declared[0], declaration, new Set(declared.map(({ at }) => at)));
  }
  for (const { region, outline } of sources) {
    const { tokens } = region;
    const port = ports.find(({ file }) => file === region.file)!;
    let from = outline.from;
    while (/^(?:static|inline|__host__)$/.test(tokens.at(from))) from++;
    const type = bufferOf(port, region, { from, to: outline.nameIndex - 1 });
    port.edits.replace(tokens.start(from), tokens.start(outline.nameIndex), `${type} `, RULE);
  }
  for (const { port, region, span } of casts) port.remove(region, span, RULE);
  launches.forEach(wrapLaunch);
}
