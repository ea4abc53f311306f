"""What does each head look at?"""

from explorer.attention.dot_product import attend
from explorer.models.multi_head import MultiHeadAttention
from explorer.ui import address, bundled, controls, experiments, formulas, parts, passages
from explorer.ui.figures import attention as figures

parts.header(
    "Attention heads",
    "Each layer has several <i>heads</i>, and in each one every token shares 100% of its attention "
    "among the tokens that it can see. Hover over a token to isolate it, and click to pin it.",
)
name = address.choice("model", bundled.DECODERS).get()
model = bundled.decoder(name)
with controls.row():
    passage = passages.choose(model, experiments.HEADS_SENTENCE, model.window, sentences=4)

attention = model.trace_ids(passage.ids).maps["self"]
layers, heads, tokens, _ = attention.weights.shape
opening = bundled.known_head(name, "induction")
layer = address.whole("layer", opening[0], 0, layers - 1)
head = address.whole("head", opening[1], 0, heads - 1)
# Open on the row in which the opening head has most to say.
liveliest = int(attention.weights[opening][2:, 1:].max(axis=1).argmax()) + 2 if tokens > 2 else 1
token = address.whole("token", liveliest, 0, tokens - 1)
view = address.choice("view", figures.VIEWS, "lines" if tokens <= 24 else "text")
walk, overlay = address.choice("walk", figures.WALKS), address.numbers("overlay")

figures.heads(attention, [layer, head, token, view, walk, overlay])
passage.explain()
parts.try_this(experiments.HEADS)
parts.caption(
    "A dot before a token is a space, and hatching marks what the mask hides. A large weight shows "
    "where a head reads; it does not prove that this changed the prediction. Keys: ← → step, "
    "Space plays, Shift-click overlays a head."
)
parts.folds(
    lambda: formulas.attention_row(attention, (layer.get(), head.get()), token.get()),
    attend,
    MultiHeadAttention.forward,
)
