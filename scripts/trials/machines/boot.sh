# Usage: boot.sh LAB MACHINE ADDRESS/PREFIX GATEWAY MIRROR. The first process of a machine, in its new namespaces.
set -euo pipefail
lab=$1 machine=$2 address=$3 gateway=$4 mirror=$5
[ $$ = 1 ] || { echo 'This must be the first process of its own namespaces.' && exit 1; }
root=$lab/$machine/root
mount -t overlay machine -o "lowerdir=$lab/image:/,upperdir=$lab/$machine/upper,workdir=$lab/$machine/work" "$root"

for folder in dev run tmp root home opt usr/local var/lib var/log var/cache etc/{apt,netplan,network,systemd,cloud,kubernetes}; do
  mkdir -p "$root/$folder"
  mount -t tmpfs -o mode=755 empty "$root/$folder"
done
for device in null zero random urandom tty; do
  touch "$root/dev/$device"
  mount --bind "/dev/$device" "$root/dev/$device"
done
mkdir "$root"/dev/{pts,shm} "$root"/opt/{judges,kubernetes,stand-ins} "$root/old"
mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
ln -s pts/ptmx "$root/dev/ptmx"
ln -s /proc/self/fd "$root/dev/fd"
ln -s /proc/self/fd/0 "$root/dev/stdin"
mount --bind -o ro "$JUDGES" "$root/opt/judges"
mount --bind -o ro "$(dirname "$0")/stand-ins" "$root/opt/stand-ins"
# The kernel is shared, so its settings are out of reach.
mount -t proc proc "$root/proc"
mount --bind -o ro "$root/proc/sys" "$root/proc/sys"
mount -t sysfs -o ro sysfs "$root/sys"
mount -t tmpfs cgroup "$root/sys/fs/cgroup"
touch "$root/sys/fs/cgroup/cgroup.controllers"
cd "$root"
pivot_root . old
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
hash -r
umount --lazy /old

chmod 1777 /tmp /dev/shm
mkdir -p /run/{sshd,lock,services} /usr/local/{bin,sbin} /home/ubuntu /etc/cloud/cloud.cfg.d \
  /etc/apt/{apt.conf,preferences,sources.list}.d /var/{lib/apt/lists,cache/apt/archives}/partial /var/log/apt /var/lib/dpkg/{info,updates}
chown ubuntu /home/ubuntu
touch /var/lib/dpkg/status
for program in systemctl systemd-run; do ln -s "/opt/stand-ins/$program" /usr/local/sbin/; done
for folder in /opt/judges/kubernetes*/bin; do ln -s "$folder" "/opt/kubernetes/$("$folder/kubeadm" version --output short | tr -d v)"; done
# As in etcd's image.
ln -s /opt/judges/etcd/usr/bin/* /usr/local/bin/
ln -sf /bin/true /usr/sbin/swapoff
rm -f /etc/{machine-id,resolv.conf,hosts,environment}
tr -d - < /proc/sys/kernel/random/uuid > /etc/machine-id
echo '127.0.0.1 localhost fresh' > /etc/hosts
echo "deb [trusted=yes] http://$mirror/base ./" > /etc/apt/sources.list
echo "network: {version: 2, ethernets: {ens3: {addresses: ['$address'], routes: [{to: default, via: '$gateway'}]}}}" \
  > /etc/netplan/50-cloud-init.yaml
hostname fresh
ip link set lo up
ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/host-key
env -i setpriv --bounding-set -sys_module,-sys_time,-sys_boot,-sys_rawio,-mknod /usr/sbin/sshd -D -e &
wait
