"""How the heads' scores are defined."""

SCORE_FORMULAS = {
    "previous": r"\text{previous token} = \operatorname{mean}_{i \ge 2}\; w_{i,\,i-1}",
    "first": r"\text{first token} = \operatorname{mean}_{i \ge 2}\; w_{i,\,0}",
    "duplicate": r"\text{duplicate} = \operatorname{mean}_{i \text{ repeated}}\; w_{i,\,i-n}",
    "induction": r"\text{induction} = \operatorname{mean}_{i \text{ repeated}}\; w_{i,\,i-n+1}",
    "diffuse": (
        r"\text{diffuse} = \operatorname{mean}_{i \ge 2}\; "
        r"\frac{\exp\left(-\sum_j w_{ij} \ln w_{ij}\right)}{\text{keys that } i \text{ can see}}"
    ),
}
ABOUT_WEIGHTS = (
    "Here w is the weight of query i on a key. In a text of n tokens said twice, each token of "
    "the second half stands n places after its first occurrence."
)
