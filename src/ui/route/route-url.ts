import type { Scope } from '../../spec/cluster-node';
import { type SectionName, sectionNames } from './sections';

/** Where the user is. It lives after the `#`, so that any static host can serve it from any path. */
export interface PageRoute {
  readonly page: 'start' | 'new' | 'model';
  readonly modelId?: string;
  readonly section: SectionName;
  /** The node that the preview shows. */
  readonly node?: string;
  /** What the form edits. Each screen has its own default. */
  readonly scope?: Scope;
  /** What the preview shows: `file`, `pillar`, or the path of a rendered file. */
  readonly view?: string;
  readonly file?: string;
  readonly line?: number;
  /** The form field to go to, as a pillar path joined by `:`. */
  readonly field?: string;
}

export function formatScope(scope: Scope): string {
  switch (scope.kind) {
    case 'cluster':
      return 'cluster';
    case 'role':
      return `role:${scope.role}`;
    case 'rack':
      return `rack:${scope.rack}`;
    case 'group':
      return `group:${scope.group}`;
    case 'node':
      return `node:${scope.node}`;
  }
}

export function parseScope(text: string): Scope | undefined {
  const [, kind, name = ''] = /^(\w+)(?::(.+))?$/s.exec(text) ?? [];
  if (kind === 'cluster') return { kind };
  if (kind === 'role' && (name === 'master' || name === 'control' || name === 'compute'))
    return { kind, role: name };
  if (kind === 'rack' && name) return { kind, rack: name };
  if (kind === 'group' && name) return { kind, group: name };
  if (kind === 'node' && name) return { kind, node: name };
  return undefined;
}

export function parseRoute(hash: string): PageRoute {
  const [, path = '', search = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [page, modelId, sectionName] = path.split('/');
  if (page !== 'model' || !modelId) return { page: page === 'new' ? 'new' : 'start', section: 'overview' };
  const query = new URLSearchParams(search);
  const text = (key: string): string | undefined => query.get(key) || undefined;
  const line = Number(text('line'));
  return {
    page,
    modelId,
    section: sectionNames.find((name) => name === sectionName) ?? 'overview',
    node: text('node'),
    scope: parseScope(text('scope') ?? ''),
    view: text('view'),
    file: text('file'),
    line: Number.isInteger(line) && line > 0 ? line : undefined,
    field: text('field'),
  };
}

export function formatRoute({
  page,
  modelId,
  section,
  node,
  scope,
  view,
  file,
  line,
  field,
}: PageRoute): string {
  if (page !== 'model' || !modelId) return page === 'new' ? '#/new' : '#/';
  const values = { node, scope: scope && formatScope(scope), view, file, line, field };
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(values)) if (value) query.set(key, String(value));
  const readable = query.toString().replaceAll('%2F', '/').replaceAll('%3A', ':');
  return `#/model/${modelId}/${section}${readable && `?${readable}`}`;
}
