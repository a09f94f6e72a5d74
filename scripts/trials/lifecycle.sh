#!/bin/bash
# Takes three control nodes and a compute node through a cluster's life, with the exported playbooks.
# usage (as root, on Debian): JUDGES=DIR scripts/trials/lifecycle.sh [STEP...]
# The steps `lone lone_mend lone_restore no_leak` try a cluster of one control node instead.
# With IP_FAMILY=ipv6 the machines have no IPv4.
# With STEPS set to a named pipe, it runs each line that is written there and survives a failure, so that
# a step can be mended and tried again. The machines' programs are paused in between.
trials=$(cd "$(dirname "$0")" && pwd)
source "$trials/machines/playbooks.sh"

signal_pods() {
  for name in ctl01 ctl02 ctl03; do
    on "$name" sh -c "cut -d ' ' -f 1 /run/pods/* | xargs -r -n 1 kill -$1" 2> /dev/null || true
  done
}

run() {
  source "$trials/lifecycle-steps.sh"
  echo "-- $* (at $SECONDS s)"
  eval "$*"
}

if [ -n "${STEPS:-}" ]; then
  set +e
  while read -r line < "$STEPS" && [ "$line" != exit ]; do
    signal_pods CONT
    (set -e; run "$line")
    echo "-- ended with $? (at $SECONDS s)"
    signal_pods STOP
  done
  exit
fi

[ $# -gt 0 ] || set -- build change_flag change_kubelet change_etcd bad_change refuse upgrade replace remove_alive renew restore no_leak
for step; do run "$step"; done
echo "lifecycle: $(held) of $(held) hold, in $(grep -c '^PLAY RECAP' all-runs.log) runs"
