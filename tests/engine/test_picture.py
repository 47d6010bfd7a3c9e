from xml.etree import ElementTree

import golf_widget as golf
from golf_widget.engine.cards import DECK

SVG = "{http://www.w3.org/2000/svg}"


def test_text():
    state = golf.State(["2C 9S", "", "TH"], "4D", "8H", "hard")
    assert str(state) == "2C      TH\n9S\nStock 1, waste 4D. 3 cards left (hard rules)"


def test_every_shape_that_a_picture_uses_is_in_it():
    pictures = {golf.State([], card)._repr_svg_() for card in DECK} | {golf.deal(1)._repr_svg_()}
    assert len(pictures) == 53
    for picture in map(ElementTree.fromstring, pictures):
        used = {use.get("href") for use in picture.iter(f"{SVG}use")}
        assert used == {f"#{shape.get('id')}" for shape in picture.find(f"{SVG}defs")}


def test_a_picture_does_not_show_the_order_of_the_stock():
    state = golf.deal(1)
    reordered = golf.State(state.columns, state.top, state.stock[::-1])
    assert state._repr_mimebundle_() == reordered._repr_mimebundle_()
    assert state._repr_mimebundle_() == state.view._repr_mimebundle_()
