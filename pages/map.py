"""Which words lie close together?"""

from explorer.views.map.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Embedding map",
    lede=(
        "An <i>embedding</i> gives each word a list of numbers, learned from the words around it. "
        "Words that are used alike lie close together."
    ),
    views=[
        View(
            "map",
            "Map",
            "map.word_map:word_map",
            question="Which words lie close together?",
            words="t-SNE, UMAP, PCA, principal component analysis, nearest neighbours, synonyms, "
            "similar words, clusters, embedding projector, dimensionality reduction, "
            "visualise embeddings, Euclidean distance",
        ),
        View(
            "replay",
            "Watch the map form",
            "map.replay:replay",
            question="How do words that start at random gather into groups during training?",
            words="animation, replay, random initialisation, convergence",
            needs="scikit-learn for its t-SNE",
        ),
        View(
            "analogy",
            "Analogies",
            "map.analogy:analogy",
            question="Does king − man + woman come out near queen?",
            words="word analogy, vector arithmetic, parallelogram, 3CosAdd",
        ),
        View(
            "axes",
            "Your own axes",
            "map.axes:axes",
            question="Where do words fall between two opposites, such as he and she?",
            words="gender bias, stereotypes, fairness, semantic axis, direction",
        ),
        View(
            "cosines",
            "Cosine table",
            "map.cosines:cosines",
            question="How alike are every two of a few words?",
            words="similarity matrix, pairwise cosine, antonyms, opposites",
        ),
        View(
            "trust",
            "Can the map be trusted?",
            "map.trust:trust",
            question="How much does a flat map distort the true neighbours?",
            words="distortion, trustworthiness, PCA against t-SNE against UMAP, misleading "
            "projection",
        ),
        View(
            "files",
            "Files",
            "map.files:files",
            question="How do I load my own vectors, or take these away?",
            words="GloVe, gensim, import vectors, export, download, TSV, TensorBoard, pretrained "
            "embeddings",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["words"],
)
