'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import type { Upload, UploadOptions } from '@/lib/spreadsheets/upload';
import { LARGEST_UPLOAD_MB } from '@/lib/spreadsheets/upload-limits';
import { describeFailure, Failure, send } from '../send';
import { type InLanguage, TEXT } from '../text';
import styles from './batch.module.css';
import { ColumnsStep, type Terms } from './columns-step';
import { FileStep } from './file-step';
import { ResultsStep } from './results-step';
import type { Job } from './use-geocoding';

interface Reading {
  file: File;
  options: UploadOptions;
  upload?: Upload;
  error?: unknown;
}

export function Batch({ language, terms }: InLanguage & { terms: Terms }): ReactNode {
  const text = TEXT[language].batch;
  const router = useRouter();
  const [reading, setReading] = useState<Reading>();
  const [job, setJob] = useState<Job>();
  async function read(file: File, options: UploadOptions): Promise<void> {
    const started = { file, options };
    const finish = (outcome: Partial<Reading>): void =>
      setReading((latest) => (latest === started ? { ...started, ...outcome } : latest));
    setReading(started);
    if (file.size > LARGEST_UPLOAD_MB * 2 ** 20) return finish({ error: new Failure('file_too_large') });
    const query = new URLSearchParams({ header: options.hasHeader ? 'found' : 'none', sheet: options.sheet ?? '' });
    await send<Upload>(`/batch/read?${query}`, file).then(
      (upload) => finish({ upload }),
      (error: unknown) => finish({ error }),
    );
  }
  function startOver(): void {
    setReading(undefined);
    setJob(undefined);
    // The allowance has changed.
    router.refresh();
  }

  const { file, options, upload, error } = reading ?? {};
  const sheets = error instanceof Failure && error.code === 'several_sheets' ? error.values : [];
  const step = job ? 2 : upload ? 1 : 0;
  return (
    <>
      <ol className={styles.steps}>
        {text.steps.map((name, at) => (
          <li key={name} aria-current={at === step ? 'step' : undefined}>
            {name}
          </li>
        ))}
      </ol>
      {file && error !== undefined && (
        <div role="alert" className={`notice ${sheets.length > 0 ? 'warning' : 'error'} ${styles.problem}`}>
          <p>
            <strong>{file.name}</strong>
            <br />
            {describeFailure(error, language)}
          </p>
          {sheets.map((sheet) => (
            <button
              key={sheet}
              type="button"
              className="button small"
              onClick={() => read(file, { hasHeader: true, ...options, sheet })}
            >
              {sheet}
            </button>
          ))}
        </div>
      )}
      {job && file ? (
        <ResultsStep language={language} job={job} fileName={file.name} onStartOver={startOver} />
      ) : file && options && upload ? (
        <ColumnsStep
          language={language}
          terms={terms}
          fileName={file.name}
          upload={upload}
          options={options}
          onReread={(changed) => read(file, changed)}
          onStartOver={startOver}
          onConfirm={setJob}
        />
      ) : (
        <FileStep
          language={language}
          reading={error === undefined ? file?.name : undefined}
          onFile={(chosen) => read(chosen, { hasHeader: true })}
        />
      )}
    </>
  );
}
