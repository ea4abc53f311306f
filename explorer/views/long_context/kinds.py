"""The five kinds of layer, as every view of this page colours and explains them."""

COLOURS = {"full": "0", "window": "1", "xl": "2", "memory": "3", "recurrent": "4"}
CARRIERS = {"memory": "from its memory", "recurrent": "summed up in its state"}


def in_a_few_words(kind: str, window: int, memory: int) -> str:
    return {
        "full": "sees every earlier token",
        "window": f"each layer sees the last {window}",
        "xl": f"each layer sees two blocks of {window}",
        "memory": f"a window, and a store of {memory} tokens",
        "recurrent": "a window, and a running summary",
    }[kind]
