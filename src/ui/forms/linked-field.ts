import type { FieldView } from '../../edit/fields/form-view';

/** Whether a pillar path is another one, or lies under it. */
export function isWithin(path: string, parent: string): boolean {
  return `${path}:`.startsWith(`${parent}:`);
}

/** The field that a link to a pillar path means: the one that holds it, or else the first under it. */
export function linkedField(fields: readonly FieldView[], path: string): FieldView | undefined {
  return (
    fields.find(({ paths }) => paths.includes(path)) ??
    fields.find(({ paths }) => paths.some((own) => isWithin(path, own))) ??
    fields.find(({ paths }) => paths.some((own) => isWithin(own, path)))
  );
}
