import {
  FileText,
  House,
  type LucideIcon,
  Moon,
  Plus,
  Redo2,
  Server,
  TriangleAlert,
  Undo2,
} from 'lucide-react';
import type { ClusterNode } from '../../spec/cluster-node';
import { redoLastStep, undoLastStep } from '../../store/history-actions';
import { toggleTheme } from '../styles/theme';
import { showPreview, showProblems } from './panes';
import { navigate } from './route';
import { sectionNames, sections } from './sections';

export interface PaletteEntry {
  readonly label: string;
  readonly detail?: string;
  readonly icon: LucideIcon;
  readonly run: () => void;
}

export const sectionEntries: readonly PaletteEntry[] = sectionNames.map((section) => ({
  label: sections[section].label,
  icon: sections[section].icon,
  run: () => navigate({ section }),
}));

export const actionEntries: readonly PaletteEntry[] = [
  { label: 'Show the problems', icon: TriangleAlert, run: () => showProblems(true) },
  { label: 'Undo', icon: Undo2, run: undoLastStep },
  { label: 'Redo', icon: Redo2, run: redoLastStep },
  { label: 'Switch between light and dark', icon: Moon, run: toggleTheme },
  { label: 'New cluster', icon: Plus, run: () => navigate({ page: 'new' }) },
  { label: 'All models', icon: House, run: () => navigate({ page: 'start' }) },
];

const roleLabels = { master: 'Salt master', control: 'Control', compute: 'Compute', other: 'Other' };

export function nodeEntry({ name, role }: ClusterNode): PaletteEntry {
  function run(): void {
    showPreview(true);
    const section = role === 'control' || role === 'compute' ? role : 'cluster';
    navigate({ section, node: name, view: 'pillar' });
  }
  return { label: name, detail: roleLabels[role], icon: Server, run };
}

export function fileEntry(file: string): PaletteEntry {
  return { label: file, icon: FileText, run: () => navigate({ section: 'files', file, line: undefined }) };
}

/** The entries that hold every word of the search, those that start with it first. */
export function matching(entries: readonly PaletteEntry[], search: string, most: number): PaletteEntry[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = entries.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  const rank = ({ label }: PaletteEntry): number => Number(!label.toLowerCase().startsWith(words[0] ?? ''));
  return found.sort((a, b) => rank(a) - rank(b)).slice(0, most);
}
