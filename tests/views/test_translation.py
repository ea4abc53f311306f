import html
import re

from tests.views.harness import claim


def versions(figure):
    """The table beside the chart: the English, and each model's French."""
    (table,) = (message for message in figure.messages if "<table" in message.markup)
    cells = re.findall(r"<td>[^<]*</td><td>([^<]*)</td>", table.markup)
    return [html.unescape(cell) for cell in cells]


@claim("translation", "Words change places")
def test_both_models_read_the_noun_before_they_go_back_for_the_adjective(figure):
    heats = [panel for panel in figure.panels if panel.kind == "heat"]
    assert len(heats) == 2
    for heat in heats:
        written, read = heat.rows.labels, heat.columns.labels
        at = written.index("·voiture")
        looks = heat.values.argmax(axis=1)[at : at + 2]
        assert (written[at + 1], [read[key] for key in looks]) == ("·rouge", ["·car", "·red"])


@claim("translation", "A sentence too long for one vector")
def test_only_with_attention_does_the_gru_reach_the_end(figure):
    _, without, attending, _ = versions(figure)
    assert ("amis" in without, "amis" in attending) == (False, True)


@claim("translation", "Hold the GRU's gate shut")
def test_a_gru_that_keeps_its_state_keeps_its_gradient(figure):
    assert float(re.search(r"by ([\d.]+) in a GRU", figure.notice)[1]) > 0.1
