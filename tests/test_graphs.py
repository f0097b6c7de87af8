import networkx as nx
import pytest

from seqviz.core import graphs
from seqviz.core.graphs import Variable


def written(graph):
    def names(variables):
        return ",".join(f"{v.letter}{v.position or ''}" for v in variables if v)

    return [f"{names([f.child])}|{names(f.given)}" for f in graphs.factors(graph)]


@pytest.mark.parametrize(
    ("graph", "factors"),
    [
        (graphs.naive_bayes(2), "y| x1|y x2|y"),
        (graphs.maxent(2), "|y,x1 |y,x2"),
        (graphs.hmm(2), "y1| x1|y1 y2|y1 x2|y2"),
        (graphs.memm(2), "y1|x1 y2|y1,x2"),
        (graphs.memm(2, look_ahead=True), "y1|x1,x2 y2|y1,x2"),
        (graphs.crf(3), "|y1,y2,x |y2,y3,x"),
        (graphs.crf(1), "|y1,x"),
    ],
)
def test_factorisations_are_the_textbooks(graph, factors):
    assert written(graph) == factors.split()


def test_a_later_word_tells_of_an_earlier_label_in_the_hmm_but_not_the_memm():
    question = {Variable("y", 1)}, {Variable("x", 2)}, {Variable("x", 1)}
    assert not nx.is_d_separator(graphs.hmm(3), *question)
    assert nx.is_d_separator(graphs.memm(3), *question)
