"""The parts that only the Streamlit host can offer, which a view asks for as a `HostPart`."""

from explorer.ui.host_parts import model_box, text_boxes, vector_box, welcome

PARTS = {
    "text boxes": text_boxes.draw,
    "reading options": text_boxes.draw_reading_options,
    "second text box": text_boxes.draw_second_box,
    "vector box": vector_box.draw,
    "model box": model_box.draw,
    "tour": welcome.offer_tour,
    "welcome": welcome.draw,
}


def draw(name: str) -> None:
    PARTS[name]()
