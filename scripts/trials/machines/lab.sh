# Machines for the trials that source this file. Each is a set of namespaces over a private overlay of this
# machine's root, on two bridges that exist only in the trial's own network namespace.
set -euo pipefail
machines=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
project=$(cd "$machines/../../.." && pwd)

# Starts the calling script again in namespaces of its own, with which all its processes and mounts end.
if [ -z "${LAB:-}" ]; then
  JUDGES=$(cd "${JUDGES:?Name the folder of the real programs in JUDGES.}" && pwd)
  LAB=$(mktemp -d)
  export LAB JUDGES
  trap 'rm -rf "$LAB"' EXIT
  chmod 755 "$LAB"
  mkdir -m 777 "$LAB/debs" "$LAB/memory"
  (cd "$LAB/debs" && apt-get download -qq openssh-server libwrap0 sudo 2> /dev/null)
  unshare --net --mount --pid --fork --mount-proc --kill-child bash "$0" "$@"
  exit
fi

lab=$LAB/memory
mount -t tmpfs -o mode=755 lab "$lab"
cd "$lab"
unset "${!ANSIBLE_@}" http_proxy https_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY all_proxy
version=$("$JUDGES/kubernetes/bin/kubeadm" version --output short | tr -d v)
previous_version=$("$JUDGES/kubernetes-previous/bin/kubeadm" version --output short | tr -d v)
: > held

# address NETWORK HOST, as the wizard numbers them. With IP_FAMILY=ipv6 only the loopbacks have IPv4.
if [ "${IP_FAMILY:=ipv4}" = ipv6 ]; then
  address() { echo "fd00:$1::$2"; }
  url_host() { echo "[$(address "$@")]"; }
  prefix=64
else
  address() { echo "10.$1.0.$2"; }
  url_host() { address "$@"; }
  prefix=24
fi

ip link set lo up
for bridge in deploy control; do ip link add "$bridge" type bridge && ip link set "$bridge" up; done
for each in 10:deploy 99:deploy 20:control; do ip address add "$(address "${each%:*}" 1)/$prefix" dev "${each#*:}" nodad 2> /dev/null; done
# Or a machine on the wrong bridge would still find its gateway. The setting is this network namespace's own.
echo 1 > /proc/sys/net/ipv4/conf/all/arp_ignore

cluster_model() { node "$project/dist/cli/cluster-model.js" "$@" > /dev/null; }

fail() {
  echo "FAIL: $*"
  { grep -a -A 30 '^\[ERROR\]' "$lab/run.log" | head -n 60; tail -n 8 "$lab/run.log"; } 2> /dev/null || true
  exit 1
}

# expect WHAT COMMAND...
expect() {
  "${@:2}" > /dev/null || fail "$1"
  echo "ok: $1" | tee -a "$lab/held"
}

# eventually COMMAND...
eventually() {
  for _ in $(seq 180); do
    "$@" > /dev/null 2>&1 && return
    sleep 1
  done
  "$@"
}

held() { wc -l < "$lab/held"; }
is() { [ "$1" = "$2" ] || { echo "got \"$1\", not \"$2\"" >&2 && false; }; }
not() { ! "$@"; }
process_of() { pgrep --parent "$(cat "$lab/$1/pid")"; }

# on MACHINE COMMAND...
on() {
  nsenter --target "$(process_of "$1")" --mount --uts --ipc --net --pid --root --wd \
    env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root "${@:2}"
}

# What every machine has on top of this one's root.
make_image() {
  mkdir -p image/{usr,etc/{pam.d,ssh,sudoers.d}} unpacked
  for deb in "$LAB"/debs/*.deb; do dpkg --extract "$deb" unpacked; done
  cp -a unpacked/usr/. image/usr/
  ssh-keygen -q -t ed25519 -N '' -f key
  cp key.pub image/etc/ssh/trial-key
  printf '%s\n' 'AuthorizedKeysFile /etc/ssh/trial-key' 'UsePAM no' 'StrictModes no' 'Subsystem sftp internal-sftp' \
    'HostKey /etc/ssh/host-key' > image/etc/ssh/sshd_config
  printf '%s\n' 'Defaults secure_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin, !fqdn' \
    'ubuntu ALL=(ALL) NOPASSWD: ALL' > image/etc/sudoers
  chmod 440 image/etc/sudoers
  printf '%s required pam_permit.so\n' auth account session > image/etc/pam.d/sudo
  printf '%s\n' root:x:0:0::/root:/bin/bash ubuntu:*:1000:1000::/home/ubuntu:/bin/bash \
    sshd:*:101:1000::/run/sshd:/bin/false haproxy:*:102:102::/:/bin/false _apt:*:103:1000::/:/bin/false > image/etc/passwd
  printf '%s\n' root:x:0: ubuntu:x:1000: haproxy:x:102: > image/etc/group
}

# A reinstalled machine keeps its cards.
mac() { md5sum <<< "$1" | sed -E 's/(..)(..)(..)(..)(..).*/02:\1:\2:\3:\4:\5/'; }

# boot MACHINE ADDRESS: a freshly installed machine, with that address on its first card.
boot() {
  rm -rf "${lab:?}/$1"
  mkdir -p "$lab/$1"/{upper,work,root}
  unshare --net --mount --uts --ipc --pid --fork --kill-child bash "$machines/boot.sh" "$lab" "$1" "$2/$prefix" "${2%"${2##*[.:]}"}1" "$(url_host 99 1)" &> "$lab/$1/log" &
  echo $! > "$lab/$1/pid"
  disown
  eventually grep -q . "$lab/$1/log" && grep -q 'Server listening' "$lab/$1/log" || fail "$1 did not boot: $(cat "$lab/$1/log")"
  for card in ens3:deploy ens4:control; do
    ip link add "$1-${card%:*}" master "${card#*:}" up type veth peer name "${card%:*}" address "$(mac "$1$card")" netns "$(process_of "$1")"
  done
  on "$1" /opt/stand-ins/netplan apply
}

power_off() {
  ip link delete "$1-ens3"
  ip link delete "$1-ens4"
  kill -KILL "$(process_of "$1")"
  eventually not process_of "$1"
}

holds_virtual_address() { on "$1" ip -brief address | grep -qF " $(address 20 10)/"; }

make_image
