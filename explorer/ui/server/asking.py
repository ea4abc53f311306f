"""Where a page asks for one of `visits/services.py`. Nothing that it sends is kept."""

import asyncio
import json
from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Message

from explorer.ui.server.receiving import files_in

# Another site's page cannot add a header of its own without leave, which is never given.
SERVICE_HEADER = "X-Service"
MOST_BYTES = 200_000_000  # A class's homework, with pictures.
MOST_FILES = 5_000
LONGEST_ARGUMENTS = 2_000_000


async def answer_page(request: Request) -> Response:
    # Imported here so that the server is listening, and the browser loading, in the meantime.
    from explorer.jobs import lanes
    from explorer.visits.services import SLOW, serve

    name = request.headers.get(SERVICE_HEADER)
    if name is None:
        return Response(status_code=403)
    try:
        arguments, files = await _read(request)
    except ClientDisconnect:
        return JSONResponse({"refusal": f"The limit is {MOST_BYTES // 10**6} MB."}, 413)
    except (KeyError, ValueError):
        return Response(status_code=400)
    work = partial(serve, name, arguments, files)
    size = lanes.LONG_TEXT if name in SLOW else sum(len(content) for _, content in files)
    return JSONResponse(await asyncio.to_thread(lanes.read_aside, work, size))


async def _read(request: Request) -> tuple[dict[str, object], list[tuple[str, bytes]]]:
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > MOST_BYTES:
            raise ClientDisconnect
        return message

    limited = Request(request.scope, receive_within_limit)
    async with limited.form(max_files=MOST_FILES, max_part_size=LONGEST_ARGUMENTS) as form:
        return dict(json.loads(str(form["arguments"]))), await files_in(form)
