import type { Draft } from '../../../edit/draft';
import type { FormSetting } from '../../../edit/fields/form';
import { referenceIn } from '../../../edit/fields/layers';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import { typedText } from '../../../spec/input';
import { roleKey, type RoleKey, wholeCluster } from '../../../spec/setting';
import { textOf } from '../../../yaml/plain';

const imageKeys = [roleKey('kubernetes', 'kubernetes:common:hyperkube:image')];

type Part = 'registry' | 'tag';

/** Splits an image, with or without references in it, into `registry/name:tag`. */
function partsOf(image: string | undefined): Record<Part | 'name', string> | undefined {
  const piece = String.raw`(?:\$\{[^}]*\}|[^/:$])+`;
  const [, registry = '', name, tag = ''] =
    new RegExp(`^(?:(.+)/)?(${piece})(?::(${piece}))?$`).exec(image ?? '') ?? [];
  return name === undefined ? undefined : { registry, name, tag };
}

function imageSetting(
  project: Project,
  part: Part,
  details: Pick<FormSetting, 'id' | 'label' | 'help' | 'input'>,
): FormSetting {
  const { raw, value } = readField(project, wholeCluster, imageKeys);
  const written = partsOf(textOf(raw));
  const parameter = referenceIn(written?.[part]);
  const own: RoleKey[] | undefined = parameter && [{ role: 'kubernetes', path: parameter }];

  function write(draft: Draft, text: string): void {
    if (own) return writeField(draft, wholeCluster, own, text);
    if (!written) throw new Refusal('This model names no hyperkube image of the form registry/name:tag.');
    const changed: typeof written = { ...written, [part]: text };
    const { registry, name, tag } = changed;
    writeField(draft, wholeCluster, imageKeys, `${registry && `${registry}/`}${name}${tag && `:${tag}`}`);
  }

  return {
    ...details,
    keys: [...(own ?? []), ...imageKeys],
    read: () => partsOf(textOf(value))?.[part] ?? '',
    write: (draft, _, typed) =>
      write(draft, part === 'tag' ? typedText(typed).replace(/^v?/, 'v') : typedText(typed)),
  };
}

export function hyperkubeSettings(project: Project): FormSetting[] {
  return [
    imageSetting(project, 'tag', {
      id: 'version',
      label: 'Kubernetes version',
      help: 'The tag of the hyperkube image. Formula 2018.11 deploys 1.8 to 1.12.',
      input: { kind: 'text', format: 'version' },
    }),
    imageSetting(project, 'registry', {
      id: 'registry',
      label: 'Image registry',
      help: 'The registry and path that the hyperkube image is pulled from.',
      input: { kind: 'text', format: 'repository' },
    }),
  ];
}
