"""JavaScript that measures a figure as it is drawn."""

# From the top of a board's first panel to the foot of its last: their boxes, and what is inked.
HEIGHTS = """(board) => {
  const inked = (canvas) => {
    const { top, height } = canvas.getBoundingClientRect();
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(data.buffer);
    const at = (index) => top + (height * index) / pixels.length;
    return { top: at(pixels.findIndex(Boolean)), bottom: at(pixels.findLastIndex(Boolean)) };
  };
  const span = (boxes) =>
    Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
  const all = (selector) => [...board.querySelectorAll(selector)].filter((e) => e.clientHeight);
  const box = (element) => element.getBoundingClientRect();
  const others = all(".panel :is(h3, .plot, table, .list, .caption, .bar)").map(box);
  return {
    box: Math.round(span(all(".panel").map(box))),
    ink: Math.round(span([...all(".panel canvas").map(inked), ...others])),
  };
}"""
