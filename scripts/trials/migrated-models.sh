#!/bin/bash
# Moves each real Salt model to kubeadm, and has ../shared/tools/kubeadm-check judge the result.
# usage (as root): JUDGES=DIR scripts/trials/migrated-models.sh
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for name in virtual-mcp11-k8s-calico k8s-ha-contrail designer-calico-bonded; do
  node dist/cli/cluster-model.js migrate "../shared/models/$name" "$scratch/$name" >/dev/null
  ../shared/tools/kubeadm-check "$scratch/$name" --judges "$JUDGES" | sed "s/^/$name: /"
done
