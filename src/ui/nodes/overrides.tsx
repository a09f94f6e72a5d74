import type { ReactNode } from 'react';
import type { Scope } from '../../spec/cluster-node';
import type { Overrides } from '../../views/node-table';
import { Button } from '../controls/button';
import type { MenuItem } from '../controls/menu';
import { type Presented, usePresentation } from '../route/presented';
import { navigate, openPlace } from '../route/route';
import { sections } from '../route/sections';

const topics = ['interfaces', 'routes', 'docker', 'kubelet'] as const;

function openForm(section: (typeof topics)[number], scope: Scope): void {
  navigate({ section, scope, ...(scope.kind === 'node' && { node: scope.node }) });
}

/** One item for each form that can override a setting for a node or a group. */
export function overrideItems(scope: Scope, { shown, labelOf }: Presented): MenuItem[] {
  return topics
    .filter((topic) => shown.includes(topic))
    .map((topic) => ({
      label: `Override: ${labelOf(topic)}`,
      icon: sections[topic].icon,
      onSelect: () => openForm(topic, scope),
    }));
}

interface OverridesLinkProps {
  readonly overrides: Overrides;
  readonly scope: Scope;
  readonly tabIndex?: number;
}

/** Names what is overridden, and leads to its form, or to the file where that is more than one thing. */
export function OverridesLink({ overrides, scope, tabIndex }: OverridesLinkProps): ReactNode {
  const { labelOf } = usePresentation();
  const names = overrides.topics.map((topic) => (topic === 'other' ? 'Other' : labelOf(topic)));
  const only = names.length === 1 ? topics.find((topic) => topic === overrides.topics[0]) : undefined;
  return (
    <Button
      variant="link"
      size="small"
      tabIndex={tabIndex}
      title={`Overrides ${names.join(', ')}`}
      onClick={() => (only ? openForm(only, scope) : openPlace(overrides.place))}
    >
      {names.length === 1 ? names[0]?.split(' ')[0] : `${names.length} kinds`}
    </Button>
  );
}
