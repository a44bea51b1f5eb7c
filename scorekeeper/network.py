"""The addresses at which phones can reach this computer. Finding them sends no traffic."""

import ipaddress
import socket
from dataclasses import dataclass

import ifaddr

DEFAULT_HOST, DEFAULT_PORT = "0.0.0.0", 8026
MAX_PORT = 65535

_WIRELESS = ("wl", "wi-fi", "wifi", "en0")
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "virtual", "vmnet", "vbox", "tun", "tap")
_TUNNELS = ("wg", "tailscale", "zt", "vpn")
# On an IPv6-only network, such as some iPhones' hotspots, a device gives itself one of these.
_WITHIN_ONE_DEVICE = ipaddress.ip_network("192.0.0.0/24")


def join_link(base: str, key: str | None) -> str:
    return f"{base}/join/{key}" if key else f"{base}/"


def is_loopback(host: str) -> bool:
    """Whether an address means "this device", and so is of no use to another."""
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if not isinstance(each.ip, str) or not _can_be_reached(each.ip):
                continue
            # On Windows the adapter is named for its hardware, and the address has "Wi-Fi".
            name = f"{adapter.nice_name} {each.nice_name}".lower()
            virtual = any(word in name for word in _VIRTUAL + _TUNNELS)
            wireless = any(word in name for word in _WIRELESS)
            private, home = ipaddress.ip_address(each.ip).is_private, each.ip.startswith("192.168.")
            ranked.append((virtual, not private, not wireless, not home, each.ip))
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def _can_be_reached(ip: str) -> bool:
    address = ipaddress.ip_address(ip)
    return not (is_loopback(ip) or address.is_link_local or address in _WITHIN_ONE_DEVICE)


@dataclass(frozen=True)
class Address:
    """Where a server listens, and the public address of any proxy in front of it."""

    host: str = DEFAULT_HOST
    port: int = DEFAULT_PORT
    url: str | None = None

    @property
    def everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::", "")

    @property
    def secure(self) -> bool:
        return bool(self.url and self.url.startswith("https:"))

    def for_phones(self) -> list[str]:
        """Base addresses that another device can use, best first. There may be none."""
        if self.url:
            return [self.url]
        if self.everywhere:
            return [self._at(ip) for ip in lan_addresses()]
        return [] if is_loopback(self.host) else [self._at(self.host)]

    def by_name(self) -> str | None:
        """The base address by this computer's mDNS name, which outlasts a change of address."""
        if self.url or not self.for_phones():
            return None
        return self._at(socket.gethostname().partition(".")[0].lower() + ".local")

    def for_this_computer(self) -> str:
        return self.url or self._at("127.0.0.1" if self.everywhere else self.host)

    def _at(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"
