from tests.views.harness import claim


@claim("softmax", "A common word in a tree")
def test_a_common_word_has_a_short_huffman_path(figure):
    balanced, huffman = figure.panels[1].values[2:4]
    assert huffman <= balanced / 2


@claim("softmax", "A rare word in a tree")
def test_a_rare_word_has_a_long_huffman_path(figure):
    balanced, huffman = figure.panels[1].values[2:4]
    assert huffman > balanced
    assert "UNK" not in figure.notice
