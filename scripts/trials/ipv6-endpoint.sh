#!/bin/bash
# In an IPv6-only cluster, two control nodes run the exported HAProxy and keepalived files, each in a network
# namespace, before a stand-in for the API server. The virtual address must answer, and again when its holder
# has lost its HAProxy.
# usage (as root, on Debian): JUDGES=DIR scripts/trials/ipv6-endpoint.sh
set -euo pipefail
[ $$ = 1 ] || exec unshare --net --mount --pid --fork --mount-proc --kill-child bash "$0"
cli=$(realpath "$(dirname "$0")/../../dist/cli/cluster-model.js")
mount -t tmpfs none /run
cd /run
node "$cli" new model --name lab --domain lab --ip-families ipv6 --compute 0 > /dev/null
node "$cli" export model deploy > /dev/null
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=api -keyout key -out cert 2> /dev/null
folders=("$JUDGES"/debian{,/usr}/lib/*-linux-gnu)
libraries=$(IFS=: && echo "${folders[*]}")

ip link add switch up type bridge mcast_snooping 0
ip address add fd00:20::99/64 dev switch nodad
declare -A haproxy
for number in 1 2; do
  name=ctl0$number etc=/run/deploy/nodes/ctl0$number.lab/etc
  on=(ip netns exec "$name" env LD_LIBRARY_PATH="$libraries")
  ip netns add "$name"
  ip link add "$name" master switch up type veth peer name ens4 netns "$name"
  ip -n "$name" -batch - <<< $'link set lo up\nlink set ens4 up\n'"address add fd00:20::1$number/64 dev ens4 nodad"
  sed -i '/^ *\(user\|group\|log\) /d' "$etc/haproxy/haproxy.cfg"
  sed -i "s|/etc/keepalived/|$etc/keepalived/|" "$etc/keepalived/keepalived.conf"
  chmod 755 /run "$etc/keepalived/check-haproxy"
  ip netns exec "$name" openssl s_server -quiet -www -accept '[::]:6443' -key key -cert cert &> /dev/null &
  "${on[@]}" "$JUDGES/debian/usr/sbin/haproxy" -f "$etc/haproxy/haproxy.cfg" &> "$name.haproxy" &
  haproxy[$name]=$!
  "${on[@]}" "$JUDGES/debian/usr/sbin/keepalived" -nlP -f "$etc/keepalived/keepalived.conf" \
    -p "/run/$name.pid" -r "/run/$name.vrrp.pid" &> "$name.keepalived" &
done

holders() { for name in ctl01 ctl02; do ip -n "$name" address | grep -q 'fd00:20::10/' && echo "$name"; done || true; }
# settles NAME: the address answers on one node, other than this one.
settles() {
  for _ in $(seq 40); do
    sleep 1
    [ "$(holders | wc -l)" = 1 ] && [ "$(holders)" != "$1" ] &&
      curl --noproxy '*' -skfm 1 -o /dev/null 'https://[fd00:20::10]:8443/readyz' && return
  done
  tail -n 20 ./*.haproxy ./*.keepalived
  echo "FAIL: the virtual address does not answer; its holders are: $(holders)"
  exit 1
}
settles nobody
sleep 5
settles nobody
first=$(holders)
kill "${haproxy[$first]}"
settles "$first"
echo "ipv6-endpoint: the virtual address answered on $first, and then on $(holders)"
