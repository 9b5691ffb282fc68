import { UsageError } from '../errors';
import { describeTarget } from '../port/describe';
import { TARGET_NAMES } from '../translate';
import { CUDA_NAMES, DRIVER_NAME, VENDOR_LIBRARIES } from '../translate/catalogue';
import { hipNameOf, isRuntimeWithoutCounterpart } from '../translate/catalogue/hip';
import { TARGETS, type NoteKind, type Target } from '../translate/types';

interface Section {
  title: string;
  notes: [string, NoteKind][];
}

const direction = (target: Target): string => `${TARGET_NAMES[target].from} to ${TARGET_NAMES[target].to}`;

async function noteSections(): Promise<Section[]> {
  const tables = await Promise.all(TARGETS.map(async (target) => (await describeTarget(target)).notes));
  const isShared = ([code, kind]: [string, NoteKind]): boolean => tables.every((table) => table[code] === kind);
  return [
    { title: 'Any target', notes: Object.entries(tables[0]).filter(isShared) },
    ...TARGETS.map((target, index) => ({
      title: direction(target),
      notes: Object.entries(tables[index]).filter((one) => !isShared(one)),
    })),
  ];
}

function cudaName(name: string): string | undefined {
  const sycl = CUDA_NAMES.get(name)?.sycl;
  const hip = hipNameOf(name);
  const library = VENDOR_LIBRARIES.find(
    ({ names, title }) => names.test(name) || title.toLowerCase() === name.toLowerCase(),
  );
  const isDriver = DRIVER_NAME.test(name);
  if (!sycl && !hip && !library && !isDriver && !isRuntimeWithoutCounterpart(name)) return undefined;
  const inSycl = sycl
    ? sycl + (sycl.startsWith('pw::') ? ", from the port's support headers" : '')
    : library
      ? `not translated; the counterpart of ${library.title} is ${library.sycl}`
      : `not translated${isDriver ? '; it belongs to the driver API' : ''}`;
  const isApi = /^(?:cu|CU|nv)/.test(name) || !sycl;
  const inHip = hip
    ? hip.hip + (hip.isNewer ? ', which HIP 5.2 lacks' : '')
    : isApi
      ? 'no counterpart of that name'
      : 'the name stays';
  return `${name}\n  SYCL: ${inSycl}\n  HIP: ${inHip}`;
}

/** What a note code, a rule or a CUDA name means. With no name, every note code. */
export async function explain(name?: string): Promise<string> {
  const sections = await noteSections();
  if (name === undefined) {
    return sections
      .flatMap(({ title, notes }) => [title, ...notes.map(([code, kind]) => `  ${code}: ${kind.title}`)])
      .join('\n');
  }
  const found = sections.flatMap(({ title, notes }) =>
    notes
      .filter(([code]) => code === name)
      .map(([, kind]) => `${name} (${kind.severity}; ${title})\n  ${kind.title}.\n  ${kind.advice}`),
  );
  for (const target of TARGETS) {
    const { rules } = await describeTarget(target);
    if (Object.hasOwn(rules, name)) found.push(`${name} (rule)\n  ${rules[name].title}.\n  ${rules[name].why}`);
  }
  const meanings = [...new Set(found), cudaName(name) ?? []].flat();
  if (meanings.length > 0) return meanings.join('\n\n');

  const known = [...sections.flatMap(({ notes }) => notes.map(([code]) => code)), ...CUDA_NAMES.keys()];
  const near = [...new Set(known)].filter((one) => one.toLowerCase().includes(name.toLowerCase())).slice(0, 5);
  const hint = near.length > 0 ? `Did you mean ${near.join(', ')}?` : '"portwright explain" lists the codes.';
  throw new UsageError(`"${name}" is neither a note code nor a CUDA name that Portwright knows. ${hint}`);
}
