import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { setReviewed } from '../../main/port';
import { report } from '../../main/report';
import { cli } from '../support/cli';
import { contentsOf, cudaText, ported, projectWith } from '../support/ports';

const BLOCKED = '__global__ void k() {}\n__global__ void outer() { k<<<1, 1>>>(); }\n';
const withoutState = (files) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => !/^\.(git|portwright)\//.test(name)));

describe('patch', () => {
  async function portOfRepository() {
    const project = projectWith(
      {
        'app/a.cu': cudaText('one', 'two'),
        'app/crlf "é" $(x).cu': Buffer.from(`// caf\xe9\n${cudaText('three')}`.replaceAll('\n', '\r\n'), 'latin1'),
        'app/short.cu': cudaText('four').trimEnd(),
        'app/only-renamed.cu': 'int plain;\n',
        'app/run.sh': '#!/bin/sh\n',
        'app/x.bin': Buffer.from(Array.from({ length: 999 }, (_, at) => (at * at) % 251)),
      },
      'sycl',
    );
    const { source, out, port } = project;
    const git = (...args) => execFileSync('git', ['-C', source.folder, ...args], { encoding: 'utf8', stdio: 'pipe' });
    git('init');
    git('add', '.');
    git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Start');
    const { manifest } = await port({ source: source.at('app') });
    expect(manifest.commit).toBe(git('rev-parse', 'HEAD').trim());
    out.edit('a.cpp', '// one is next', '// by hand');
    out.write('mine.h', '#pragma once\n');
    const apply = async (...flags) => {
      await cli(['report', out.folder, '--format', 'patch', '--out', `${project.top}/port.patch`, ...flags]);
      git('apply', '--index', `${project.top}/port.patch`);
    };
    return { ...project, git, apply };
  }

  test('git apply turns the original into the port, with renames', async () => {
    const { source, out, git, apply } = await portOfRepository();
    await apply();
    expect(contentsOf(source.at('app'))).toEqual(withoutState(contentsOf(out.folder)));
    expect(git('status', '--short')).toContain('R  app/only-renamed.cu -> app/only-renamed.cpp');
  });

  test('or adds the port beside the original', async () => {
    const { source, out, apply } = await portOfRepository();
    const original = contentsOf(source.at('app'));
    await apply('--beside');
    expect(contentsOf(source.at('app'))).toEqual(original);
    expect(contentsOf(source.at('app-sycl'))).toEqual(withoutState(contentsOf(out.folder)));
    expect(fs.statSync(source.at('app-sycl/run.sh')).mode & 0o100).toBe(0o100);
  });

  test('is refused while a conflict is open', async () => {
    const { source, out, port, open } = await ported({ 'a.cu': cudaText('one') });
    out.edit('a.cpp', '= 1', '= 2');
    source.edit('a.cu', '= 1', '= 3');
    await port();
    await expect(report(open(), 'patch')).rejects.toThrow(/a.cpp still has a conflict/);
  });
});

test('SARIF gives each note its rule, level and place', async () => {
  const { source, open, result } = await ported({ 'my dir/a#1.cu': BLOCKED });
  const { version, runs } = JSON.parse(`${await report(open(), 'sarif')}`);
  const [{ tool, results, originalUriBaseIds }] = runs;
  expect(version).toBe('2.1.0');
  expect(results).toMatchObject([{ ruleId: result.notes[0].code, level: 'error' }]);
  expect(tool.driver.rules).toMatchObject([{ id: results[0].ruleId, help: { text: expect.any(String) } }]);
  const { artifactLocation, region } = results[0].locations[0].physicalLocation;
  const place = new URL(artifactLocation.uri, originalUriBaseIds[artifactLocation.uriBaseId].uri);
  expect([fs.realpathSync(place), region.startLine]).toEqual([source.at('my dir/a#1.cu'), 2]);
});

test("the HTML page stands alone, tells the review's state, and keeps the user's text as text", async () => {
  const { out, open } = await ported({
    'a.cu': cudaText('one'),
    '<img src=x>.cu': `${BLOCKED}cudaError_t e; // </table><script>é</script>\n`,
  });
  out.edit('a.cpp', '// one is next', '// by hand');
  setReviewed(open(), 'a.cpp', true);
  const page = `${await report(open(), 'html')}`;
  expect(page).not.toMatch(/<(script|img|link)|url\(/);
  for (const part of ['&#60;script&#62;é', '// by hand', 'Edited by hand', 'Reviewed.', 'blocker', 'not verified'])
    expect(page).toContain(part);
});

describe('explain', () => {
  test.each([
    ['cudaMemcpy', /SYCL: pw::\w+.*\n {2}HIP: hipMemcpy/],
    ['cuLaunchKernel', /driver API\n {2}HIP: hipModuleLaunchKernel/],
    ['name-clash', /\(tip; Any target\)/],
    ['build-flag', /\(rule\)/],
  ])('%s', async (name, meaning) => {
    expect((await cli(['explain', name])).stdout).toMatch(meaning);
  });

  test.each([
    ['memcpyas', /Did you mean cudaMemcpyAsync/],
    ['constructor', /neither a note code nor a CUDA name/],
  ])('does not know %s', async (name, message) => {
    expect(await cli(['explain', name])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });
});
