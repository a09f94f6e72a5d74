"""Usage: find-address-clash.py NIC,... ADDRESS...

Asks by ARP (RFC 5227) or neighbour discovery (RFC 4862) whether another machine has one of the addresses,
and exits with 1 if so. A NIC is a name or a MAC address.
"""

import select
import socket
import struct
import subprocess
import sys
import time
from ipaddress import ip_address
from pathlib import Path

ARP, IPV6 = 0x0806, 0x86DD
wanted = [ip_address(address).packed for address in sys.argv[2:]]
devices = Path("/sys/class/net")


def set_links(names, state):
    for name in names:
        subprocess.run(["ip", "link", "set", "dev", name, state], check=True)


def solicitation(address):
    """The IPv6 packet that asks who has an address, and the MAC address that it goes to."""
    group = socket.inet_pton(socket.AF_INET6, "ff02::1:ff00:0")[:13] + address[13:]
    words = struct.unpack("!16H", group + address)
    checksum = 0xFFFF - (sum(words) + 24 + 58 + (135 << 8)) % 0xFFFF
    header = struct.pack("!IHBB16s16s", 6 << 28, 24, 58, 255, b"", group)
    return header + struct.pack("!BBHI", 135, 0, checksum, 0) + address, b"\x33\x33" + group[12:]


def claimed(protocol, answer):
    """The address that a packet's sender says is its own."""
    if protocol == ARP:
        return answer[14:18]
    return answer[48:64] if answer[6:7] + answer[40:41] == bytes([58, 136]) else None


def clashes():
    sockets = [socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(each)) for each in (ARP, IPV6)]
    for _ in range(3):
        for nic in nics:
            mac = bytes.fromhex((devices / nic / "address").read_text().replace(":", ""))
            for address in wanted:
                if len(address) == 4:
                    question = struct.pack("!HHBBH6s4s6s4s", 1, 0x0800, 6, 4, 1, mac, b"", b"", address)
                    sockets[0].sendto(question, (nic, ARP, 0, 0, b"\xff" * 6))
                else:
                    question, group = solicitation(address)
                    sockets[1].sendto(question, (nic, IPV6, 0, 0, group))
        end = time.monotonic() + 0.7
        while (left := end - time.monotonic()) > 0 and (ready := select.select(sockets, [], [], left)[0]):
            answer, (nic, protocol, _, _, sender) = ready[0].recvfrom(64)
            if (address := claimed(protocol, answer)) in wanted:
                yield f"{ip_address(address)} is taken by {sender.hex(':')}, seen on {nic}."


def named(nic):
    """A card's name now. Devices that are built on a card share its MAC address."""
    cards = [each for each in devices.glob("*/address") if not any(each.parent.glob("lower_*"))]
    return next((each.parent.name for each in cards if each.read_text().strip() == nic), nic)


nics = [name for name in map(named, sys.argv[1].split(",")) if name and (devices / name).exists()]
down = [nic for nic in nics if not int((devices / nic / "flags").read_text(), 16) & 1]
set_links(down, "up")
try:
    # A link takes a few seconds to come up.
    time.sleep(5 if down else 0)
    found = sorted(set(clashes()))
finally:
    set_links(down, "down")
sys.exit("\n".join(found) or None)
