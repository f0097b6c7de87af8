"""The glossary: each term in every language, and our notation beside two textbooks'."""

from seqviz.lessons import LANGUAGES, Text, entries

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


def glossary_markdown(text: Text, wanted: str = "") -> str:
    """Only the rows that contain `wanted`, in any language."""
    languages = sorted(LANGUAGES, key=lambda language: language != text.language)
    names = [key.split(".")[2] for key in entries("en") if key.startswith("glossary.terms.")]
    terms = [
        [
            *(Text(language)(f"glossary.terms.{name}") for language in languages),
            text(f"glossary.meanings.{name}"),
        ]
        for name in names
    ]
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
        (text("glossary.notation"), books, symbols),
    )
    parts = []
    for title, header, rows in tables:
        if found := [row for row in rows if wanted.strip().casefold() in " ".join(row).casefold()]:
            lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *found))
            parts.append(f"#### {title}\n\n" + "\n".join(lines))
    return "\n\n".join([*parts, text("glossary.books")]) if parts else text("glossary.nothing")
