#!/bin/bash
# Has ../shared/tools/kubeadm-check judge models that are made from a site's spreadsheet, with a live control plane:
# one of two racks, and one with a control node in each of three. `check` must find nothing in them.
# usage (as root): JUDGES=DIR scripts/trials/racks/check.sh
set -euo pipefail
cd "$(dirname "$0")/../../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
version=$("$JUDGES/kubernetes/bin/kubeadm" version -o short)

for table in ../shared/conformance/two-racks.csv scripts/trials/racks/three-racks.csv; do
  name=$(basename "$table" .csv)
  node dist/cli/cluster-model.js new "$scratch/$name" --name site --kubernetes-version "$version" --nodes "$table" &> /dev/null
  [ "$(node dist/cli/cluster-model.js check "$scratch/$name" --json)" = '[]' ] || { echo "FAIL $name: check has findings" && exit 1; }
  ../shared/tools/kubeadm-check "$scratch/$name" --judges "$JUDGES" --live | sed "s/^/$name: /"
done
