"""Checking the lecturer's files while there is a terminal to answer in, and saying where to go."""

import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from urllib.parse import urlencode

import psutil
import segno

from explorer import classroom
from explorer.terminal import say

EVERY_INTERFACE = ("0.0.0.0", "::")
# How the names begin of interfaces that lead to containers, virtual machines and VPNs.
VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vboxnet", "vmware", "virtualbox"),
    *("utun", "tun", "tap", "wg", "ppp", "ipsec", "tailscale", "zt", "zerotier", "cscotun"),
)


def prepare_class(host: str, port: int) -> None:
    urls = _urls_for_the_class(host, port)
    base = (urls[0] if urls else f"http://{host}:{port}").removesuffix("/")
    texts = classroom.read_texts()
    for problem in texts.problems:
        say(problem)
    for name, (label, corpus) in texts.by_id.items():
        link = f"{base}/text?{urlencode({'source': name})}"
        say(f"Class text: {label}, {corpus.size:,} words: {link}")
    if classroom.entries(classroom.LESSONS):
        _check_lessons(base)
    if urls:
        os.environ[classroom.URL] = urls[0]
        say(f"The class can open {' or '.join(urls)}")
        with suppress(UnicodeEncodeError):  # The home page shows the code too.
            segno.make(urls[0], micro=False).terminal(compact=True)
            print(flush=True)


def _check_lessons(base: str) -> None:
    # These load most of the app, which a server without such lessons does once it is listening.
    from explorer.lessons import catalogue
    from explorer.lessons.checking import check_lesson
    from explorer.lessons.format import read_lesson

    links = {file: {"sheet": name} for name, file in catalogue.sheet_files().items()}
    links |= {file: {"lesson": name} for name, file in catalogue.files().items()}
    for file in catalogue.own_files():
        lesson = read_lesson(file)
        for warning in check_lesson(lesson, file.name):
            say(warning)
        what = "Homework" if lesson.is_sheet else "Lesson"
        say(f"{what}: {lesson.title}: {base}/?{urlencode(links[file])}")


def _urls_for_the_class(host: str, port: int) -> list[str]:
    if given := os.environ.get(classroom.URL):
        return [given]
    if host in EVERY_INTERFACE:
        return [f"http://{address}:{port}" for address in local_addresses()]
    return [] if host.startswith(("127.", "localhost", "::1")) else [f"http://{host}:{port}"]


def local_addresses() -> list[str]:
    """This machine's, with the one that a class likeliest shares first. Nothing is sent."""
    states = psutil.net_if_stats()
    found = [
        (_unlikelihood(name, each.address, each.netmask, states[name].flags), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
    ]
    return [address for _, address in sorted(found) if not IPv4Address(address).is_loopback]


def _unlikelihood(name: str, address: str, netmask: str | None, flags: str) -> tuple[bool, ...]:
    name = name.lower()
    is_tunnel = "pointopoint" in flags or netmask == "255.255.255.255" or "vpn" in name
    is_wireless = name.startswith(("wl", "wi-fi", "en0"))
    is_self_assigned = IPv4Address(address).is_link_local
    return is_self_assigned, is_tunnel or name.startswith(VIRTUAL), not is_wireless
