"""The app's one visual language. Browser figures are sent these same colours.

The hues follow Okabe and Ito's set for colour-blind readers. Weights have one scale, which only
gets stronger; signed values have another, from blue through neutral to red.
"""

from typing import Any

ACCENT = "#7c5cf0"
MUTED = "#8b88a0"
MODELS = {"cbow": "#12a5a0", "skipgram": "#d1609f"}
LEGEND: dict[str, Any] = {
    "orient": "top",
    "title": None,
    "columns": {"expr": "windowSize()[0] < 1100 ? 2 : 4"},
}

# "page" repeats the app's theme in .streamlit/config.toml, for figures that have left the app.
THEMES: dict[str, dict[str, Any]] = {
    "light": {
        "page": {
            "primary": "#5b3fd0", "background": "#ffffff", "secondary-background": "#f5f4fa",
            "text": "#1d1b2b", "border": "#d9d7e5",
        },
        "query": "#c04f00",
        "key": "#0069a8",
        "value": "#007d5a",
        "weights": ["#f4f2fc", "#c3b4f5", "#8f70ea", "#5b36c4", "#2c1074"],
        "signed": ["#175a9c", "#79b2d8", "#f5f4f7", "#f0a07c", "#b2182b"],
        "categories": [
            "#5b3fd0", "#e08a00", "#009e73", "#d6457f", "#2b9fe0",
            "#8a5a2b", "#8da300", "#d43d1a", "#1d4f91", "#777489",
        ],
    },
    "dark": {
        "page": {
            "primary": "#9a84ff", "background": "#12111a", "secondary-background": "#1e1c2b",
            "text": "#eceaf6", "border": "#3a374f",
        },
        "query": "#ffa15c",
        "key": "#6cc0f5",
        "value": "#4fd6a8",
        "weights": ["#211e33", "#4a3796", "#7c5ce6", "#b8a3ff", "#f1ebff"],
        "signed": ["#7cc4ff", "#2f6a9e", "#23212f", "#a8452f", "#ff9a76"],
        "categories": [
            "#a892ff", "#f5b53f", "#34cfa0", "#f57fb0", "#6cd0f5",
            "#c79a6b", "#c9dc4b", "#ff7355", "#5b8cf0", "#b0adc2",
        ],
    },
}  # fmt: skip
