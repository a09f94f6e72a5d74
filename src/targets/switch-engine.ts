import type { Change } from '../edit/draft';
import { targetOf } from './all-targets';
import type { EngineChoice } from './engine-choice';

export const switchEngine: Change<EngineChoice> = (draft, choice) =>
  targetOf(draft.before).setEngine(draft, choice);
