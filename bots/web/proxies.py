"""Whose request this is, when it has come through proxies."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from aiohttp import web


def client_address(request: web.Request, trusted: Sequence[IPv4Network | IPv6Network]) -> str:
    """The nearest address that is not a trusted proxy's.

    Each proxy appends its own client to X-Forwarded-For. Whatever stands before the entry of the
    last trusted one was written by that client, and is not believed.
    """
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    client = _parsed(request.remote or "")
    for entry in reversed(forwarded):
        is_proxy = client is not None and any(client in network for network in trusted)
        if not is_proxy or (earlier := _parsed(entry)) is None:
            break
        client = earlier
    return str(client)


def _parsed(entry: str) -> IPv4Address | IPv6Address | None:
    host = entry.strip()
    # Azure's gateway adds the client's port, which differs with each connection.
    if host.startswith("["):
        host = host[1:].partition("]")[0]
    elif host.count(":") == 1:
        host = host.partition(":")[0]
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address
