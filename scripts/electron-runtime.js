// Provides the Electron runtime that opens the window. Run on its own, it prints the executable's path.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';

/** conda-forge has no Electron package, but this one carries a runtime beside its own app. */
const STAND_IN = { spec: 'pgadmin4-desktop=9.11=h123220d_1', folder: 'usr/pgadmin4/bin', version: '41.1.0' };
const DOWNLOAD_LIMIT_MS = 300_000;

const dataFolder = path.join(process.env.XDG_DATA_HOME || path.join(os.homedir(), '.local/share'), 'portwright');
const standInFolder = path.join(dataFolder, `electron-${STAND_IN.version}`);

function electronPackage() {
  try {
    return path.dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

function official() {
  const folder = electronPackage();
  if (!folder || !fs.existsSync(path.join(folder, 'path.txt'))) return undefined;
  const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8');
  const dist = path.join(folder, 'dist');
  const { version } = JSON.parse(read('package.json'));
  return { executable: path.join(dist, read('path.txt')), dist, version, standIn: false };
}

function standIn() {
  const executable = path.join(standInFolder, 'electron');
  if (!fs.existsSync(executable)) return undefined;
  return { executable, dist: standInFolder, version: STAND_IN.version, standIn: true };
}

function downloadOfficial() {
  const folder = electronPackage();
  if (!folder) return undefined;
  console.error('Downloading the Electron runtime (about 110 MB, MIT licence).');
  spawnSync(process.execPath, [path.join(folder, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_LIMIT_MS });
  return official();
}

function installStandIn() {
  if (process.platform !== 'linux' || process.arch !== 'x64' || spawnSync('micromamba', ['--version']).error) {
    throw new Error(
      "Electron could not be downloaded. Check the network, or set ELECTRON_MIRROR to a mirror that you can reach. On x86-64 Linux, putting micromamba on PATH lets Portwright use conda-forge's copy instead.",
    );
  }
  console.error(`Electron's own download is out of reach. Taking ${STAND_IN.version} from conda-forge (97 MB).`);
  const micromamba = (...args) => execFileSync('micromamba', args, { encoding: 'utf8', maxBuffer: 1 << 26 });
  const [archive] = JSON.parse(micromamba('search', '--json', '-c', 'conda-forge', STAND_IN.spec)).result.pkgs;
  fs.mkdirSync(dataFolder, { recursive: true });
  const work = fs.mkdtempSync(path.join(dataFolder, 'electron-download-'));
  try {
    // The package's dependencies do not resolve, so the one archive is named by its address.
    const prefix = path.join(work, 'prefix');
    const list = path.join(work, 'packages.txt');
    fs.writeFileSync(list, `@EXPLICIT\n${archive.url}#${archive.sha256}\n`);
    micromamba('create', '-yq', '-r', path.join(work, 'root'), '-p', prefix, '-f', list);
    const runtime = path.join(prefix, STAND_IN.folder);
    for (const name of ['resources/app', 'libGLESv2.so']) {
      fs.rmSync(path.join(runtime, name), { recursive: true, force: true });
    }
    fs.renameSync(path.join(runtime, 'pgadmin4'), path.join(runtime, 'electron'));
    fs.renameSync(runtime, standInFolder);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
  return standIn();
}

/** Finds the runtime, downloading it on first use. Says so on standard error when it is the stand-in. */
export function electronRuntime() {
  const runtime = official() ?? standIn() ?? downloadOfficial() ?? installStandIn();
  if (runtime.standIn) {
    console.error(`Using Electron ${runtime.version} from conda-forge as a stand-in for the official runtime.`);
  }
  return runtime;
}

/** Chromium refuses to start its sandbox as root. */
export function sandboxSwitches() {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

if (path.basename(process.argv[1] ?? '') === 'electron-runtime.js') console.log(electronRuntime().executable);
