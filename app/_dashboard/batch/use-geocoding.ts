import { useEffect, useRef, useState } from 'react';
import type { RowsReply, RowsRequest } from '@/lib/dashboard/geocode-rows';
import { MOST_ROWS_A_REQUEST } from '@/lib/spreadsheets/upload-limits';
import { Failure, send } from '../send';

/** A request with every row of the file. */
export type Job = RowsRequest;

export interface Geocoding {
  replies: RowsReply[];
  done: number;
  state: 'running' | 'waiting' | 'stopped' | 'finished';
  error: unknown;
  pause: () => void;
  resume: () => void;
}

/** With the header, and at a few bytes each, this many stay under the API's 1 MiB. */
const MOST_CHARACTERS = 100_000;

function nextRows({ rows }: Job, from: number, most: number): Job['rows'] {
  let characters = 0;
  return rows.slice(from, from + most).filter(({ cells }, at) => {
    characters += cells.join().length;
    return at === 0 || characters <= MOST_CHARACTERS;
  });
}

/** Sends a job's rows a few at a time. It waits out the minute's limit, and after any stop goes on from where it was. */
export function useGeocoding(job: Job): Geocoding {
  const [replies, setReplies] = useState<RowsReply[]>([]);
  const [{ isPaused, error }, setStop] = useState<{ isPaused: boolean; error?: unknown }>({ isPaused: false });
  const [isWaiting, setWaiting] = useState(false);
  const run = useRef({ done: 0, isWanted: true, isActive: false });

  useEffect(() => {
    const current = run.current;
    async function work(): Promise<void> {
      let most = MOST_ROWS_A_REQUEST;
      while (current.isWanted && current.done < job.rows.length) {
        const rows = nextRows(job, current.done, most);
        try {
          const reply = await send<RowsReply>('/batch/geocode', { ...job, rows });
          // Rows that were paid for are kept, even if a pause came meanwhile.
          current.done += rows.length;
          setReplies((earlier) => [...earlier, reply]);
        } catch (failure) {
          if (!(failure instanceof Failure)) throw failure;
          if (failure.code === 'rate_limited') {
            setWaiting(true);
            await new Promise((resolve) => setTimeout(resolve, failure.retryAfterSeconds * 1000));
            setWaiting(false);
          } else if (failure.code === 'quota_exceeded' && rows.length > 1) most = Math.floor(rows.length / 2);
          else throw failure;
        }
      }
    }
    current.isWanted = !isPaused;
    if (current.isWanted && !current.isActive) {
      current.isActive = true;
      work()
        .catch((failure: unknown) => setStop({ isPaused: true, error: failure }))
        .finally(() => {
          current.isActive = false;
        });
    }
    return () => {
      current.isWanted = false;
    };
  }, [job, isPaused]);

  const done = replies.reduce((sum, { rows }) => sum + rows.length, 0);
  const state = done === job.rows.length ? 'finished' : isPaused ? 'stopped' : isWaiting ? 'waiting' : 'running';
  return {
    replies,
    done,
    state,
    error,
    pause: () => setStop({ isPaused: true }),
    resume: () => setStop({ isPaused: false }),
  };
}
