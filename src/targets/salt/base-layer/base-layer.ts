import type { Files } from '../../../reclass/files';

const texts = import.meta.glob<string>('./classes/**/*.yml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Our own `classes/system` and `classes/service`, under the class names that MCP uses. */
export const baseLayer: Files = new Map(
  Object.entries(texts).map(([path, text]) => [path.slice('./'.length), text]),
);
