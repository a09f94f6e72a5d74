import type { Role, Scope } from '../../spec/cluster-node';
import type { Path } from '../../yaml/value';
import type { Section } from './sections';

interface SectionDefault {
  readonly role: Role;
  /** What the form edits until a scope is chosen, where that is not the whole cluster. */
  readonly scope?: Scope;
  /** The first that the node has is shown, until an edit changes another. A path may be a folder. */
  readonly views: readonly string[];
  /** The part of the pillar to open at. */
  readonly focus?: Path;
}

const wholeModel: SectionDefault = { role: 'control', views: ['pillar'] };

const bySection: Partial<Record<Section, SectionDefault>> = {
  cluster: { role: 'control', views: ['file'] },
  control: { role: 'control', views: ['file'] },
  compute: { role: 'compute', views: ['file'] },
  interfaces: {
    role: 'control',
    scope: { kind: 'role', role: 'control' },
    views: ['/etc/network/interfaces'],
    focus: ['linux', 'network'],
  },
  routes: {
    role: 'control',
    views: ['/etc/network/if-up.d/', '/etc/resolv.conf', '/etc/network/interfaces'],
    focus: ['linux', 'network'],
  },
  engine: { role: 'compute', views: ['/etc/cni/', '/etc/calico/'], focus: ['kubernetes', 'pool', 'network'] },
  docker: { role: 'compute', views: ['/etc/docker/daemon.json'], focus: ['docker'] },
  kubelet: { role: 'compute', views: ['/etc/default/kubelet'], focus: ['kubernetes', 'pool'] },
  addons: { role: 'control', views: ['pillar'], focus: ['kubernetes', 'common', 'addons'] },
};

/** What the preview shows beside a section, until the user picks something else. */
export function sectionDefault(section: Section): SectionDefault {
  return bySection[section] ?? wholeModel;
}
