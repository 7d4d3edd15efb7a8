import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { RowOutcome, RowsReply } from '@/lib/dashboard/geocode-rows';
import { BYTE_ORDER_MARK } from '@/lib/text';
import { Badge, Scroller, Toolbar } from '../parts';
import { describeFailure } from '../send';
import { type InLanguage, percent, TEXT } from '../text';
import styles from './batch.module.css';
import { FileHeading } from './file-heading';
import { ResultsMap } from './results-map';
import { type Job, useGeocoding } from './use-geocoding';
import { VERDICTS } from './verdicts';

const ROWS_AT_A_TIME = 100;

function download(replies: RowsReply[], name: string): void {
  const parts = [BYTE_ORDER_MARK, replies[0]?.headerCsv ?? '', ...replies.map(({ rowsCsv }) => rowsCsv)];
  const href = URL.createObjectURL(new Blob(parts, { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (isNeeded) addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isNeeded]);
}

function RowSummary({ language, row: { number, verdict, asked, match } }: InLanguage & { row: RowOutcome }): ReactNode {
  const text = TEXT[language].batch;
  return (
    <>
      <span className={styles.rowFacts}>
        <Badge tone={VERDICTS.find((each) => each.verdict === verdict)?.tone}>{text.verdicts[verdict]}</Badge>
        {text.row} {number}
        {match?.confidence !== undefined && ` · ${text.confidence(percent(match.confidence, language))}`}
      </span>
      {asked && <strong>{asked}</strong>}
      {match && <span className="quiet">→ {match.address}</span>}
    </>
  );
}

export function ResultsStep({
  language,
  job,
  fileName,
  onStartOver,
}: InLanguage & { job: Job; fileName: string; onStartOver: () => void }): ReactNode {
  const { batch: text, number } = TEXT[language];
  const { replies, done, state, error, pause, resume } = useGeocoding(job);
  const [downloaded, setDownloaded] = useState(0);
  const [listed, setListed] = useState(ROWS_AT_A_TIME);
  const [selected, setSelected] = useState<RowOutcome>();
  useLeaveWarning(done > downloaded);
  const rows = useMemo(() => replies.flatMap((reply) => reply.rows), [replies]);
  const groups = useMemo(
    () => VERDICTS.map((kind) => ({ ...kind, rows: rows.filter(({ verdict }) => verdict === kind.verdict) })),
    [rows],
  );
  const isFinished = state === 'finished';
  function save(): void {
    download(replies, `${fileName.replace(/\.\w+$/, '')}-${text.suffix}${isFinished ? '' : `-${done}`}.csv`);
    setDownloaded(done);
  }
  return (
    <section className={`card ${styles.step}`}>
      <FileHeading
        language={language}
        fileName={fileName}
        onStartOver={() => (done === downloaded || confirm(text.discard)) && onStartOver()}
      />
      <progress className={styles.progress} aria-label={text.steps[2]} value={done} max={job.rows.length} />
      <Toolbar>
        <p role="status" aria-busy={state === 'running'}>
          <strong>{text.progress(done, job.rows.length)}</strong>{' '}
          {state === 'waiting' && <span className="quiet">{text.waiting}</span>}
        </p>
        <div className={styles.row}>
          {!isFinished && (
            <button type="button" className="button" onClick={state === 'stopped' ? resume : pause}>
              {state === 'stopped' ? text.resume : text.pause}
            </button>
          )}
          {done > 0 && (
            <button type="button" className={isFinished ? 'button primary' : 'button'} onClick={save}>
              {isFinished ? text.download : text.downloadPart}
            </button>
          )}
        </div>
      </Toolbar>
      {error !== undefined && (
        <p role="alert" className="notice error">
          {describeFailure(error, language)}
        </p>
      )}
      <div className={styles.row}>
        {groups.map(
          ({ verdict, tone, rows }) =>
            rows.length > 0 && (
              <Badge key={verdict} tone={tone}>
                {text.verdicts[verdict]} · {number(rows.length)}
              </Badge>
            ),
        )}
      </div>
      <div className={styles.results}>
        <ResultsMap
          language={language}
          rows={rows}
          isSettled={state !== 'running'}
          selected={selected}
          onSelect={setSelected}
        />
        <Scroller label={text.list} className={styles.list}>
          <ol>
            {groups
              .flatMap((group) => group.rows.slice(0, listed))
              .slice(0, listed)
              .map((row) => (
                <li key={row.number}>
                  {row.match ? (
                    <button
                      type="button"
                      aria-current={row.number === selected?.number}
                      onClick={() => setSelected({ ...row })}
                    >
                      <RowSummary language={language} row={row} />
                    </button>
                  ) : (
                    <div>
                      <RowSummary language={language} row={row} />
                    </div>
                  )}
                </li>
              ))}
          </ol>
          {done > listed && (
            <button type="button" className="button small" onClick={() => setListed(listed + ROWS_AT_A_TIME)}>
              {text.more}
            </button>
          )}
        </Scroller>
      </div>
    </section>
  );
}
