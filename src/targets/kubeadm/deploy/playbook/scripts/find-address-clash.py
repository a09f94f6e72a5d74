"""Usage: find-address-clash.py NIC,... ADDRESS...

Asks by ARP (RFC 5227) whether another machine has one of the IPv4 addresses, and exits with 1 if so.
"""

import select
import socket
import struct
import subprocess
import sys
import time
from pathlib import Path

ARP = 0x0806
nics = [name for name in sys.argv[1].split(",") if name]
wanted = [socket.inet_aton(address) for address in sys.argv[2:] if ":" not in address]
devices = Path("/sys/class/net")


def set_links(names, state):
    for name in names:
        subprocess.run(["ip", "link", "set", "dev", name, state], check=True)


def clashes():
    sockets = [socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(ARP))]
    for _ in range(3):
        for nic in nics:
            mac = bytes.fromhex((devices / nic / "address").read_text().replace(":", ""))
            for address in wanted:
                question = struct.pack("!HHBBH6s4s6s4s", 1, 0x0800, 6, 4, 1, mac, b"", b"", address)
                sockets[0].sendto(question, (nic, ARP, 0, 0, b"\xff" * 6))
        end = time.monotonic() + 0.7
        while (left := end - time.monotonic()) > 0 and select.select(sockets, [], [], left)[0]:
            answer, (nic, *_) = sockets[0].recvfrom(64)
            if answer[14:18] in wanted:
                yield f"{socket.inet_ntoa(answer[14:18])} is taken by {answer[8:14].hex(':')}, seen on {nic}."


down = [nic for nic in nics if not int((devices / nic / "flags").read_text(), 16) & 1]
set_links(down, "up")
try:
    # A link takes a few seconds to come up.
    time.sleep(5 if down else 0)
    found = sorted(set(clashes()))
finally:
    set_links(down, "down")
sys.exit("\n".join(found) or None)
