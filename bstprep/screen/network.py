"""Where the screen listens, and the names that it answers to."""

import errno
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address

import ifaddr

from bstprep.errors import Refused

LOOPBACK = "127.0.0.1"
# The same ports are tried in the same order, so that a link works again after a restart.
USUAL_PORTS = range(8746, 8756)
# Adapters for containers, virtual machines and tunnels, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")


def _least_likely_last(found: tuple[str, IPv4Address]) -> tuple[bool, bool, bool]:
    adapter, address = found
    virtual = adapter.startswith(_VIRTUAL) or "virtual" in adapter
    return virtual, not address.is_private, not str(address).startswith("192.168.")


def lan_addresses() -> list[str]:
    """This computer's own addresses, the likeliest home network first. Nothing is sent."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    return [
        str(address)
        for _, address in sorted(found, key=_least_likely_last)
        if not address.is_loopback and not address.is_link_local
    ]


def own_names(addresses: Sequence[str]) -> list[str]:
    """Any other name in a request is a web page trying to pass for this computer."""
    computer = socket.gethostname().lower().removesuffix(".local")
    on_the_network = [*addresses, computer, f"{computer}.local"] if addresses else []
    return [LOOPBACK, "localhost", *on_the_network]


def listen(port: int | None, lan: bool) -> socket.socket:
    """On `port`, on any free one for 0, or on the first usual one that is free."""
    for number in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server(("" if lan else LOOPBACK, number))
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
            cause = f"Port {number} {'is in use' if in_use else 'is not open to bstprep'}."
    raise Refused(cause, hint="Choose another with --port N, or any free one with --port 0.")
