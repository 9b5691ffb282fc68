import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readSettings } from '../../main/build/settings';
import { resourcePath } from '../../main/resources';
import { bundledSamples, cloneSamples, createFromSample, findSample, listSamples } from '../../main/samples';
import { ICPX_FLAGS } from '../../main/translate/build-files/sycl';
import { folderWith, recorder } from '../support/jobs';
import { withEnvironment } from '../support/machine';
import { contentsOf } from '../support/ports';

const described = (facts) => JSON.stringify({ languages: [{ cpp: {} }], toolchain: ['dpcpp'], ...facts });
const checkout = () =>
  folderWith({
    'common/shared.hpp': '// shared\n',
    'Direct/wave/sample.json': described({
      name: 'Wave',
      targetDevice: ['CPU', 'GPU'],
      ciTests: { linux: [{ steps: ['mkdir build', 'cd build', 'cmake -D FAST=1 ..', 'make', 'make run_small'] }] },
    }),
    'Direct/wave/CMakeLists.txt': 'add_custom_target(run_small SYCL_DEVICE_FILTER=gpu N=2 ./wave 16 in.dat)\n',
    'Direct/wave/src/wave.cpp': '#include "shared.hpp"\n',
    'Direct/wave/data/in.dat': '',
    'Libraries/wave/sample.json': described({ name: 'Fourier', targetDevice: ['GPU'], dependencies: ['mkl'] }),
    'Tools/broken/sample.json': '{',
  });
const ownOf = (samples) => samples.filter(({ origin }) => origin === 'oneapi');

test('each bundled sample is listed with a name and a description', () => {
  const samples = bundledSamples();
  expect(samples.map(({ id }) => id).sort()).toEqual(fs.readdirSync(resourcePath('samples')));
  expect(samples.filter(({ name, description }) => !name || !description)).toEqual([]);
});

test.each(['templates/sycl', 'samples/sycl-matrix-product'])('%s has the flags that ports get', (folder) => {
  expect(fs.readFileSync(resourcePath(folder, 'CMakeLists.txt'), 'utf8')).toContain(`"${ICPX_FLAGS.join(' ')}"`);
});

test('every sample.json of a checkout is listed, a damaged one too, and can be searched for', () => {
  const from = checkout();
  const idsOf = (filter) => ownOf(listSamples(from, filter)).map(({ id }) => id);
  expect(idsOf({})).toEqual(['Direct/wave', 'Libraries/wave', 'Tools/broken']);
  expect(idsOf({ language: 'sycl', device: 'cpu' })).toEqual(['Direct/wave']);
  expect(ownOf(listSamples(from, { search: 'wave FOURIER' }))).toMatchObject([{ needs: ['mkl'] }]);
  expect(() => findSample('wave', from)).toThrow(/Direct\/wave\nLibraries\/wave/);
});

test('a project made from one stands alone, and runs as its steps say', async () => {
  const folder = createFromSample('Direct/wave', `${folderWith()}/new`, checkout());
  expect(fs.readFileSync(`${folder}/src/shared.hpp`, 'utf8')).toBe('// shared\n');
  const { port, runs } = await readSettings(folder);
  expect(port.defines).toEqual({ FAST: '1' });
  expect(runs).toEqual([{ name: 'run_small', program: 'wave', args: ['16', 'data/in.dat'], env: { N: '2' } }]);
});

test('what it takes from a folder beside it comes along, and it runs where its input is', async () => {
  const from = folderWith({
    'graph/common/flags.cmake': '',
    'graph/common/query.hpp': '// query\n',
    'graph/dot/sample.json': described({ name: 'Dot', ciTests: { linux: [{ steps: ['make', './dot'] }] } }),
    'graph/dot/CMakeLists.txt':
      'include(${CMAKE_SOURCE_DIR}/../common/flags.cmake)\nfile(COPY src/k.cl DESTINATION .)\n',
    'graph/dot/src/dot.cpp': '#include "../../common/query.hpp"\n',
    'graph/dot/src/k.cl': '',
  });
  const folder = createFromSample('dot', `${folderWith()}/new`, from);
  expect(contentsOf(folder)).toMatchObject({
    'CMakeLists.txt': expect.stringContaining('}/common/flags.cmake'),
    'common/flags.cmake': '',
    'common/query.hpp': '// query\n',
    'src/dot.cpp': '#include "../common/query.hpp"\n',
  });
  expect((await readSettings(folder)).runs).toMatchObject([{ program: 'dot', directory: 'src' }]);
});

test('a folder with files in it is left alone', () => {
  expect(() => createFromSample('jacobi', folderWith({ 'README.md': 'mine' }))).toThrow(/holds other files/);
});

test('a clone that fails leaves no checkout, and one that works is listed from then on', async () => {
  withEnvironment({ XDG_DATA_HOME: folderWith() });
  const repository = checkout();
  await expect(cloneSamples(recorder(), repository)).rejects.toThrow(/could not be cloned/);
  expect(ownOf(listSamples())).toEqual([]);
  const git = (...args) => execFileSync('git', ['-C', repository, ...args], { stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Start');
  await cloneSamples(recorder(), repository);
  expect(ownOf(listSamples())).toHaveLength(3);
});
