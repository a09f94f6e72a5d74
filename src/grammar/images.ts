import { grammarOf } from './grammar';

const hostPart = '[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?';
const registryHost = String.raw`(?:${hostPart}(?:\.${hostPart})*|\[[a-fA-F0-9:]+\])(?::\d+)?`;
const pathPart = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';

export const imageRepository = grammarOf(
  new RegExp(`^(?:${registryHost}|${pathPart})(?:/${pathPart})*$`),
  'a host and a lower-case path with no scheme or tag, such as registry.example.org/k8s',
);

export const imageReference = grammarOf(
  new RegExp(
    String.raw`^(?:${registryHost}/)?${pathPart}(?:/${pathPart})*(?::\w[\w.-]{0,127})?(?:@sha256:[\da-f]{64}|@sha512:[\da-f]{128})?$`,
  ),
  'an image in lower case with no scheme, such as registry.example.org/team/name:v1',
);
