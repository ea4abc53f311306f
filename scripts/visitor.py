"""A session without a browser, which speaks Streamlit's own protocol over the websocket."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.BidiComponent_pb2 import BidiComponent
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol


class Visitor:
    def __init__(self, url: str, http: requests.Session, socket: ClientConnection) -> None:
        self.url, self.http, self.socket = url, http, socket
        self.session = self.page = self.page_hash = ""
        self._html: dict[tuple[int, ...], str] = {}  # By its place on the page.
        self.widgets: dict[str, Any] = {}  # By label.
        self.polls: dict[
            str, float
        ] = {}  # The fragments that a browser would rerun, and how often.
        self.errors: list[str] = []
        self.upload_key = self.room_code = ""
        self.label: dict[str, Any] = {}  # The figure's. See `figures/packing.py`.
        self._partial = False

    @property
    def markup(self) -> str:
        return "".join(self._html.values())

    async def open(self, page: str, query: str = "") -> float:
        self.page, self.page_hash = page, ""
        return await self.run(query=query)

    async def set(self, label: str, value: str | int) -> float:
        state = WidgetState(id=self.widgets[label].id)
        if isinstance(value, str):
            state.string_value = value
        else:
            state.double_array_value.data.append(value)  # A slider.
        return await self.run(state)

    async def press(self, label: str) -> float:
        return await self.run(WidgetState(id=self.widgets[label].id, trigger_value=True))

    async def upload(self, name: str, data: bytes) -> float:
        posted = await asyncio.to_thread(
            self.http.post,
            f"{self.url}/figures/upload/text",
            files={"files": (name, data)},
            headers={"X-Upload-Key": self.upload_key},
        )
        posted.raise_for_status()
        return await self.run()

    async def idle(self, until: float) -> None:
        """As an open tab does, which asks how its jobs are getting on."""
        while self.polls and time.monotonic() + (pause := min(self.polls.values())) < until:
            await asyncio.sleep(pause)
            await self.run(fragment=next(iter(self.polls)))
        await asyncio.sleep(max(until - time.monotonic(), 0))

    async def wait_until(self, condition: Callable[[], bool], seconds: float = 240) -> None:
        """Stay on the page, as an open tab does, until the condition holds."""
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"/{self.page} still says: {self.markup[-500:]}")
            await asyncio.sleep(min(self.polls.values(), default=0.2))
            await self.run(fragment=next(iter(self.polls), ""))

    async def run(self, *states: WidgetState, query: str = "", fragment: str = "") -> float:
        """Seconds until the server has sent the whole answer."""
        message, began = BackMsg(), time.perf_counter()
        rerun = message.rerun_script
        rerun.page_name, rerun.query_string = self.page, query
        # Without the hash, the whole rerun that ends a job would land on the home page.
        rerun.page_script_hash = self.page_hash
        rerun.fragment_id, rerun.is_auto_rerun = fragment, bool(fragment)
        rerun.widget_states.widgets.extend(states)
        self._partial = bool(fragment)
        await self.socket.send(message.SerializeToString())
        while True:
            reply = await self._receive()
            if (
                reply.WhichOneof("type") == "script_finished"
                and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return time.perf_counter() - began

    async def _receive(self) -> ForwardMsg:
        reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(decode=False), 120))
        if reply.HasField("new_session") and self._partial:
            self._partial = False  # A fragment may go on to rerun the whole page.
        elif reply.HasField("new_session"):
            self.session = reply.new_session.initialize.session_id
            self.widgets, self.polls, self._html = {}, {}, {}
        elif reply.HasField("navigation"):
            self.page_hash = reply.navigation.page_script_hash
        elif reply.HasField("stop_auto_rerun"):
            self.polls = {
                k: v for k, v in self.polls.items() if k not in reply.stop_auto_rerun.fragment_ids
            }
        elif reply.HasField("auto_rerun"):
            self.polls[reply.auto_rerun.fragment_id] = reply.auto_rerun.interval
        elif kind := reply.delta.new_element.WhichOneof("type"):
            element = getattr(reply.delta.new_element, kind)
            self._html[tuple(reply.metadata.delta_path)] = element.body if kind == "html" else ""
            if kind == "exception" or (
                kind == "html" and 'class="message problem"' in element.body
            ):
                self.errors.append(f"/{self.page}: {element}")
            if kind == "bidi_component":
                self._read_component(element)
            if hasattr(element, "id") and hasattr(element, "label"):
                self.widgets[element.label] = element
        return reply

    def _read_component(self, element: BidiComponent) -> None:
        if element.component_name.endswith("lookout"):
            self.upload_key = json.loads(element.json)["key"]
        elif element.component_name.endswith("lectern"):
            self.room_code = json.loads(element.json)["code"]
        elif element.component_name.endswith("figure"):
            data = element.bytes
            label = json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])
            self.label = label if label["drawing"] == "board" else self.label


@asynccontextmanager
async def visit(url: str, *, resume: str = "", goodbye: bool = True) -> AsyncIterator[Visitor]:
    """`resume` is the id of a session to come back to. Without `goodbye`, the line just drops."""
    with requests.Session() as http:
        http.trust_env = False
        await asyncio.to_thread(http.get, f"{url}/_stcore/health")
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in http.cookies.items())}
        address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
        protocols = ["streamlit", *(["no-token", resume] if resume else [])]
        async with connect(
            address,
            subprotocols=list(map(Subprotocol, protocols)),
            additional_headers=cookies,
            max_size=None,
            proxy=None,
            ping_interval=None,
            compression=None,
            open_timeout=120,
        ) as socket:
            visitor = Visitor(url, http, socket)
            yield visitor
        if goodbye:
            await asyncio.to_thread(http.post, f"{url}/figures/leave", visitor.session)
