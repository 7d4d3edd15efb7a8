'use client';

import { useEffect, useState } from 'react';
import type { GeocodeResult } from '@/lib/geocoding/result';
import { type Call, type Endpoints, type Replies, send } from './calls';

export interface Answers {
  replies: Partial<Replies>;
  failure?: unknown;
  isLoading?: boolean;
}

const NONE: Answers = { replies: {} };
const LOADING: Answers = { replies: {}, isLoading: true };

export function placesIn({
  geocode_search,
  geocode_reverse,
  geocode_nearby,
}: Partial<Replies>): GeocodeResult[] | undefined {
  return geocode_search ?? geocode_reverse ?? geocode_nearby;
}

/** The replies to these very calls: never those to earlier ones, however late they come. */
export function useAnswers(endpoints: Endpoints, calls: Call[]): Answers {
  const key = JSON.stringify(calls);
  const [latest, setLatest] = useState<Answers & { key: string }>();
  useEffect(() => {
    const asking = new AbortController();
    const asked: Call[] = JSON.parse(key);
    Promise.all(asked.map(async ({ name, args }) => [name, await send(endpoints, name, args, asking.signal)]))
      .then(
        (replies): Answers => ({ replies: Object.fromEntries(replies) }),
        (failure: unknown) => ({ replies: {}, failure }),
      )
      .then((answers) => asking.signal.aborted || setLatest({ ...answers, key }));
    return () => asking.abort();
  }, [endpoints, key]);
  if (calls.length === 0) return NONE;
  return latest?.key === key ? latest : LOADING;
}
