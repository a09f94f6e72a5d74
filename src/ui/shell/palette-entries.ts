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
import { redoLastStep, undoLastStep } from '../../store/drafts';
import type { Presentation } from '../../targets/presentation';
import { roleName } from '../controls/node-picker';
import type { PickerEntry } from '../controls/picker';
import { showPreview, showProblems } from '../route/panes';
import type { Presented } from '../route/presented';
import { navigate } from '../route/route';
import { type SectionName, sections } from '../route/sections';
import { toggleTheme } from '../styles/theme';

export interface PaletteEntry extends PickerEntry {
  readonly icon: LucideIcon;
  readonly run: () => void;
}

export function sectionEntry(section: SectionName, { labelOf }: Presented): PaletteEntry {
  return { label: labelOf(section), icon: sections[section].icon, run: () => navigate({ section }) };
}

export const actionEntries: readonly PaletteEntry[] = [
  { label: 'Show the problems', icon: TriangleAlert, run: () => showProblems(true) },
  { label: 'Undo', icon: Undo2, run: undoLastStep },
  { label: 'Redo', icon: Redo2, run: redoLastStep },
  { label: 'Switch between light and dark', icon: Moon, run: toggleTheme },
  { label: 'New cluster', icon: Plus, run: () => navigate({ page: 'new' }) },
  { label: 'All models', icon: House, run: () => navigate({ page: 'start' }) },
];

export function nodeEntry({ name, role }: ClusterNode, presentation: Presentation): PaletteEntry {
  function run(): void {
    showPreview(true);
    const section = role === 'control' || role === 'compute' ? role : 'cluster';
    navigate({ section, node: name, view: 'pillar' });
  }
  return { label: name, detail: roleName(role, presentation), icon: Server, run };
}

export function fileEntry(file: string): PaletteEntry {
  return { label: file, icon: FileText, run: () => navigate({ section: 'files', file, line: undefined }) };
}
