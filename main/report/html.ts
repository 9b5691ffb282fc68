import fs from 'node:fs';
import path from 'node:path';
import { addTo } from '../lists';
import {
  conflictsOf,
  fileStates,
  viewFile,
  type FileState,
  type Hunk,
  type Port,
  type TargetDescription,
  type TextView,
} from '../port';
import { splitLines } from '../port/line-diff';
import { resourcePath } from '../resources';
import { TARGET_NAMES } from '../translate';
import { textAsPath } from '../translate/build-files/words';
import type { Note } from '../translate/types';
import { CONTEXT_LINES } from './git-diff';

/** Markup, as opposed to text that has yet to be escaped. */
class Markup {
  constructor(readonly text: string) {}
}

type Content = string | number | Markup | Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(values[index] ?? '')).join(''));
}

function hunkRows(view: TextView, { rules }: TargetDescription): Content {
  const [left, right] = [view.original, view.current].map((text) => splitLines(textAsPath(text)));
  const cells = (lines: string[], at: number | undefined, kind: string): Markup =>
    at === undefined
      ? markup`<td><td>`
      : markup`<td class="n">${at + 1}<td class="${kind}">${lines[at].replace(/\r?\n$/, '')}`;
  const rows = (count: number, row: (index: number) => Content): Content =>
    Array.from({ length: count }, (_, index) => markup`<tr>${row(index)}\n`);
  const context = (from: number, to: number, shift: number): Content =>
    rows(to - from, (index) => [cells(left, from + index, ''), cells(right, from + index + shift, '')]);
  const reasons = ({ rules: used, handEdited, reviewed }: Hunk): Content => [
    used.map((rule) => markup`<b>${rules[rule]?.title ?? rule}.</b> ${rules[rule]?.why ?? ''} `),
    handEdited ? markup`<b>Edited by hand.</b> ` : '',
    reviewed ? markup`<i>Reviewed.</i>` : '',
  ];
  let shown = 0;
  return view.hunks.map((hunk, index) => {
    const { original, current } = hunk;
    const lead = context(Math.max(shown, original.from - CONTEXT_LINES), original.from, current.from - original.from);
    shown = Math.min(original.to + CONTEXT_LINES, view.hunks[index + 1]?.original.from ?? left.length);
    const at = ({ from, to }: Hunk['original'], offset: number): number | undefined =>
      from + offset < to ? from + offset : undefined;
    const changed = rows(Math.max(original.to - original.from, current.to - current.from), (offset) => [
      cells(left, at(original, offset), 'old'),
      cells(right, at(current, offset), hunk.handEdited ? 'hand' : 'new'),
    ]);
    return [
      lead,
      markup`<tr><td colspan="4" class="why">${reasons(hunk)}\n`,
      changed,
      context(original.to, shown, current.to - original.to),
    ];
  });
}

function fileSection(port: Port, state: FileState, description: TargetDescription): Content {
  const { path: file, source, status, hunks, reviewedHunks } = state;
  const name = source && source !== file ? `${source} → ${file}` : file;
  const view = status === 'added' || status === 'deleted' ? undefined : viewFile(port, file);
  if (view?.kind !== 'text') return markup`<p><code>${name}</code> <span>${status}</span>\n`;
  return markup`<details><summary><code>${name}</code> <span>${status}, ${reviewedHunks} of ${hunks} hunks reviewed</span></summary>
<table class="diff"><col class="n"><col><col class="n"><col>${hunkRows(view, description)}</table></details>\n`;
}

function noteSections(notes: Note[], { notes: kinds }: TargetDescription): Content {
  const byCode = new Map<string, Note[]>();
  for (const note of notes) addTo(byCode, note.code, note);
  return Array.from(byCode, ([code, group]) => {
    const advice = kinds[code]?.advice ?? '';
    const items = group.map(
      ({ file, line, message }) => markup`<li><code>${file}:${line}</code> ${message.replace(advice, '')}\n`,
    );
    return markup`<h3><span class="${group[0].severity}">${group[0].severity}</span> ${kinds[code]?.title ?? code} <code>${code}</code></h3>
<p>${advice}<ul>${items}</ul>\n`;
  });
}

/** One page with no script and nothing to fetch. `verdicts` are lines about the latest runs. */
export function htmlReport(port: Port, description: TargetDescription, verdicts: string[]): string {
  const { source, target, commit, notes, options } = port.manifest;
  const title = `${path.basename(source)}: ${TARGET_NAMES[target].from} to ${TARGET_NAMES[target].to}`;
  const states = fileStates(port);
  const changed = states.filter(({ status }) => status !== 'mirrored');
  const sum = (key: 'hunks' | 'reviewedHunks'): number => changed.reduce((total, state) => total + state[key], 0);
  const facts = {
    Source: commit ? `${source} at ${commit}` : source,
    Translator: options.engine ?? 'built in',
    Files: `${changed.length} changed or added, of ${states.length}`,
    Reviewed: `${sum('reviewedHunks')} of ${sum('hunks')} hunks`,
    Verdict: verdicts.length > 0 ? verdicts.map((line) => markup`<div>${line}</div>`) : 'not verified',
  };
  const conflicts = conflictsOf(port).map(({ file, message }) => markup`<li><code>${file}</code> ${message}`);
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>${title}</title>
<style>${new Markup(fs.readFileSync(resourcePath('report.css'), 'utf8'))}</style>
<main>
<h1>${title}</h1>
<dl>${Object.entries(facts).map(([name, value]) => markup`<dt>${name}<dd>${value}`)}</dl>
${conflicts.length > 0 ? markup`<h2>Conflicts</h2><ul>${conflicts}</ul>` : ''}
<h2>Notes</h2>
${notes.length > 0 ? noteSections(notes, description) : markup`<p>None.`}
<h2>Changes</h2>
${changed.map((state) => fileSection(port, state, description))}</main>
</html>
`.text;
}
