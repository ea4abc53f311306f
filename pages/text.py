"""What did the app read from my files?"""

from explorer import locations
from explorer.views.spec import PageSpec, View
from explorer.views.text.experiments import EXPERIMENTS

WHERE_IT_STAYS = (
    "It is kept in this browser until you forget it, and never leaves your device."
    if locations.IN_BROWSER
    else "It stays in this server's memory, never on disk, and only you can see it."
)

PAGE = PageSpec(
    title="Your text",
    lede=f"Bring a text, and it follows you through every page. {WHERE_IT_STAYS}",
    views=[
        View(
            "text",
            "Your text",
            "text.reading:reading",
            question="What did the app read from my files, and what can be learned from them?",
            words="upload, paste, my own text, corpus, dataset, PDF, CSV, docx, import a file, "
            "loss curve, privacy",
        )
    ],
    experiments=EXPERIMENTS,
)
