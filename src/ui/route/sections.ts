import {
  Blocks,
  Boxes,
  Cable,
  Container,
  Cpu,
  FolderTree,
  GitCompareArrows,
  LayoutDashboard,
  type LucideIcon,
  Route,
  Server,
  ServerCog,
  Waypoints,
} from 'lucide-react';

export interface SectionInfo {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly group?: string;
  /** A `form` has the preview beside it. */
  readonly layout: 'form' | 'full';
}

/** The keys appear in URLs, so they never change. */
export const sections = {
  overview: { label: 'Overview', icon: LayoutDashboard, layout: 'full' },
  cluster: { label: 'Cluster', icon: Boxes, layout: 'form' },
  control: { label: 'Control nodes', icon: ServerCog, group: 'Hosts', layout: 'form' },
  compute: { label: 'Compute nodes', icon: Server, group: 'Hosts', layout: 'form' },
  interfaces: { label: 'Interfaces', icon: Cable, group: 'Hosts', layout: 'form' },
  routes: { label: 'Routes and DNS', icon: Route, group: 'Hosts', layout: 'form' },
  engine: { label: 'Network engine', icon: Waypoints, group: 'Kubernetes', layout: 'form' },
  docker: { label: 'Docker', icon: Container, group: 'Kubernetes', layout: 'form' },
  kubelet: { label: 'Kubelet', icon: Cpu, group: 'Kubernetes', layout: 'form' },
  addons: { label: 'Add-ons', icon: Blocks, group: 'Kubernetes', layout: 'form' },
  files: { label: 'Files', icon: FolderTree, group: 'Model', layout: 'full' },
  review: { label: 'Review', icon: GitCompareArrows, group: 'Model', layout: 'full' },
} as const satisfies Record<string, SectionInfo>;

export type Section = keyof typeof sections;

export const sectionNames = Object.keys(sections) as Section[];
