"""The HMM's graph, with a label or an observation written in each node."""

from seqviz.core import graphs
from seqviz.figures.canvas import Figure, shorten, text_width
from seqviz.figures.graph import graph_figure

_NODE_WIDTH, _LEAST_COLUMN, _ROOM = 64, 74, 630


def unrolled_figure(length: int, column: int) -> Figure:
    """The columns of a long sequence close up before it has to scroll."""
    column = max(_LEAST_COLUMN, min(column, _ROOM // length))
    return graph_figure(graphs.hmm(length), column=column, valued=True)


def in_node(name: str) -> str:
    """As much of a name as fits."""
    cuts = (shorten(name, length) for length in range(8, 1, -1))
    return next(cut for cut in cuts if text_width(cut, 15) <= _NODE_WIDTH)
