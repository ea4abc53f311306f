from explorer import bundled
from explorer.views.softmax.analysis.softmax_records import read_study


def test_the_columns_of_the_record_get_their_right_names():
    card = bundled.card("softmax-study")
    study = read_study(card)
    assert all(cost.rows == cost.vocab for cost in study.costs["full"])
    ends = {name: checkpoints[-1] for name, checkpoints in study.race.items()}
    assert {f"{name}_perplexity": end.perplexity for name, end in ends.items()} == card.scores
    assert all(end.examples % study.batch == 0 for end in ends.values())
    assert ends[study.leader].perplexity == min(card.scores.values())
