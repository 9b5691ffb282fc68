import { CUDA_NAMES } from '../catalogue';
import { ArgumentOrder } from '../cuda/argument-order';
import { linkNamesOf } from '../cuda/link-names';
import { Space } from '../cuda/project-index';
import { WordTable } from '../syntax/word-table';
import type { Translator } from '../types';
import { useBuffers } from './buffers';
import { FIRST_HEADER, firstHeaderText } from './command-line-macros';
import { PortContext } from './context';
import { keepIdleWorkItems } from './divergence/idle-work-items';
import { keepLockstep } from './divergence/lockstep';
import { FilePort, type TokenRule } from './file-port';
import { withOwnHeaders } from './header-variants';
import { noteDivergentCollectives } from './libraries/divergence';
import { libraryRules } from './libraries/names';
import { translateApiName, translateGroupsNamespace } from './rules/api-names';
import { C_LIBRARY_RULES } from './rules/c-library';
import { translateDeviceVariable } from './rules/device-globals';
import { MACRO_RULES, translateDirectives } from './rules/directives';
import { translateInlinePtx } from './rules/inline-ptx';
import { translateKernelAddress } from './rules/kernel-addresses';
import { translateObjectParameters } from './rules/kernel-parameters';
import { isExtentsMacro, translateExtentsMacro, translateLaunch } from './rules/launches';
import { translateLocalMemory } from './rules/local-memory';
import { translatePaste } from './rules/pasted-names';
import { noteIndexBounds } from './rules/index-bounds';
import { QUALIFIER_RULES } from './rules/qualifiers';
import { noteRecursion } from './rules/recursion';
import { checkKernelForMacro } from './rules/reference-arguments';
import { SHIFT_RULES } from './rules/shift-counts';
import { mayBeCuda, noteUnknownName } from './rules/unknown-names';
import { noteGridBarrier, noteSpinLock, noteVirtual } from './rules/unsupported';
import { translateVariableUse } from './rules/variable-uses';
import { WORK_ITEM_RULES } from './rules/work-item';
import { useOnlyStandardSycl } from './standard';
import { addSupport } from './support';

export { SYCL_NOTES } from './notes';
export { SYCL_RULES } from './reasons';

/** The rule for each word: CUDA's own, then the project's kernels, variables and macros. */
function rulesByWord(context: PortContext, order: ArgumentOrder): WordTable<TokenRule> {
  const { index, variables, kernelParameters, project } = context;
  const rules = new WordTable<TokenRule>(index.vocabulary);
  const add = (word: string, rule: TokenRule): void => {
    const earlier = rules.get(word);
    rules.set(word, earlier ? (site) => (earlier(site), rule(site)) : rule);
  };
  for (const name of CUDA_NAMES.keys()) add(name, translateApiName);
  const fixed = {
    ...{ ...QUALIFIER_RULES, ...WORK_ITEM_RULES, ...C_LIBRARY_RULES, ...MACRO_RULES },
    ...{
      '<<<': translateLaunch,
      '<<': translateLaunch,
      '##': translatePaste,
      cooperative_groups: translateGroupsNamespace,
    },
    ...{ asm: translateInlinePtx, __asm: translateInlinePtx, __asm__: translateInlinePtx },
    ...{ sync: noteGridBarrier, virtual: noteVirtual, atomicCAS: noteSpinLock, atomicExch: noteSpinLock },
  };
  for (const [word, rule] of Object.entries(fixed)) add(word, rule);
  for (const [word, rule] of Object.entries(SHIFT_RULES)) add(word, rule);
  for (const [word, rule] of libraryRules(context)) add(word, rule);
  for (const [word, qualifier] of variables.qualifiers) if (qualifier === '__shared__') add(word, translateLocalMemory);
  for (const name of variables.byName.keys()) for (const word of [name, `"${name}"`]) add(word, translateVariableUse);
  for (const [name, functions] of index.functions) {
    if (functions.some(({ region, outline }) => index.spaceOf(region, outline) & Space.kernel))
      add(name, translateKernelAddress);
  }
  for (const name of kernelParameters.withObjects) add(name, translateObjectParameters);
  for (const name of new Set(kernelParameters.withReferences.map(({ outline }) => outline.name)))
    add(name, checkKernelForMacro);
  for (const [name, declared] of index.names) {
    if (declared.some(({ region }) => isExtentsMacro(region))) add(name, translateExtentsMacro);
  }
  for (const word of index.vocabulary.words) if (mayBeCuda(word) && !rules.get(word)) rules.set(word, noteUnknownName);
  for (const [word, rule] of order.rules()) add(word, ({ region, at }) => rule(region, at));
  for (const [name, text] of project.renames)
    rules.set(name, ({ port, region, at }) => port.rename(region, at, text, 'sycl.project-rule'));
  return rules;
}

export const translateCudaToSycl: Translator = (project) => {
  const context = new PortContext(project);
  const order = new ArgumentOrder(context.index, () => context.device);
  const rules = rulesByWord(context, order);
  const ports = new Map(context.index.files.map((file) => [file, new FilePort(context, file)]));
  const portOf = ({ region }: { region: { file: FilePort['file'] } }): FilePort => ports.get(region.file) as FilePort;

  for (const port of ports.values()) {
    for (const region of port.file.regions)
      rules.visit(region.tokens, region, (at, rule) => rule({ port, region, at }));
    translateDirectives(port);
  }
  // Braces that guard a statement are inserted outside whatever else is inserted at its ends.
  for (const body of context.device.bodies) {
    if (!body.owner || !body.name) continue;
    noteRecursion(portOf(body), body);
    noteDivergentCollectives(portOf(body), body);
    noteIndexBounds(portOf(body), body.region, body.owner);
    keepLockstep(portOf(body), body.region, body.owner);
    keepIdleWorkItems(portOf(body), body.region, body.owner);
  }
  for (const variable of context.variables.all) translateDeviceVariable(portOf(variable), variable);
  // A launch inserts text at its statement's start too, which must come after the variables.
  order.rewrite('sycl.argument-order', (file) => {
    const port = ports.get(file)!;
    return { edits: port.edits, stopBuild: (region, at) => port.stopBuild('sycl-argument-order', region, at) };
  });
  for (const port of ports.values()) for (const rewrite of port.afterNames) rewrite();

  const all = [...ports.values()];
  const [hasBuffers, isStandard] = [project.sycl?.memory === 'buffers', project.sycl?.dialect === 'standard'];
  if (hasBuffers) useBuffers(all);
  if (isStandard) useOnlyStandardSycl(all);
  const added = addSupport(withOwnHeaders(project), all);
  const first = firstHeaderText(project);
  if (first) added.set(FIRST_HEADER, first);
  return {
    firstHeader: first && FIRST_HEADER,
    edits: new Map(all.map((port) => [port.file.path, port.edits.finish()])),
    added,
    // Both options tie every file to every other.
    ties:
      hasBuffers || isStandard
        ? undefined
        : {
            linkNames: linkNamesOf(context.index, order.linkNames),
            needs: new Map(all.map(({ file, topics }) => [file.path, [...topics]])),
          },
    notes: all.flatMap((port) => port.notes.notes),
  };
};
