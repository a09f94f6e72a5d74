export const engineNames = ['calico', 'flannel', 'opencontrail3', 'opencontrail4'] as const;

export type EngineId = (typeof engineNames)[number];

/** The formula's key for an engine, which is also the name of its folder in the cluster. */
export type EngineFamily = 'calico' | 'flannel' | 'opencontrail';

interface EngineInfo {
  readonly label: string;
  readonly family: EngineFamily;
  readonly summary: string;
}

export const engines: Readonly<Record<EngineId, EngineInfo>> = {
  calico: {
    label: 'Calico',
    family: 'calico',
    summary: 'Routes pod traffic with BGP, and can enforce network policies.',
  },
  flannel: {
    label: 'Flannel',
    family: 'flannel',
    summary: 'A simple VXLAN overlay that asks nothing of your routers.',
  },
  opencontrail3: {
    label: 'OpenContrail 3',
    family: 'opencontrail',
    summary: 'A vRouter on each node, for a controller that you already run.',
  },
  opencontrail4: {
    label: 'OpenContrail 4',
    family: 'opencontrail',
    summary: 'A vRouter on each node, and the controller on the control nodes.',
  },
};
