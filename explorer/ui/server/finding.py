"""The index as the app serves it. The box in the menu bar asks here, so that no page is rerun."""

import runpy
from functools import cache
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response

from explorer import locations

if TYPE_CHECKING:
    from explorer.finder.listing import Index

PICTURES = "figures/pictures"
LONGEST_QUERY = 1000  # Bytes.
FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}


@cache
def app_index() -> "Index":
    from explorer.finder.listing import Index  # The server starts listening without it.

    menu = runpy.run_path(str(locations.APP))["SECTIONS"]
    sections = {name: [each.path for each in pages] for name, pages in menu.items()}
    names = [file.name for file in locations.PICTURES.glob("*.webp")]
    return Index(sections, {name: f"{PICTURES}/{name}" for name in names})


async def send_suggestions(request: Request) -> Response:
    """The query is posted, so that what a visitor types reaches no proxy's log."""
    query = (await anext(request.stream(), b""))[:LONGEST_QUERY].decode(errors="ignore")
    found = await run_in_threadpool(lambda: app_index().suggestions(query))
    return HTMLResponse(found.markup)


def send_picture(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in app_index().pictures:
        return Response(status_code=404)
    return FileResponse(locations.PICTURES / name, media_type="image/webp", headers=FOR_A_DAY)
