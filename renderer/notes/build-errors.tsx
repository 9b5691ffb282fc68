import type { ReactNode } from 'react';
import { duration, plural } from '../format';
import { openPlace } from '../state/document';
import { type LinkedDiagnostic, useJobs } from '../state/jobs';
import { showJobs } from '../terminal/terminals';
import { Banner } from '../ui/banner';
import { Empty } from '../ui/empty';
import { SeverityIcon } from '../ui/severity';

/** Later messages mostly follow from the first ones. */
const MOST_SHOWN = 200;

function Message({ severity, message, file, line, column, linked, origin }: LinkedDiagnostic): ReactNode {
  const place = line ? `${file}:${line}` : file;
  return (
    <li>
      <SeverityIcon severity={severity} />
      {linked ? (
        <button className="link place" onClick={() => openPlace({ path: file!, line, column })}>
          {place}
        </button>
      ) : (
        place && (
          <span className="place muted ellipsis" title={place}>
            {place}
          </span>
        )
      )}
      <span className="message">{message}</span>
      {origin && (
        <button className="link place" onClick={() => openPlace({ path: file!, line: origin.line, side: 'original' })}>
          original {origin.source}:{origin.line}
        </button>
      )}
    </li>
  );
}

export function BuildErrors(): ReactNode {
  const build = useJobs((state) => state.build);
  if (!build)
    return (
      <Empty
        title="Nothing built yet"
        text="After a build, the compiler's messages are listed here, each linked to its line."
      />
    );
  if (build.ok && build.diagnostics.length === 0) {
    return <Empty title="No errors" text={`The build took ${duration(build.seconds)}.`} />;
  }
  const messages = build.diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <>
      {!build.ok && (
        <Banner tone="bad" text={build.problem ?? 'The build failed.'}>
          <button className="button small" onClick={showJobs}>
            Show the output
          </button>
        </Banner>
      )}
      <ul className="messages" aria-label="Compiler messages" tabIndex={0}>
        {messages.slice(0, MOST_SHOWN).map((message, index) => (
          <Message key={index} {...message} />
        ))}
        {messages.length > MOST_SHOWN && (
          <li className="muted">{plural(messages.length - MOST_SHOWN, 'more message')} in the terminal.</li>
        )}
      </ul>
    </>
  );
}
