/** What Helm and Kubernetes take. Each `wanted` continues "must be". */
export const releaseFields = {
  repository: {
    pattern: /^(https?|oci):\/\/[^\s{}@/][^\s{}@]*$/,
    wanted: 'a URL that starts with https://, http:// or oci://, without a password',
  },
  chart: { pattern: /^\w[\w.-]*$/, wanted: 'a chart’s name, without its repository' },
  version: {
    pattern: /^v?\d+\.\d+\.\d+(-[\da-z.-]+)?(\+[\da-z.-]+)?$/i,
    wanted: 'an exact version, such as 1.2.3',
  },
  namespace: {
    pattern: /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/,
    wanted: 'at most 63 lower-case letters, digits and dashes',
  },
};

export const entryName = {
  pattern: /^(?=.{1,53}$)[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$/,
  wanted: 'at most 53 lower-case letters, digits, dots and dashes',
};
