"""What the scenes on a graphical model share: the example, its editor, and clicks on its nodes."""

from collections.abc import Sequence
from functools import partial
from itertools import product

import streamlit as st

from seqviz.data.hmm_draft import Cells
from seqviz.data.network_draft import NetworkDraft, Scope
from seqviz.data.samples import NetworkPreset, network_preset
from seqviz.data.wording import respelled, words_of
from seqviz.errors import InputError
from seqviz.scenes.networks.view import Chosen, factor_name, rescaled, scopes
from seqviz.ui import state, widgets
from seqviz.ui.lesson import Lesson

DIRECTED = ("student", "chain", "fork", "collider", "asia", "nb", "hmm", "memm")
UNDIRECTED = ("misconception", "maxent", "crf")


class NetworkLesson(Lesson):
    example: str
    preset: NetworkPreset
    draft: NetworkDraft

    def choose(self, options: Sequence[str], suggested: str) -> None:
        self.example = self.choose_example(
            "graph.example", [*options, "own"], suggested, "networks.examples"
        )
        preset, words = network_preset(self.example), words_of(self.example, self.text.language)
        self.preset = preset._replace(draft=preset.draft.in_words(words))
        self.draft = self._newest()
        self.cite(self.preset.source)
        with self.controls:
            if panel := widgets.editor(self.text("networks.edit")):
                with panel:
                    self._editor()
        try:
            if nodes := rescaled(self.draft):
                self.notice(self.text("networks.rescaled", nodes=", ".join(nodes)))
        except InputError:
            pass  # the scene says why

    def chosen(self, kind: str) -> Chosen:
        """The values clicked so far: an "assignment", or the "evidence"."""
        default = self.preset.observed if kind == "evidence" else ()
        chosen = state.get(f"{kind}.{self.example}", default)
        return tuple((self._node(name), value) for name, value in chosen)

    def _node(self, name: str) -> str:
        """A node may have been chosen in another language."""
        return respelled(name, self.example, self.nodes())

    def click(self, kind: str, mark: str) -> None:
        """Move a node on to its next value. Evidence may also have none, unless it is an input."""
        node, chosen = mark.removeprefix("node:"), dict(self.chosen(kind))
        if node not in self.nodes():
            return
        optional = kind == "evidence" and node not in self.draft.given
        value = chosen.pop(node, -1 if optional else 0) + 1
        if value < len(self.draft.values(node)):
            chosen[node] = value
        state.put(f"{kind}.{self.example}", tuple(chosen.items()))

    def nodes(self) -> list[str]:
        try:
            return list(self.draft.graph)
        except InputError:
            return []

    def question(self) -> list[str]:
        """Two different nodes to ask about. The first is never an input."""
        first = self._ask(
            "a", [n for n in self.nodes() if n not in self.draft.given], self.preset.asked[0]
        )
        return [
            first,
            self._ask("b", [n for n in self.nodes() if n != first], self.preset.asked[1]),
        ]

    def _ask(self, which: str, options: list[str], preferred: str) -> str:
        def label(node: str) -> str:
            return self.text(f"independence.ask_{which}", node=node)

        name, options, preferred = (
            f"ask-{which}.{self.example}",
            options or [""],
            self._node(preferred),
        )
        if asked := state.get(name, ""):
            state.put(name, self._node(asked))
        default = preferred if preferred in options else options[0]
        with self.controls:
            return widgets.select(name, label("…"), options, label, default, 190)

    def _newest(self) -> NetworkDraft:
        return state.get(f"graph.{self.example}", self.preset.draft)

    def _keep(self, draft: NetworkDraft) -> None:
        state.put(f"graph.{self.example}", draft)
        state.put("graph.example", self.example)

    def _editor(self) -> None:
        text, draft = self.text, self.draft
        lines = state.bound(
            "lines", draft.lines, lambda typed: self._keep(self._newest().with_lines(typed))
        )
        st.text_area(text("networks.edit_help"), height=130, **lines)
        with st.container(horizontal=True):
            st.button(
                text("editor.reset"), on_click=self._keep, args=(self.preset.draft,), key="reset"
            )
            if self.nodes():
                st.download_button(
                    "DOT",
                    draft.dot(),
                    "graph.dot",
                    "text/vnd.graphviz",
                    icon=":material/download:",
                    on_click="ignore",
                )
        if not self.nodes():
            return
        names = {
            scope: text("networks.table_of", name=factor_name(scope, n, draft.graph.is_directed()))
            for n, scope in enumerate(scopes(draft))
        }
        options = list(names)
        scope = widgets.select(
            "table", text("networks.table"), options, names.__getitem__, options[0], 400
        )
        try:
            cells = draft.cells(scope)
        except InputError:
            return  # the scene says why
        rows = [" ".join(values) for values in product(*map(draft.values, scope[:-1]))]
        widgets.cell_grid(
            "factor", rows, draft.values(scope[-1]), cells, partial(self._set_table, scope)
        )

    def _set_table(self, scope: Scope, cells: Cells) -> None:
        self._keep(self._newest().with_table(scope, cells))
