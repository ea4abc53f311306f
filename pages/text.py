"""What did the app read from my files?"""

from explorer.views.spec import PageSpec, View
from explorer.views.text.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Your text",
    lede=(
        "Bring a text, and it follows you through every page. It stays in this server's memory, "
        "never on disk, and only you can see it."
    ),
    views=[View("text", "Your text", "text.reading:reading")],
    experiments=EXPERIMENTS,
)
