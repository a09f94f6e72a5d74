import { type ReactNode, useMemo } from 'react';
import type { Finding } from '../../findings/finding';
import { useFindings } from '../../store/findings-store';
import { showCluster } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import { countOf } from '../controls/count-of';
import { Select } from '../controls/inputs';
import { Badge } from '../controls/notice';
import { hrefOf, navigate, useRoute } from '../route/route';
import { sectionOfPath } from '../route/section-of-path';
import { type Section, type SectionInfo, sectionNames, sections } from '../route/sections';
import styles from './navigation.module.css';

const groups = [...new Set(sectionNames.map(groupOf))];

function groupOf(section: Section): string | undefined {
  const info: SectionInfo = sections[section];
  return info.group;
}

/** A finding that no form shows is counted under Files. */
function bySection(findings: readonly Finding[]): Map<Section, Finding[]> {
  const grouped = new Map<Section, Finding[]>();
  for (const finding of findings) {
    const section = finding.paths?.map(sectionOfPath).find(Boolean) ?? 'files';
    const group = grouped.get(section) ?? [];
    group.push(finding);
    grouped.set(section, group);
  }
  return grouped;
}

function FindingCount({ findings }: { readonly findings: readonly Finding[] }): ReactNode {
  const tone = findings.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  const label = countOf(findings.length, 'problem');
  return (
    <Badge tone={tone} role="img" aria-label={label} title={label}>
      {findings.length}
    </Badge>
  );
}

export function Navigation(): ReactNode {
  const route = useRoute();
  const { data: outline } = useQuery('outline', undefined);
  const findings = useFindings((state) => state.findings);
  const findingsBySection = useMemo(() => bySection(findings), [findings]);

  function chooseCluster(cluster: string): void {
    navigate({ node: undefined, scope: undefined });
    showCluster(cluster);
  }

  function link(section: Section): ReactNode {
    const { label, icon: Icon } = sections[section];
    const nodes = section === 'control' || section === 'compute' ? outline?.[section] : undefined;
    const found = findingsBySection.get(section);
    return (
      <li key={section}>
        <a href={hrefOf({ section })} aria-current={section === route.section ? 'page' : undefined}>
          <Icon aria-hidden />
          <span className={styles.label}>{label}</span>
          {found ? (
            <FindingCount findings={found} />
          ) : (
            nodes !== undefined && <span className={styles.count}>{nodes.toLocaleString('en')}</span>
          )}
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
