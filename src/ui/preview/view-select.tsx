import type { ReactNode } from 'react';
import type { Presentation } from '../../targets/presentation';
import { Select } from '../controls/inputs';
import { usePresentation } from '../route/presented';
import { navigate } from '../route/route';
import styles from '../controls/pane.module.css';

const modelViews = new Map([
  ['file', 'Model file'],
  ['pillar', 'Resolved pillar'],
  ['classes', 'Class tree'],
]);

export function describeView(name: string, { views, writer }: Presentation): Presentation['views'][string] {
  const offered = Object.hasOwn(views, name) ? views[name] : undefined;
  const folder = Object.entries(views).find(([each]) => each.endsWith('/') && name.startsWith(each))?.[1];
  const group = folder?.group ?? (name.startsWith('/') ? `As ${writer} writes it` : 'Model');
  return offered ?? { label: modelViews.get(name) ?? name, group };
}

export function ViewSelect({ view, views }: { view: string; views: readonly string[] }): ReactNode {
  const presentation = usePresentation();
  const all = [...new Set([...views, view])].map((name) => ({ name, ...describeView(name, presentation) }));
  return (
    <Select
      aria-label="What to preview"
      className={styles.grow}
      title={describeView(view, presentation).label}
      value={view}
      onChange={(event) => navigate({ view: event.target.value, line: undefined })}
    >
      {[...new Set(all.map(({ group }) => group))].map((group) => (
        <optgroup key={group} label={group}>
          {all
            .filter((each) => each.group === group)
            .map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
        </optgroup>
      ))}
    </Select>
  );
}
