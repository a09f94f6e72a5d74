import type { ReactNode } from 'react';
import { showCluster } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import { Select } from '../controls/inputs';
import styles from './navigation.module.css';
import { hrefOf, navigate, useRoute } from './route';
import { type Section, type SectionInfo, sectionNames, sections } from './sections';

const groups = [...new Set(sectionNames.map(groupOf))];

function groupOf(section: Section): string | undefined {
  const info: SectionInfo = sections[section];
  return info.group;
}

export function Navigation(): ReactNode {
  const route = useRoute();
  const { data: outline } = useQuery('outline', undefined);

  function chooseCluster(cluster: string): void {
    navigate({ node: undefined, scope: undefined });
    showCluster(cluster);
  }

  function link(section: Section): ReactNode {
    const { label, icon: Icon } = sections[section];
    const nodes = section === 'control' || section === 'compute' ? outline?.[section] : undefined;
    return (
      <li key={section}>
        <a href={hrefOf({ section })} aria-current={section === route.section ? 'page' : undefined}>
          <Icon aria-hidden />
          <span className={styles.label}>{label}</span>
          {nodes !== undefined && <span className={styles.count}>{nodes}</span>}
        </a>
      </li>
    );
  }

  return (
    <nav className={styles.navigation} aria-label="Sections">
      {outline && outline.clusters.length > 1 && (
        <Select
          aria-label="Cluster shown"
          value={outline.cluster}
          choices={outline.clusters.map((name) => ({ value: name, label: name }))}
          onChange={(event) => chooseCluster(event.target.value)}
        />
      )}
      {groups.map((group) => (
        <div key={group ?? ''}>
          {group && <p className={styles.group}>{group}</p>}
          <ul>{sectionNames.filter((section) => groupOf(section) === group).map(link)}</ul>
        </div>
      ))}
    </nav>
  );
}
