import { linkNamesOf } from '../cuda/link-names';
import { isQualified } from '../cuda/ownership';
import { reachable, type SourceFile } from '../cuda/source-file';
import { spanAt } from '../syntax/outline';
import type { Project, Translation } from '../types';
import { apiNameRule } from './api-names';
import { counterpartMacro, isWrittenInHip, ownHipBranches, VERSION_MACROS } from './conditions';
import { deviceNameRule } from './device-names';
import { portDirectives, portedMacro } from './directives';
import { ptxRule } from './inline-ptx';
import { libraryRule } from './libraries';
import { checkLockstep } from './lockstep';
import { portOverloads } from './overloads';
import { type FilePort, HipPort, type NameRule, Site } from './port';
import { writePreamble } from './preamble';
import { strictnessRule } from './strictness';
import { isSupport, supportFiles } from './support';
import { vectorRule } from './vectors';
import { warpRule } from './warps';

export { HIP_NOTES } from './notes';
export { HIP_RULES } from './rules';

function macroRule(word: string): NameRule | undefined {
  if (word !== '__CUDA_ARCH__' && !VERSION_MACROS[word] && !counterpartMacro(word)) return undefined;
  return (site) => {
    const isDefined = site.region.macro && site.at === 0;
    if (!isDefined && !isQualified(site.region, site.at))
      site.rename(portedMacro(site.out, word, false)!, 'hip-condition');
  };
}

const RULE_FINDERS = [
  macroRule,
  warpRule,
  deviceNameRule,
  vectorRule,
  strictnessRule,
  ptxRule,
  libraryRule,
  apiNameRule,
];

/** Finds the rules for each distinct word once, so that a token costs one look-up. */
function ruleTable({ renames }: Project): (word: string) => readonly NameRule[] {
  const rules = new Map<string, NameRule[]>();
  for (const [word, text] of renames) rules.set(word, [(site) => site.rename(text, 'project-rule')]);
  return (word) => {
    let found = rules.get(word);
    if (!found) rules.set(word, (found = RULE_FINDERS.flatMap((find) => find(word) ?? [])));
    return found;
  };
}

function portFile(out: FilePort, rulesFor: (word: string) => readonly NameRule[]): void {
  const ownHip = ownHipBranches(out.file);
  const isOwnHip = (offset: number): boolean => ownHip.length > 0 && spanAt(ownHip, offset) !== undefined;
  portDirectives(out, isOwnHip);
  for (const region of out.file.regions) {
    const { words, starts } = region.tokens;
    for (let at = 0; at < words.length; at++) {
      if (words[at].length === 1 && !out.port.project.renames.size) continue;
      const rules = rulesFor(words[at]);
      if (rules.length > 0 && !isOwnHip(starts[at])) for (const rule of rules) rule(new Site(out, region, at));
    }
    portOverloads(out, region);
    if (out.isCuda) checkLockstep(out, region);
  }
  for (const rule of out.afterNames) rule();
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
  const rulesFor = ruleTable(project);
  for (const out of files) portFile(out, rulesFor);
  const needs = new Map(
    files.map((out) => [out.file.path, [...writePreamble(out), ...out.provides.keys()].filter(isSupport)]),
  );
  const edits = files.map((out) => [out.file.path, out.finish()] as const).filter(([, list]) => list.length > 0);
  return {
    edits: new Map(edits),
    added: supportFiles(project, [...needs.values()].flat()),
    ties: { linkNames: linkNamesOf(port.index), needs },
    notes: files.flatMap(({ notes }) => notes.notes),
  };
}
