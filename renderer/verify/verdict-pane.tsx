import type { ReactNode } from 'react';
import type { Difference, Excerpt, VerifyResult } from '../../main/verify/types';
import { changedWords, type Span } from '../diff/words';
import { duration, plural } from '../format';
import { useJobs } from '../state/jobs';
import { AdviceButton } from '../ui/advice-button';
import { Banner } from '../ui/banner';
import { CommandButton } from '../ui/command-button';
import { Empty } from '../ui/empty';
import { VerdictBadge } from './verdict-badge';

const MOST_SET_ASIDE = 200;

function marked(text: string, spans: Span[]): ReactNode[] {
  const cuts = [0, ...spans.flat(), text.length];
  return cuts.slice(1).map((to, index) => {
    const piece = text.slice(cuts[index], to);
    return index % 2 ? <mark key={index}>{piece}</mark> : piece;
  });
}

function Side({ title, excerpt, spans }: { title: string; excerpt: Excerpt; spans: Span[] }): ReactNode {
  const { line, text, before, after } = excerpt;
  const context = (lines: string[], first: number): ReactNode =>
    lines.map((one, index) => (
      <div key={index} data-line={line === null ? '' : line + first + index}>
        {one}
      </div>
    ));
  return (
    <figure aria-label={title}>
      <figcaption>{title}</figcaption>
      {context(before, -before.length)}
      <div className="differing" data-line={line ?? ''}>
        {text === null ? <em>no such line</em> : marked(text, spans)}
      </div>
      {context(after, 1)}
    </figure>
  );
}

function FirstDifference({ where, expected, actual }: Difference): ReactNode {
  const texts = { original: expected.text ?? '', current: actual.text ?? '' };
  return (
    <div className="difference">
      <Side title={`Reference: ${where}`} excerpt={expected} spans={changedWords(texts, 'original')} />
      <Side title={`Port: ${where}`} excerpt={actual} spans={changedWords(texts, 'current')} />
    </div>
  );
}

function SetAside({ setAside }: VerifyResult): ReactNode {
  if (setAside.length === 0) return null;
  return (
    <details>
      <summary>{plural(setAside.length, 'line')} set aside</summary>
      <table>
        <tbody>
          {setAside.slice(0, MOST_SET_ASIDE).map(({ where, line, text, reason }, index) => (
            <tr key={index}>
              <td className="muted nowrap">
                {where}:{line}
              </td>
              <td className="muted">{reason}</td>
              <td className="mono wide">{text}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

export function VerdictPane(): ReactNode {
  const { result, history } = useJobs();
  const record = result ?? history[0];
  if (!record) {
    return (
      <Empty
        title="Not verified yet"
        text="Verify builds and runs the code, and compares its results with the original's or with saved output."
      />
    );
  }
  const stale = history.find((entry) => entry.date === record.date && entry.device === record.device)?.stale;
  const compared = result?.compared.lines || result?.compared.files.length ? result.compared : undefined;
  const facts = {
    Device: record.deviceName,
    Toolchain: record.toolchain,
    Reference: record.reference,
    Time: record.seconds !== undefined && duration(record.seconds),
    "Reference's time": record.referenceSeconds !== undefined && duration(record.referenceSeconds),
    Compared:
      compared && [plural(compared.lines, 'line'), plural(compared.numbers, 'number'), ...compared.files].join(', '),
    Tolerance:
      compared &&
      `${result!.tolerance.relative.toExponential()} relative, ${result!.tolerance.absolute.toExponential()} absolute`,
  };
  return (
    <>
      {stale && (
        <Banner tone="warning" text="The code or its settings have changed since this verdict.">
          <CommandButton id="verify" label="Verify again" small />
        </Banner>
      )}
      <div className="verdict-pane" tabIndex={0}>
        <div className="verdict-heading">
          <VerdictBadge verdict={record.verdict} stale={stale} />
          <p className="grow">{record.reason}</p>
          <AdviceButton message={record.reason} />
        </div>
        {result?.difference && <FirstDifference {...result.difference} />}
        <dl className="facts">
          {Object.entries(facts).map(
            ([name, value]) =>
              value && (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{value}</dd>
                </div>
              ),
          )}
        </dl>
        {result && <SetAside {...result} />}
      </div>
    </>
  );
}
