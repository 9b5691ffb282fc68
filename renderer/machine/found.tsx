import './machine.css';
import { CircleCheck, CircleX, Download, RefreshCw, Stethoscope } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { DoctorReport } from '../../main/doctor/types';
import type { Profile } from '../../main/jobs/config-schema';
import { request } from '../bridge';
import { selectionOf, surveyMachine, useMachine } from '../state/machine';
import { Banner } from '../ui/banner';
import { CommandButton } from '../ui/command-button';
import { Prose } from '../ui/prose';
import { Spinner } from '../ui/spinner';

/** The toolchains and devices of the chosen host, and what stands in their way. */
export function Found({ onEdit }: { onEdit(profile: Profile): void }): ReactNode {
  const { survey, problem } = useMachine();
  const [report, setReport] = useState<DoctorReport | Error | 'waiting'>();
  useEffect(() => void (useMachine.getState().survey ?? surveyMachine()), []);
  const prove = (): void => {
    setReport('waiting');
    request('machine:doctor', { host: selectionOf(useMachine.getState()).host }).then(setReport, setReport);
  };
  const proven = typeof report === 'object' && 'findings' in report ? report : undefined;
  const shown = proven ?? survey;
  const failure = report instanceof Error ? report.message : problem;
  return (
    <div className="found">
      <div className="row">
        <button type="button" className="button small" onClick={() => (setReport(undefined), surveyMachine(true))}>
          <RefreshCw /> Look again
        </button>
        <button type="button" className="button small" onClick={prove} disabled={report === 'waiting'}>
          <Stethoscope /> Test each toolchain
        </button>
        <CommandButton id="setup" icon={Download} label="Install a compiler…" small />
        {report === 'waiting' && <Spinner text="Building and running a tiny program with each…" />}
        {!shown && !failure && <Spinner text="Looking…" />}
      </div>
      {failure && <Banner tone="bad" text={failure} />}
      {proven?.findings.map(({ code, problem, fix }) => (
        <Banner key={code + problem} tone="warning" text={`${problem}\n${fix}`} />
      ))}
      {shown && (
        <>
          <h3>Toolchains</h3>
          {shown.toolchains.length === 0 && <p className="muted">None was found. Install one, or add a profile.</p>}
          <table aria-label="Toolchains">
            <tbody>
              {shown.toolchains.map(({ id, name, models, origin, ready, problem, details, profile }) => (
                <tr key={id}>
                  <td>
                    {ready ? (
                      <CircleCheck
                        className={proven ? 'good' : 'muted'}
                        role="img"
                        aria-label={proven ? 'works' : 'found'}
                      />
                    ) : (
                      <CircleX className="bad" role="img" aria-label="not working" />
                    )}
                  </td>
                  <td className="nowrap">
                    <strong>{name}</strong> <code className="muted">{id}</code>
                  </td>
                  <td className="nowrap">{models.join(', ')}</td>
                  <td className="wide">
                    <span className="muted">{origin}</span>
                    {problem && (
                      <p className="bad">
                        <Prose text={problem} />
                      </p>
                    )}
                    {details.map((line) => (
                      <p key={line}>{line}</p>
                    ))}
                  </td>
                  <td>
                    <button type="button" className="link" aria-label={`Edit ${id}`} onClick={() => onEdit(profile)}>
                      Edit
                    </button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <h3>Devices</h3>
          <table aria-label="Devices">
            <tbody>
              {shown.devices.map(({ id, name, arch, memoryMiB, driver }) => (
                <tr key={id}>
                  <td className="nowrap">
                    <strong>{name}</strong> <code className="muted">{id}</code>
                  </td>
                  <td className="wide muted">
                    {[arch, memoryMiB && `${Math.round(memoryMiB / 1024)} GiB`, driver && `driver ${driver}`]
                      .filter(Boolean)
                      .join(', ')}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </>
      )}
    </div>
  );
}
