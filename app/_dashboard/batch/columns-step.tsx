import { type ReactNode, useState } from 'react';
import type { Upload, UploadOptions } from '@/lib/spreadsheets/upload';
import { Choice, Choices, Field } from '../field';
import { Form } from '../form';
import { Scroller } from '../parts';
import { Failure } from '../send';
import { type InLanguage, TEXT } from '../text';
import styles from './batch.module.css';
import { FileHeading } from './file-heading';
import type { Job } from './use-geocoding';

export interface Terms {
  remaining: number;
  callsPerMinute: number;
  layers: { id: string; name: string }[];
}

interface ColumnsProps extends InLanguage {
  terms: Terms;
  fileName: string;
  upload: Upload;
  options: UploadOptions;
  onReread: (options: UploadOptions) => void;
  onStartOver: () => void;
  onConfirm: (job: Job) => void;
}

const ROLES = ['address', 'joined', 'city', 'province', 'postalCode'] as const;
const ROWS_PREVIEWED = 5;

/** For each role, the positions of its columns. Only an address that was found in parts has several. */
type Picks = Record<(typeof ROLES)[number], number[]>;

function firstPicks({ suggested }: Upload): Picks {
  const sure = (found: number[] | 'ambiguous'): number[] => (found === 'ambiguous' ? [] : found);
  const { address, city, province, postalCode } = suggested;
  return {
    address: sure(address),
    joined: [],
    city: sure(city),
    province: sure(province),
    postalCode: sure(postalCode),
  };
}

function chosenColumns({ address, joined, city, province, postalCode }: Picks): Job['columns'] {
  return {
    // The server knows how to put the parts that it found together.
    address: address.length > 1 ? undefined : [...address, ...joined],
    city: city[0] ?? null,
    province: province[0] ?? null,
    postalCode: postalCode[0] ?? null,
  };
}

export function ColumnsStep({
  language,
  terms,
  fileName,
  upload,
  options,
  onReread,
  onStartOver,
  onConfirm,
}: ColumnsProps): ReactNode {
  const text = TEXT[language].batch;
  const { header, rows, sheet } = upload;
  const suggested = firstPicks(upload);
  const [picks, setPicks] = useState(suggested);
  const columns = header.map((name, at) => ({ at, name: (options.hasHeader && name.trim()) || text.column(at + 1) }));
  const used = Object.values(picks).flat();
  const isUnsure =
    Object.values(upload.suggested).includes('ambiguous') || Object.values(suggested).flat().length === 0;
  function pick(role: keyof Picks, value: string): void {
    const positions = value ? value.split(',').map(Number) : [];
    setPicks({ ...picks, ...(role === 'address' && positions.length !== 1 && { joined: [] }), [role]: positions });
  }
  async function confirm(_: unknown, data: FormData): Promise<void> {
    if (used.length === 0) throw new Failure('no_columns');
    onConfirm({ header, rows, columns: chosenColumns(picks), layers: data.getAll('layers').map(String) });
  }
  return (
    <section className={`card ${styles.step}`}>
      <FileHeading language={language} fileName={fileName} onStartOver={onStartOver} />
      <Form language={language} label={text.start(rows.length)} onSubmit={confirm}>
        <p className={isUnsure ? 'notice warning' : 'quiet'}>{isUnsure ? text.unsure : text.confirm}</p>
        <div className={styles.roles}>
          {sheet && sheet.all.length > 1 && (
            <Field label={text.sheet}>
              {(control) => (
                <select
                  {...control}
                  value={sheet.name}
                  onChange={({ target }) => onReread({ ...options, sheet: target.value })}
                >
                  {sheet.all.map((name) => (
                    <option key={name} value={name}>
                      {name}
                    </option>
                  ))}
                </select>
              )}
            </Field>
          )}
          {ROLES.map((role) => (
            <Field key={role} label={text.roles[role]}>
              {(control) => (
                <select
                  {...control}
                  value={picks[role].join()}
                  disabled={role === 'joined' && picks.address.length !== 1}
                  onChange={({ target }) => pick(role, target.value)}
                >
                  <option value="">{text.none}</option>
                  {suggested[role].length > 1 && (
                    <option value={suggested[role].join()}>
                      {suggested[role].map((at) => header[at]).join(' + ')}
                    </option>
                  )}
                  {columns.map(({ at, name }) => (
                    <option key={at} value={at}>
                      {name}
                    </option>
                  ))}
                </select>
              )}
            </Field>
          ))}
        </div>
        <Scroller label={text.preview} className={styles.preview}>
          <table>
            <thead>
              <tr>
                <th>{text.row}</th>
                {columns.map(({ at, name }) => (
                  <th key={at} data-used={used.includes(at)}>
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, ROWS_PREVIEWED).map(({ number, cells }) => (
                <tr key={number}>
                  <td className="quiet">{number}</td>
                  {columns.map(({ at }) => (
                    <td key={at} data-used={used.includes(at)}>
                      {cells[at]}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
        <Choice
          label={text.noHeader}
          checked={!options.hasHeader}
          onChange={() => onReread({ sheet: sheet?.name, hasHeader: !options.hasHeader })}
        />
        <Choices label={text.layers}>
          {terms.layers.map(({ id, name }) => (
            <Choice key={id} name="layers" value={id} label={name} />
          ))}
        </Choices>
        {used.length > 0 && picks.address.length === 0 && <p className="notice">{text.noStreet}</p>}
        {rows.length > terms.remaining && <p className="notice warning">{text.short(terms.remaining)}</p>}
        {rows.length > terms.callsPerMinute && (
          <p className="notice">{text.slow(terms.callsPerMinute, Math.ceil(rows.length / terms.callsPerMinute))}</p>
        )}
      </Form>
    </section>
  );
}
