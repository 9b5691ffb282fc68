// Counts the programs whose HIP port compiles for gfx90a, from Portwright and from hipify-perl.
//
//   npm run bench:hip -- FOLDER... --hip-include DIR [--hipify PATH] [--clang clang++-22] [--cache DIR]
//
// Each folder is a program with a Makefile. Every source that `make` would compile is type-checked for the host and
// compiled to gfx90a assembly; nothing is linked. hipify-perl ports no Makefile, so its output gets the port's flags.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { parse } from 'shell-quote';

const command = new Command()
  .argument('<folders...>')
  .requiredOption('--hip-include <dir>', 'the folder that holds hip/hip_runtime.h')
  .option('--hipify <path>', 'the hipify-perl script')
  .option('--clang <command>', 'a Clang with the AMDGPU back end', 'clang++-22')
  .option('--cache <dir>', 'keeps results, so that only changed ports are compiled again')
  .parse();
const options = command.opts();
const portwright = path.resolve(import.meta.dirname, '../../dist/cli/portwright.js');
const scratch = fs.mkdtempSync(path.join(tmpdir(), 'portwright-hip-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const cache = path.resolve(options.cache ?? scratch);
fs.mkdirSync(cache, { recursive: true });

const SOURCE = /\.(?:cu|cpp|cc|cxx|c|hip)$/;
const CODE = /\.(?:cuh?|c|cc|cpp|cxx|h|hh|hpp|hip|in[cl])$/;
const PASSES = { host: ['--cuda-host-only', '-fsyntax-only'], device: ['--cuda-device-only', '-S', '-o', '/dev/null'] };
// Clang 22 no longer defines the macro that HIP 6 reads the wavefront's size from.
const TARGET = '-x hip --offload-arch=gfx90a -nogpulib -O1 -w -D__AMDGCN_WAVEFRONT_SIZE=64'.split(' ');
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const OPENS_WITH_RUNTIME = /^\s*(?:#include\s*<[\w/.]+>\s*)*?#include\s*[<"]hip\/hip_runtime\.h/;

const run = (program, args, cwd) => spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
const clang = (args, cwd) =>
  run(options.clang, [...TARGET, '-isystem', path.resolve(options.hipInclude), ...args], cwd);
const filesBelow = (root) => fs.readdirSync(root, { recursive: true }).filter((name) => CODE.test(name));

/** HIP's runtime header takes most of the time, so it is precompiled for the units that open with it. */
function precompiled(pass, flags, source) {
  const language = flags.filter((flag) => /^-(?:std|f)/.test(flag));
  if (flags.some((flag) => /^-(?:[DU]|include)/.test(flag))) return [];
  if (!OPENS_WITH_RUNTIME.test(fs.readFileSync(source, 'latin1').replace(COMMENT, ''))) return [];
  const file = path.join(scratch, `${pass}${language.join('')}.pch`);
  const header = path.resolve(options.hipInclude, 'hip/hip_runtime.h');
  if (!fs.existsSync(file)) clang([PASSES[pass][0], ...language, '-S', '-Xclang', '-emit-pch', header, '-o', file]);
  return ['-Xclang', '-include-pch', '-Xclang', file];
}

/** Each source that `make` gives to the HIP compiler, with the flags that affect its meaning. */
function unitsOf(folder) {
  const lines = run('make', ['-n', '-B', '-k', 'HIP_CXX=@hipcc'], folder).stdout.replaceAll('\\\n', ' ').split('\n');
  return lines.flatMap((line) => {
    const words = parse(line.replace(/(-[ID]|-include|-isystem) +/g, '$1')).flatMap((word) => {
      if (word.op === 'glob') return run('sh', ['-c', 'ls -d $0', word.pattern], folder).stdout.split('\n');
      return typeof word === 'string' ? word : [];
    });
    const flags = words.filter((word) => /^-(?:[IDU]|std|i[ns]|f(?!openmp|no-strict-aliasing)|Wno-)/.test(word));
    const sources =
      words.includes('@hipcc') || words.includes('hipcc') ? words.filter((word) => SOURCE.test(word)) : [];
    return sources.map((source) => ({ source, flags }));
  });
}

/** The first error, or '' if every unit compiles. */
function compile(root, folder, units) {
  if (units.length === 0) return 'make compiles nothing';
  const hash = createHash('sha1').update(JSON.stringify([units, options.clang, options.hipInclude]));
  for (const name of filesBelow(root).sort()) hash.update(fs.readFileSync(path.join(root, name)));
  const saved = path.join(cache, hash.digest('hex'));
  const firstError = () => {
    for (const { source, flags } of units) {
      if (!fs.existsSync(path.resolve(folder, source))) return `${source} is missing`;
      for (const [pass, own] of Object.entries(PASSES)) {
        const header = precompiled(pass, flags, path.resolve(folder, source));
        const { status, stderr } = clang([...own, ...flags, ...header, source], folder);
        if (status !== 0) return /.*error.*/.exec(stderr)?.[0] ?? stderr;
      }
    }
    return '';
  };
  if (!fs.existsSync(saved)) fs.writeFileSync(saved, firstError());
  return fs.readFileSync(saved, 'utf8');
}

function port(source, at) {
  const root = path.join(scratch, `port-${at}`);
  run(process.execPath, [portwright, 'port', source, '--to', 'hip', '--out', root]);
  const manifest = JSON.parse(fs.readFileSync(path.join(root, '.portwright/manifest.json')));
  return { name: path.basename(source), root, manifest, units: unitsOf(path.join(root, manifest.folder)) };
}

/** Copies each program's sources, and runs hipify-perl once on all of them. */
function hipify(ports) {
  const paths = ports.flatMap(({ root, manifest }) =>
    Object.values(manifest.files).flatMap(({ source, kind }) => {
      if (!source || kind !== 'text') return [];
      const copy = path.join(`${root}-hipify`, source);
      fs.cpSync(path.join(manifest.source.absolute, path.relative(manifest.folder, source)), copy, {
        dereference: true,
      });
      return CODE.test(source) ? copy : [];
    }),
  );
  run('perl', [path.resolve(options.hipify), '-inplace', '-quiet-warnings', ...paths]);
}

function report(tool, errors) {
  for (const [name, error] of errors) if (error) console.log(`${tool}  ${name}: ${error.slice(0, 200)}`);
  const passed = errors.filter(([, error]) => !error).length;
  console.log(`${tool}: ${passed} of ${errors.length} compile (${((100 * passed) / errors.length).toFixed(1)}%)`);
}

const ports = command.args.map(port);
report(
  'portwright',
  ports.map(({ name, root, manifest, units }) => [name, compile(root, path.join(root, manifest.folder), units)]),
);
if (options.hipify) {
  hipify(ports);
  const errors = ports.map(({ name, root, manifest, units }) => {
    const original = ({ source, flags }) => {
      const ported = manifest.files[path.join(manifest.folder, source)];
      return { source: ported?.source ? path.relative(manifest.folder, ported.source) : source, flags };
    };
    return [name, compile(`${root}-hipify`, path.join(`${root}-hipify`, manifest.folder), units.map(original))];
  });
  report('hipify-perl', errors);
}
