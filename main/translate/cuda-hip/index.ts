import { ArgumentOrder, type OrderedFile } from '../cuda/argument-order';
import { DeviceCode } from '../cuda/device-code';
import { linkNamesOf } from '../cuda/link-names';
import { reachable, type SourceFile } from '../cuda/source-file';
import { spanAt } from '../syntax/outline';
import { WordTable } from '../syntax/word-table';
import type { Project, Translation } from '../types';
import { apiNameRule, MAY_BE_API_NAME, PROPERTY_RULES } from './api-names';
import { isWrittenInHip, ownHipBranches } from './conditions';
import { DEVICE_NAME_RULES } from './device-names';
import { MACRO_RULES, portDirectives } from './directives';
import { PTX_RULES } from './inline-ptx';
import { LIBRARY_RULES } from './libraries';
import { checkLockstep } from './lockstep';
import { HIP_NOTES } from './notes';
import { portOverloads } from './overloads';
import { type FilePort, HipPort, type NameRule, Site } from './port';
import { writePreamble } from './preamble';
import { STRICTNESS_RULES } from './strictness';
import { isSupport, supportFiles } from './support';
import { VECTOR_RULES } from './vectors';
import { WARP_RULES } from './warps';

export { HIP_NOTES } from './notes';
export { HIP_RULES } from './rules';

const RULES = [
  MACRO_RULES,
  WARP_RULES,
  DEVICE_NAME_RULES,
  VECTOR_RULES,
  STRICTNESS_RULES,
  PTX_RULES,
  LIBRARY_RULES,
  PROPERTY_RULES,
];

/** Finds the rules for each distinct word once. */
function ruleTable({ index: { vocabulary }, project }: HipPort, order: ArgumentOrder): WordTable<NameRule[]> {
  const table = new WordTable<NameRule[]>(vocabulary);
  const patterns = [...RULES.flat().map(([pattern]) => pattern), MAY_BE_API_NAME];
  const anyRule = new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})`);
  // Numbers and strings, which are most of the words, sort below any that has a rule.
  for (const word of vocabulary.words.filter((one) => one >= ':' && anyRule.test(one))) {
    const found = RULES.map((rules) => rules.find((rule) => rule[0].test(word))?.[1])
      .concat(apiNameRule(word))
      .filter((rule) => rule !== undefined);
    if (found.length > 0) table.set(word, found);
  }
  for (const [word, rule] of order.rules())
    table.set(word, [...(table.get(word) ?? []), ({ region, at }) => rule(region, at)]);
  for (const [word, text] of project.renames) table.set(word, [(site) => site.rename(text, 'project-rule')]);
  return table;
}

function portFile(out: FilePort, table: WordTable<NameRule[]>): void {
  const ownHip = ownHipBranches(out.file);
  const isOwnHip = (offset: number): boolean => ownHip.length > 0 && spanAt(ownHip, offset) !== undefined;
  portDirectives(out, isOwnHip);
  for (const region of out.file.regions) {
    const { tokens } = region;
    table.visit(tokens, { from: 0, to: tokens.length }, (at, rules) => {
      if (!isOwnHip(tokens.start(at))) for (const rule of rules) rule(new Site(out, region, at));
    });
    portOverloads(out, region);
    if (out.isCuda) checkLockstep(out, region);
  }
  for (const rule of out.afterNames) rule();
}

function orderedFile(out: FilePort): OrderedFile {
  const subject = `${HIP_NOTES['hip-argument-order'].title}.`;
  return { edits: out.edits, stopBuild: (region, at) => new Site(out, region, at).stop('hip-argument-order', subject) };
}

/** The files that only HIP units compile. They count on HIP's own wavefronts, and stay as they are. */
function filesInHip(files: readonly SourceFile[]): Set<SourceFile> {
  const own = new Set(files.filter(isWrittenInHip));
  if (own.size === 0) return own;
  const units = reachable(own, 'includedBy');
  const hasCuda = (file: SourceFile): boolean => /\bcuda[A-Z_]/.test(file.source.text);
  const others = files.filter(
    (file) => (hasCuda(file) && !own.has(file)) || (!units.has(file) && file.includedBy.size === 0),
  );
  const ported = reachable(others, 'includes');
  return new Set(files.filter((file) => own.has(file) || !ported.has(file)));
}

export function translateCudaToHip(project: Project): Translation {
  const port = new HipPort(project);
  const inHip = filesInHip(port.index.files);
  const files = [...port.files.values()].filter(({ file }) => !inHip.has(file));
  let device: DeviceCode | undefined;
  const order = new ArgumentOrder(port.index, () => (device ??= new DeviceCode(port.index)));
  const table = ruleTable(port, order);
  for (const out of files) portFile(out, table);
  order.rewrite('hip-argument-order', (file) => (inHip.has(file) ? undefined : orderedFile(port.files.get(file)!)));
  const needs = new Map(
    files.map((out) => [out.file.path, [...writePreamble(out), ...out.provides.keys()].filter(isSupport)]),
  );
  const edits = files.map((out) => [out.file.path, out.finish()] as const).filter(([, list]) => list.length > 0);
  return {
    edits: new Map(edits),
    added: supportFiles(project, [...needs.values()].flat()),
    ties: { linkNames: linkNamesOf(port.index, order.linkNames), needs },
    notes: files.flatMap(({ notes }) => notes.notes),
  };
}
