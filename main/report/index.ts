import { describeTarget, type Port } from '../port';
import { readHistory } from '../verify/history';
import { htmlReport } from './html';
import { patchReport, type PatchLayout } from './patch';
import { sarifReport } from './sarif';

export type ReportFormat = 'html' | 'sarif' | 'patch';

/** The latest verdict of each run on each device. */
async function verdictLines({ directory }: Port): Promise<string[]> {
  const latest = new Map<string, string>();
  for (const { verdict, run, host, deviceName, reference, date, stale } of await readHistory(directory)) {
    const key = [run, host, deviceName].join('\0');
    const parts = [`${run}: ${verdict}`, deviceName && `on ${deviceName}`, reference && `against ${reference}`];
    const line = `${parts.filter(Boolean).join(', ')} (${date.slice(0, 10)}${stale ? '; stale: the code has changed since' : ''})`;
    if (!latest.has(key)) latest.set(key, line);
  }
  return [...latest.values()];
}

/** The bytes of a report. A patch keeps each file's own encoding; the others are UTF-8. */
export async function report(port: Port, format: ReportFormat, layout: PatchLayout = 'renames'): Promise<Buffer> {
  if (format === 'patch') return Buffer.from(patchReport(port, layout), 'latin1');
  const description = await describeTarget(port.manifest.target);
  return Buffer.from(
    format === 'sarif' ? sarifReport(port, description) : htmlReport(port, description, await verdictLines(port)),
  );
}
