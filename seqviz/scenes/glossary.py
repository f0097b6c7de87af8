"""The glossary: each term in every language, and our notation beside two textbooks'."""

from collections.abc import Callable

from seqviz.lessons import LANGUAGES, Text

# Each term, and the page and scene that show it.
TERMS = {
    "back_pointer": "viterbi/fill",
    "baum_welch_algorithm": "baum-welch/diary",
    "bio_labels": "workbench/data",
    "collider": "graphs/independence",
    "conditional_independence": "graphs/independence",
    "conditional_random_field_crf": "crf/features",
    "confusion_matrix": "workbench/confusion",
    "d_separation": "graphs/independence",
    "decoding": "viterbi/paths",
    "directed_graphical_model": "graphs/directed",
    "discriminative_model": "graphs/family",
    "em_algorithm": "em/by-hand",
    "emission_probability": "hmm/story",
    "entropy": "maxent/principle",
    "expected_count": "em/by-hand",
    "f1_score": "workbench/compare",
    "feature_function": "crf/features",
    "filtering": "forward-backward/filtering",
    "forward_backward_algorithm": "forward-backward/forward",
    "generative_model": "graphs/family",
    "gradient": "maxent/by-hand",
    "held_out_data": "workbench/compare",
    "hidden_markov_model_hmm": "hmm/story",
    "label_bias": "memm/bias",
    "latent_variable": "em/log-sum",
    "lattice_trellis": "viterbi/paths",
    "likelihood": "naive-bayes/peak",
    "local_optimum": "em/starts",
    "log_linear_model": "maxent/formula",
    "marginal_probability": "forward-backward/marginals",
    "markov_blanket": "graphs/independence",
    "maximal_clique": "graphs/undirected",
    "maximum_entropy_model": "maxent/principle",
    "maximum_entropy_markov_model_memm": "memm/local",
    "maximum_likelihood_estimate": "naive-bayes/peak",
    "naive_bayes": "naive-bayes/count",
    "named_entity_recognition": "workbench/data",
    "normaliser_partition_function": "crf/z",
    "part_of_speech_tagging": "hmm/count",
    "penalty_regularisation": "maxent/penalty",
    "posterior_probability": "naive-bayes/classify",
    "potential_function": "graphs/undirected",
    "prior_probability": "naive-bayes/count",
    "responsibility": "em/by-hand",
    "smoothing_of_counts": "naive-bayes/smoothing",
    "smoothing_of_a_sequence": "forward-backward/filtering",
    "transition_probability": "hmm/story",
    "underflow": "forward-backward/underflow",
    "undirected_graphical_model": "graphs/undirected",
    "unseen_word": "hmm/unseen",
    "viterbi_algorithm": "viterbi/fill",
    "word_segmentation": "workbench/data",
}

# Ours, Li Hang's, and Jurafsky and Martin's. An empty entry has no symbol in that book.
NOTATION = {
    "prior": ("P(y)", "P(Y = c_k)", "P(c)"),
    "likelihood": (r"P_j(v \mid y)", r"P(X^{(j)} = a_{jl} \mid Y = c_k)", r"P(w_i \mid c)"),
    "responsibility": ("r_n(c)", r"\hat\gamma_{jk}", ""),
    "q": (r"Q(\theta)", r"Q(\theta, \theta^{(i)})", ""),
    "feature": ("f_i(x, y),\\ w_i", "f_i(x, y),\\ w_i", "f_k,\\ w_k"),
    "normaliser": ("Z(x)", "Z_w(x)", "Z(X)"),
    "potential": (r"\Psi_C", r"\Psi_C(Y_C)", ""),
    "observations": (r"x_1 \ldots x_T", r"O = (o_1, \ldots, o_T)", r"O = o_1 \ldots o_T"),
    "states": (r"y_1 \ldots y_T", r"I = (i_1, \ldots, i_T)", r"Q = q_1 \ldots q_T"),
    "count": ("K", "N", "N"),
    "start": (r"\pi_j", r"\pi_i", r"\pi_i"),
    "transition": ("a_{ij}", "a_{ij}", "a_{ij}"),
    "emission": ("b_j(x_t)", "b_j(o_t)", "b_j(o_t)"),
    "total": ("P(x)", r"P(O \mid \lambda)", r"P(O \mid \lambda)"),
    "viterbi": (r"\delta_t(j)", r"\delta_t(i)", "v_t(j)"),
    "pointer": (r"\psi_t(j)", r"\Psi_t(i)", "bt_t(j)"),
    "passes": (
        r"\alpha_t(j),\ \beta_t(j)",
        r"\alpha_t(i),\ \beta_t(i)",
        r"\alpha_t(j),\ \beta_t(i)",
    ),
    "marginals": (
        r"\gamma_t(j),\ \xi_t(i, j)",
        r"\gamma_t(i),\ \xi_t(i, j)",
        r"\gamma_t(j),\ \xi_t(i, j)",
    ),
    "crf_features": ("t_k,\\ s_l", "t_k,\\ s_l", "f_k(y_{i-1}, y_i, X, i)"),
    "global": ("F(y, x)", "F(y, x)", "F_k(X, Y)"),
}


def glossary_markdown(text: Text, address: Callable[[str, str], str], wanted: str = "") -> str:
    """Only the rows that contain `wanted`, in any language.

    A term links to the `address` of its page and scene, if that has one.
    """

    def found(row: list[str]) -> bool:
        return wanted.strip().casefold() in " ".join(row).casefold()

    languages, terms = sorted(LANGUAGES, key=lambda language: language != text.language), []
    for name, place in TERMS.items():
        term, *others = (Text(language)(f"glossary.terms.{name}") for language in languages)
        others.append(text(f"glossary.meanings.{name}"))
        if found([term, *others]):
            link = address(*place.split("/"))
            terms.append([f"[{term}]({link})" if link else term, *others])
    symbols = [
        [text(f"glossary.symbols.{name}"), *(f"${latex}$" if latex else "–" for latex in row)]
        for name, row in NOTATION.items()
    ]
    books = [text(f"glossary.{key}") for key in ("what", "ours", "li_hang", "jurafsky")]
    tables = (
        (
            text("glossary.terms_title"),
            [*map(LANGUAGES.__getitem__, languages), text("glossary.meaning")],
            terms,
        ),
        (text("glossary.notation"), books, [*filter(found, symbols)]),
    )
    parts = []
    for title, header, rows in tables:
        if rows:
            lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
            parts.append(f"#### {title}\n\n" + "\n".join(lines))
    return "\n\n".join([*parts, text("glossary.books")]) if parts else text("glossary.nothing")
