#!/bin/bash
# Has ../shared/tools/kubeadm-check judge new models, with a live control plane: each engine, layout and size,
# IPv4, dual-stack and IPv6, each with kubelet settings at every scope. `check` must find nothing in them.
# usage (as root): JUDGES=DIR scripts/trials/kubeadm-check.sh [--all|--one]
# By default every pair of engine, layout, size and families is met once; --all tries all 27 combinations, and --one a single one.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
version=$("$JUDGES/kubernetes/bin/kubeadm" version -o short)
engines=(calico cilium flannel) layouts=(two-nic single-nic bond-vlan) sizes=(1 3 5) families=(ipv4 dual ipv6)
tried=0 held=0

for e in 0 1 2; do for l in 0 1 2; do for s in 0 1 2; do
  [ "${1:-}" = --all ] || [ $(((e + l + s) % 3)) = 0 ] || continue
  [ "${1:-}" != --one ] || [ $e$l$s = 021 ] || continue
  family=${families[(2 * e + l + 2) % 3]}
  name="${engines[e]}-${layouts[l]}-${sizes[s]}-$family" model="$scratch/$e$l$s"
  node dist/cli/cluster-model.js new "$model" --name demo --compute 2 --kubernetes-version "$version" \
    --engine "${engines[e]}" --layout "${layouts[l]}" --control "${sizes[s]}" --ip-families "$family" >/dev/null
  node scripts/trials/scoped-settings.mjs "$model" "$([ $l = 1 ] && echo docker || echo containerd)"
  tried=$((tried + 1))
  if [ "$(node dist/cli/cluster-model.js check "$model" --json)" != '[]' ]; then
    echo "FAIL $name: check has findings"
  elif ../shared/tools/kubeadm-check "$model" --judges "$JUDGES" --live | sed "s/^/$name: /"; then
    held=$((held + 1))
  fi
done; done; done

echo "kubeadm-check --live: $held of $tried models hold"
[ $held = $tried ]
