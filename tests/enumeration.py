"""The oracle for chains: list every path. It shares no code with seqviz."""

import itertools
import math


def log_sum(values):
    values = [value for value in values if value > -math.inf]
    if not values:
        return -math.inf
    top = max(values)
    return top + math.log(math.fsum(math.exp(value - top) for value in values))


class Enumeration:
    """`moves` has one matrix for each gap."""

    def __init__(self, start, node, moves, stop):
        self.start, self.node, self.moves, self.stop = start, node, moves, stop
        self.length, self.labels = len(node), range(len(start))
        self.scores = {path: self.head(path) + stop[path[-1]] for path in self.paths(self.length)}
        self.log_z = log_sum(self.scores.values())

    def paths(self, length):
        return itertools.product(self.labels, repeat=length)

    def onward(self, t, path):
        """The score of going on from path[0] at position t."""
        steps = enumerate(itertools.pairwise(path), start=t)
        return sum(self.moves[at][i][j] + self.node[at + 1][j] for at, (i, j) in steps)

    def head(self, path):
        return self.start[path[0]] + self.node[0][path[0]] + self.onward(0, path)

    def table(self, cell):
        return [[cell(t, j) for j in self.labels] for t in range(self.length)]

    def into(self, combine):
        return self.table(lambda t, j: combine(self.head((*p, j)) for p in self.paths(t)))

    def log_beta(self):
        def cell(t, i):
            rests = [(i, *rest) for rest in self.paths(self.length - 1 - t)]
            return log_sum(self.onward(t, path) + self.stop[path[-1]] for path in rests)

        return self.table(cell)

    def probability(self, t, *labels):
        """That the labels from position t on are these."""
        chosen = (s for path, s in self.scores.items() if path[t : t + len(labels)] == labels)
        return math.exp(log_sum(chosen) - self.log_z)
