import { engineNames, engines } from '../../spec/engine';
import type { ChoiceCard } from '../controls/choice-cards';

export const engineChoices: readonly ChoiceCard[] = engineNames.map((value) => ({
  value,
  ...engines[value],
}));
