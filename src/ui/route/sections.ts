import {
  Blocks,
  Boxes,
  BrickWall,
  Cable,
  Container,
  Cpu,
  FolderTree,
  GitCompareArrows,
  KeyRound,
  LayoutDashboard,
  type LucideIcon,
  Route,
  Router,
  Rows3,
  Server,
  ServerCog,
  UserLock,
  Waypoints,
  Wrench,
} from 'lucide-react';
import type { Scope } from '../../spec/cluster-node';
import type { ScreenName } from '../../targets/presentation';

interface SectionInfo {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly group?: string;
  /** The section that leads to it, and stands for it in the navigation. */
  readonly parent?: SectionName;
  /** Whose node the preview shows, until one is picked. A section without it has no preview beside it. */
  readonly role?: 'control' | 'compute';
  /** What the form edits until a scope is chosen, where that is not the whole cluster. */
  readonly scope?: Scope;
}

export const sectionsOfAllTargets = ['overview', 'files', 'review'] as const;

/** They appear in URLs, so they never change. */
export type SectionName = ScreenName | (typeof sectionsOfAllTargets)[number];

export const sections: Readonly<Record<SectionName, SectionInfo>> = {
  overview: { label: 'Overview', icon: LayoutDashboard },
  cluster: { label: 'Cluster', icon: Boxes, role: 'control' },
  racks: { label: 'Racks', icon: Rows3, group: 'Hosts', role: 'compute' },
  control: { label: 'Control nodes', icon: ServerCog, group: 'Hosts', role: 'control' },
  compute: { label: 'Compute nodes', icon: Server, group: 'Hosts', role: 'compute' },
  pool: { label: 'Node pool', icon: Server, parent: 'compute', role: 'compute' },
  machines: { label: 'Machines', icon: KeyRound, group: 'Hosts', role: 'control' },
  interfaces: {
    label: 'Interfaces',
    icon: Cable,
    group: 'Hosts',
    role: 'control',
    scope: { kind: 'role', role: 'control' },
  },
  routes: { label: 'Routes and DNS', icon: Route, group: 'Hosts', role: 'control' },
  firewall: { label: 'Proxy and mirrors', icon: BrickWall, group: 'Hosts', role: 'control' },
  engine: { label: 'Network engine', icon: Waypoints, group: 'Kubernetes', role: 'compute' },
  bgp: { label: 'BGP', icon: Router, group: 'Kubernetes', role: 'compute' },
  docker: { label: 'Container runtime', icon: Container, group: 'Kubernetes', role: 'compute' },
  kubelet: { label: 'Kubelet', icon: Cpu, group: 'Kubernetes', role: 'compute' },
  'sign-in': { label: 'Sign-in', icon: UserLock, group: 'Kubernetes', role: 'control' },
  addons: { label: 'Add-ons', icon: Blocks, group: 'Kubernetes', role: 'control' },
  files: { label: 'Files', icon: FolderTree, group: 'Model' },
  review: { label: 'Review', icon: GitCompareArrows, group: 'Model' },
  operations: { label: 'Operations', icon: Wrench, group: 'Model' },
};

export const sectionNames = Object.keys(sections) as SectionName[];
