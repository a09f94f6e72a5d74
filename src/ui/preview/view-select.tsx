import type { ReactNode } from 'react';
import { Select } from '../controls/inputs';
import { navigate } from '../route/route';
import styles from '../controls/pane.module.css';

const viewLabels: Record<string, string> = {
  file: 'Model file',
  pillar: 'Resolved pillar',
  classes: 'Class tree',
  'kubelet-configuration': 'KubeletConfiguration',
  'kubelet-flags': 'Flags that remain',
};

export function viewLabel(view: string): string {
  return Object.hasOwn(viewLabels, view) ? String(viewLabels[view]) : view;
}

function groupOf(view: string): string {
  if (view.startsWith('/')) return 'As Salt writes it';
  return view.startsWith('kubelet-') ? 'For a newer kubelet' : 'Model';
}

export function ViewSelect({ view, views }: { view: string; views: readonly string[] }): ReactNode {
  const all = views.includes(view) ? views : [...views, view];
  return (
    <Select
      aria-label="What to preview"
      className={styles.grow}
      title={viewLabel(view)}
      value={view}
      onChange={(event) => navigate({ view: event.target.value, line: undefined })}
    >
      {[...new Set(all.map(groupOf))].map((group) => (
        <optgroup key={group} label={group}>
          {all
            .filter((each) => groupOf(each) === group)
            .map((each) => (
              <option key={each} value={each}>
                {viewLabel(each)}
              </option>
            ))}
        </optgroup>
      ))}
    </Select>
  );
}
