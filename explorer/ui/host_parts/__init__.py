"""The parts that only the Streamlit host can offer, which a view asks for as a `HostPart`."""

from explorer.jobs import lanes
from explorer.ui.host_parts import text_boxes, upload_box, welcome

VECTOR_KINDS = (
    "Bring your own vectors: word2vec text or binary, GloVe, .vec, a table, or Projector TSV and "
    "its metadata, together or one after the other. Gzipped is fine."
)
MODEL_KINDS = "Bring a model back: the zip that was downloaded here. It becomes “Your model”."


def _draw_vector_box() -> None:
    lanes.warm_up("reading")
    upload_box.draw("vectors", VECTOR_KINDS)
    upload_box.draw_refusal("vectors")


def _draw_model_box() -> None:
    upload_box.draw("model", MODEL_KINDS)
    upload_box.draw_refusal("model")


PARTS = {
    "text boxes": text_boxes.draw,
    "text popover": text_boxes.draw_popover,
    "reading options": text_boxes.draw_reading_options,
    "second text box": text_boxes.draw_second_box,
    "vector box": _draw_vector_box,
    "model box": _draw_model_box,
    "tour": welcome.offer_tour,
    "welcome": welcome.draw,
}


def draw(name: str) -> None:
    PARTS[name]()
