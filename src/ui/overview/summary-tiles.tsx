import type { ReactNode } from 'react';
import type { Summary } from '../../views/overview';
import { countOf } from '../controls/words';
import { usePresentation } from '../route/presented';
import { hrefOf } from '../route/route';
import { type SectionName, sections } from '../route/sections';
import styles from './summary-tiles.module.css';

type Tile = [section: SectionName, value: string, note: string, label?: string];

function tilesOf(summary: Summary): Tile[] {
  const { kubernetesVersion, deployedBy, control, compute, engines, runtime, addons } = summary;
  return [
    ['cluster', kubernetesVersion ?? 'Unknown', deployedBy ?? 'On no node', 'Kubernetes'],
    ['control', control.toLocaleString('en'), etcdNote(summary)],
    ['compute', compute.toLocaleString('en'), computeNote(summary)],
    ['engine', engines.join(', ') || 'None', deployedBy ? `Pods run on ${runtime}` : 'No pods'],
    ['addons', String(addons.length), addons.join(', ') || 'None is on'],
  ];
}

function etcdNote({ etcdMembers }: Summary): string {
  if (etcdMembers === 0) return 'No etcd members';
  const spare = Math.floor((etcdMembers - 1) / 2);
  return spare === 0 ? 'etcd survives no failure' : `etcd survives ${countOf(spare, 'failure')}`;
}

function computeNote({ compute, groups, isSelfRegistering }: Summary): string {
  if (isSelfRegistering) return 'More may self-register';
  if (groups > 0) return countOf(groups, 'named group');
  return compute > 0 ? 'No named groups' : 'None yet';
}

export function SummaryTiles({ summary }: { readonly summary: Summary }): ReactNode {
  const { shown, labelOf } = usePresentation();
  const tiles = tilesOf(summary).filter(([section]) => shown.includes(section));
  return (
    <ul className={styles.tiles} aria-label="Summary">
      {tiles.map(([section, value, note, label = labelOf(section)]) => {
        const Icon = sections[section].icon;
        return (
          <li key={section}>
            <a className={styles.tile} href={hrefOf({ section })}>
              <span className={styles.label}>
                <Icon aria-hidden /> {label}
              </span>
              <span className={styles.value} title={value}>
                {value}
              </span>
              <span className={styles.note} title={note}>
                {note}
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
