"""The box for a visitor's own word vectors."""

from functools import partial

from explorer.embeddings.files import MAX_BYTES
from explorer.jobs import tasks
from explorer.ui.drawing import words
from explorer.ui.host_parts import upload_box
from explorer.ui.session import uploads

KINDS = (
    "Bring your own vectors: word2vec text or binary, GloVe, .vec, a table, or Projector TSV and "
    "its metadata, together or one after the other. Gzipped is fine."
)


def draw() -> None:
    tasks.warm_up("reading")
    own = uploads.own()
    upload_box.draw("vectors", KINDS, partial(own.deliver, "vectors"), MAX_BYTES // 10**6)
    if (delivery := own.deliveries.get("vectors")) and delivery.refusal:
        words.message(delivery.refusal, is_problem=True)
