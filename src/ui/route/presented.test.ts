import { expect, test } from 'vitest';
import { saltPresentation } from '../../targets/salt/presentation';
import { presented } from './presented';

test('a target gets its own screens and titles, beside the screens that all have', () => {
  const { kubelet, docker } = saltPresentation.screens;
  const { shown, labelOf } = presented({ ...saltPresentation, screens: { kubelet, docker } });
  expect(shown.map(labelOf)).toEqual(['Overview', 'Docker', 'Kubelet', 'Files', 'Review']);
});
