import { createContext, useContext } from 'react';
import { PLAYGROUND_TEXT, type PlaygroundText } from '@/content/interface/playground';
import type { Language } from '@/lib/docs/pages';
import type { Box } from '@/lib/geo/box';
import type { Point } from '@/lib/geo/point';
import type { Endpoints } from './calls';
import type { Choices, View } from './state';

/** What the server tells the playground of this deployment. */
export interface Setup extends Choices {
  language: Language;
  apiUrl: string;
  access: keyof PlaygroundText['access'];
  endpoints: Endpoints;
  firstView: View;
  /** Two points that have a route between them. */
  trip: [Point, Point];
  isSample: boolean;
  regions: { name: string; box: Box }[];
}

export const SetupContext = createContext<Setup | undefined>(undefined);

export function useSetup(): Setup & { text: PlaygroundText } {
  const setup = useContext(SetupContext);
  if (!setup) throw new Error('The playground has no setup');
  return { ...setup, text: PLAYGROUND_TEXT[setup.language] };
}
