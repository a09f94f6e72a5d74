#!/bin/bash
# Usage: switch-network.sh NEW TARGET SECONDS
# Makes NEW the machine's only network configuration, and takes that back unless it is confirmed in time.
# systemd runs it, so that it outlives the connection which started it.
set -eu
shopt -s nullglob
new=$1 target=$2 seconds=$3
signals=/run/cluster-model
backup=$(mktemp -d "$(dirname "$new")/network-before-$(date +%Y%m%d-%H%M%S)-XXX")
others=(/etc/netplan/*.yaml /etc/systemd/network/*.{network,netdev} /etc/network/interface[s] /etc/network/interfaces.d/*)
added=("$target")
had_ifupdown=false had_networkd=false
if command -v ifquery > /dev/null && ifquery --state | grep -qv '^lo='; then had_ifupdown=true; fi
if systemctl is-enabled --quiet systemd-networkd; then had_networkd=true; fi

roll_back() {
  set +e
  echo "Not confirmed, so the configuration in $backup is restored."
  # Given the configuration that is in force, netplan removes its bonds, bridges and VLANs.
  local failed=$signals/failed
  mkdir -p "$failed/etc" && cp -a /etc/netplan "$failed/etc/"
  rm -f "${added[@]}"
  (cd "$backup" && for file in "${others[@]}"; do cp -a ".$file" "$file"; done)
  netplan apply --state "$failed"
  $had_networkd || systemctl disable --now systemd-networkd.socket systemd-networkd
  if $had_ifupdown; then ifup --all --force; ifup --all --allow hotplug; fi
}

add() {
  [ -e "$1" ] || added+=("$1")
  cat > "$1"
}

rm -rf "$signals"
mkdir -p "$signals" /etc/netplan /etc/systemd/network "$backup/etc/netplan"
# A card that the model finds by its MAC address takes its name from the model.
is_named_anew() { sed -n 's/^\(Permanent\)\?MACAddress=//p' "$1" | grep -qiFf - "$new"; }
for link in /etc/systemd/network/09-kept-*.link; do
  if is_named_anew "$link"; then others+=("$link"); fi
done
for file in "${others[@]}"; do cp -a --parents "$file" "$backup"; done
trap 'rm -f "$signals/waiting"; roll_back' EXIT

# The old configuration may have given the cards the names that the model uses.
for link in /run/systemd/network/10-netplan-*.link; do
  if grep -q '^Name=' "$link" && ! is_named_anew "$link"; then
    add "/etc/systemd/network/09-kept-${link##*/10-netplan-}" < "$link"
  fi
done
if [ -d /etc/cloud/cloud.cfg.d ]; then
  add /etc/cloud/cloud.cfg.d/99-cluster-model.cfg <<< $'network: {config: disabled}\npreserve_hostname: true\nmanage_etc_hosts: false'
fi

# The playbook's connection needs a moment to end.
sleep 2
if $had_ifupdown; then ifdown --all --exclude lo || true; fi
rm -f "${others[@]}"
if command -v ifup > /dev/null; then add /etc/network/interfaces <<< $'auto lo\niface lo inet loopback'; fi
install -m 0600 "$new" "$target"
netplan generate
systemctl enable --now systemd-networkd systemd-resolved
netplan apply --state "$backup"

touch "$signals/waiting"
for _ in $(seq "$seconds"); do
  [ -e "$signals/confirmed" ] && break
  sleep 1
done
# The playbook confirms by renaming this file, so only one side can win.
if rm "$signals/waiting" 2> /dev/null; then exit 1; fi
trap - EXIT
ln -sf /run/systemd/resolve/stub-resolv.conf /etc/resolv.conf
