"""Which head links two words: the view of /attention, on this page's model and text."""

from explorer.figures.figure import Figure
from explorer.views.attention.controls import Subject
from explorer.views.attention.link import draw_link
from explorer.views.page import Page
from explorer.views.why.controls import choose_model_and_text


def which_head(page: Page) -> Figure:
    picked, text = choose_model_and_text(page)
    return draw_link(page, Subject(picked, text, second="", map="self"), from_the_guess=True)
