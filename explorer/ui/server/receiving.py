"""Where an upload box posts its files (`static/upload/sending.js`).

A post must bear the visitor's upload key, which only their own pages are told. The cookie counts
for nothing here, since a browser may also send it with another site's post.
"""

import asyncio
from typing import get_args

from starlette.datastructures import FormData, UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Message

KEY_HEADER = "X-Upload-Key"
AROUND_A_FILE = 1000  # Bytes, for its name and its type.
UNKNOWN = "The server does not know this page any more. Reload it, and choose the file again."


async def receive_files(request: Request) -> Response:
    # Imported here so that the server is listening, and the browser loading, in the meantime.
    from explorer.text.formats.budget import MAX_FILES
    from explorer.ui.session import belongings
    from explorer.ui.session.deliveries import Kind, most_bytes

    kind = request.path_params["kind"]
    key = request.headers.get(KEY_HEADER, "")
    own = belongings.with_upload_key(key)
    if own is None or kind not in get_args(Kind):
        return PlainTextResponse(UNKNOWN, status_code=403)
    limit = most_bytes(kind)
    length = request.headers.get("content-length")
    if length is not None and int(length) > limit + MAX_FILES * AROUND_A_FILE:
        return _too_large(limit)
    received = 0

    async def receive_while_wanted() -> Message:
        """A proxy may leave the length out, and the visitor may have everything forgotten."""
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if own.upload_key != key or received > limit + MAX_FILES * AROUND_A_FILE:
            raise ClientDisconnect
        return message

    try:
        wanted = Request(request.scope, receive_while_wanted)
        async with wanted.form(max_files=MAX_FILES, max_fields=0) as form:
            files = await files_in(form)
    except ClientDisconnect:
        return _too_large(limit) if received > limit else PlainTextResponse(UNKNOWN, 403)
    if not files:
        return PlainTextResponse("No file came with it.", status_code=400)
    await asyncio.to_thread(own.deliver, kind, files, upload_key=key)
    return Response(status_code=204)


async def files_in(form: FormData) -> list[tuple[str, bytes]]:
    """The name and the content of each."""
    parts = [part for part in form.getlist("files") if isinstance(part, UploadFile)]
    return [(part.filename or "", await part.read()) for part in parts]


def _too_large(limit: int) -> Response:
    return PlainTextResponse(f"The limit is {limit / 1e6:,.0f} MB.", status_code=413)
