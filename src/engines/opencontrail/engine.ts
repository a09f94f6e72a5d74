import type { Engine } from '../../spec/engine';

const shared = { family: 'opencontrail', name: 'OpenContrail', targets: ['salt'], device: 'vhost0' };

export const openContrail3: Engine = {
  ...shared,
  id: 'opencontrail3',
  label: 'OpenContrail 3',
  summary: 'A vRouter on each node, for a controller that you already run.',
};

export const openContrail4: Engine = {
  ...shared,
  id: 'opencontrail4',
  label: 'OpenContrail 4',
  summary: 'A vRouter on each node, and the controller on the control nodes.',
};
