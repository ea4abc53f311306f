"""The box for a model that a visitor downloaded earlier."""

from functools import partial

from explorer.ui.drawing import words
from explorer.ui.host_parts import upload_box
from explorer.ui.session import uploads

LABEL = "Bring a model back: the zip that was downloaded here. It becomes “Your model”."


def draw() -> None:
    from explorer.models.decoder_files import MOST_BYTES  # It imports torch.

    own = uploads.own()
    upload_box.draw("model", LABEL, partial(own.deliver, "model"), MOST_BYTES // 10**6)
    if (delivery := own.deliveries.get("model")) and delivery.refusal:
        words.message(delivery.refusal, is_problem=True)
