/** A rule's example, from its lines under `kubeadm`. */
export function kubeadmExample(...lines: string[]): string {
  return ['parameters:', '  kubeadm:', ...lines.map((line) => `    ${line}`)].join('\n');
}
