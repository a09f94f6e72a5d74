import { type ReactNode, useMemo } from 'react';
import type { Finding } from '../../findings/finding';
import { groupBy } from '../../spec/group-by';
import { useFindings } from '../../store/findings-store';
import { showCluster } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import { type Presentation, screenOfPath } from '../../targets/presentation';
import { choicesOf, Select } from '../controls/inputs';
import { Badge } from '../controls/notice';
import { countOf } from '../controls/words';
import { usePresentation } from '../route/presented';
import { hrefOf, navigate, useRoute } from '../route/route';
import { type SectionName, sections } from '../route/sections';
import styles from './navigation.module.css';

/** A finding that no form shows is counted under Files. */
function bySection(findings: readonly Finding[], presentation: Presentation): Map<SectionName, Finding[]> {
  return groupBy(
    findings,
    ({ paths }) => paths?.map((path) => screenOfPath(presentation, path)).find(Boolean) ?? 'files',
  );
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

/** Its address keeps the previewed node, and so changes far more often than what it shows. */
function SectionLink({
  section,
  children,
}: {
  readonly section: SectionName;
  readonly children: ReactNode;
}): ReactNode {
  const isCurrent = useRoute((route) => (sections[route.section].parent ?? route.section) === section);
  const href = useRoute(() => hrefOf({ section }));
  return (
    <a href={href} aria-current={isCurrent ? 'page' : undefined}>
      {children}
    </a>
  );
}

export function Navigation(): ReactNode {
  const { data: outline } = useQuery('outline', undefined);
  const findings = useFindings((state) => state.findings);
  const presentation = usePresentation();
  const { shown, labelOf } = presentation;
  const groups = [...new Set(shown.map((section) => sections[section].group))];
  const findingsBySection = useMemo(() => bySection(findings, presentation), [findings, presentation]);

  function chooseCluster(cluster: string): void {
    navigate({ node: undefined, scope: undefined });
    showCluster(cluster);
  }

  function link(section: SectionName): ReactNode {
    const Icon = sections[section].icon;
    const nodes = section === 'control' || section === 'compute' ? outline?.[section] : undefined;
    const found = findingsBySection.get(section);
    return (
      <li key={section}>
        <SectionLink section={section}>
          <Icon aria-hidden />
          <span className={styles.label}>{labelOf(section)}</span>
          {found ? (
            <FindingCount findings={found} />
          ) : (
            nodes !== undefined && <span className={styles.count}>{nodes.toLocaleString('en')}</span>
          )}
        </SectionLink>
      </li>
    );
  }

  return (
    <nav className={styles.navigation} aria-label="Sections">
      {outline && outline.clusters.length > 1 && (
        <Select
          aria-label="Cluster shown"
          value={outline.cluster}
          choices={choicesOf(outline.clusters)}
          onChange={(event) => chooseCluster(event.target.value)}
        />
      )}
      {groups.map((group) => (
        <div key={group ?? ''}>
          {group && <p className={styles.group}>{group}</p>}
          <ul>{shown.filter((section) => sections[section].group === group).map(link)}</ul>
        </div>
      ))}
    </nav>
  );
}
