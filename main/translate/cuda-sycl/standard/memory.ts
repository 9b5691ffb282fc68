// pw::local_memory<T>([] {})           ->  pw::local_memory<T>(item, pw::slot<0>())
// static pw::device_global<T> table    ->  static constexpr pw::numbered_global<T, 0> table
// table.get()                          ->  table.get(item)
import { Space } from '../../cuda/project-index';
import { reachable } from '../../cuda/source-file';
import type { Emitted } from './emitted';
import type { ItemPassing } from './item-passing';

const GLOBAL = /(static|SYCL_EXTERNAL(?: extern)?) pw::device_global<([^;]*)> (\w+)(?=;|$)/;

/** Why one number for the declaration would not mean one variable. */
function whyNotOneVariable({ port, region, at }: Emitted, linkage: string): string | undefined {
  if (linkage !== 'static') return 'Files share this device variable.';
  if (region.macro || region.tokens.at(at - 1) === '>') return 'A macro or template declares this device variable.';
  const units = [...reachable([port.file], 'includedBy')].filter(({ includedBy }) => includedBy.size === 0);
  return units.length > 1 ? 'Several files get a copy of this device variable.' : undefined;
}

export function numberGlobals(emitted: readonly Emitted[], items: ItemPassing): void {
  let count = 0;
  for (const one of emitted) {
    const { port, region, at, edit } = one;
    if (edit.rule !== 'sycl.device-global') continue;
    const [declaration, linkage, type, name] = GLOBAL.exec(edit.text) ?? [];
    if (declaration) {
      const cause = whyNotOneVariable(one, linkage);
      if (cause) port.stopBuild('sycl-not-standard', region, at, cause);
      edit.text = edit.text.replace(GLOBAL, () => `static constexpr pw::numbered_global<${type}, ${count++}> ${name}`);
    }
    edit.text = edit.text.replace(/^\[\] \{ return &(.*)\.get\(\); \}$/, '$1');
    if (!port.context.device.contains(region, at)) continue;
    edit.text = edit.text
      .replace(/\.get\(\)$/, () => `.get(${items.use(one)})`)
      .replace(/^pw::managed_value\(/, (call) => `${call}${items.use(one)}, `);
  }
}

/** Numbers the declarations, and returns for each the name of the function, macro or variable that leads to it. */
export function numberLocalMemory(emitted: readonly Emitted[], items: ItemPassing): string[] {
  const holders: string[] = [];
  for (const one of emitted) {
    const { port, region, at, edit } = one;
    if (!edit.rule.endsWith('local-memory')) continue;
    const owner = region.functionAt(at);
    const isInKernel = owner && port.context.index.spaceOf(region, owner) & Space.kernel;
    // A variable at file scope has become a function.
    let variable: string | undefined;
    const item = (): string => (variable ? items.name : items.use(one));
    edit.text = edit.text.replace(
      /(static inline auto [*&])(\w+)\(\)|^(\w+)\(\)$|>\((\[\] \{\})?\)(?=;|$)/g,
      (_, head?: string, declared?: string, used?: string, tag?: string) => {
        if (head) return `${head}${(variable = declared)}(${items.parameter})`;
        if (used) return `${used}(${item()})`;
        if (!tag) return `>(${item()})`;
        const number = holders.push(variable ?? owner?.name ?? region.macro?.name ?? '') - 1;
        return `>(${item()}, ${isInKernel || variable ? `pw::slot<${number}>()` : `PW_SLOT(${number})`})`;
      },
    );
  }
  return holders;
}
