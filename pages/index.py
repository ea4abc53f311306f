"""Where is the view that shows this? Each host draws the list that `explorer/finder/` writes."""

from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Index",
    lede="Every view with the question that it answers, and then the lessons and the terms.",
    views=[View("index", "Index", function="")],
    experiments=[],
)
