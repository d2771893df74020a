"""Times SciPy, scikit-learn and NLTK on the work of ../cluster.go.

Usage: cluster.py TASK INPUT [ARGUMENTS]. Each task prepares its input and returns
the work to time, which returns its quality.
"""

import json
import os
import shutil
import sys
import time

import numpy as np


def scaling(path):
    from scipy.sparse.linalg import eigsh

    distances = np.fromfile(path).reshape(6533, 6533)

    def work():
        b = np.square(distances)
        means = b.mean(axis=1)
        b -= means
        b -= (means - means.mean())[:, None]
        values, _ = eigsh(b, 50, which="SA", tol=1e-8)
        return -values.sum() / 2

    return work


def weights(path):
    from scipy.sparse import csr_matrix

    rows, cols, values = np.fromfile(path).reshape(-1, 3).T
    return csr_matrix((values, (rows.astype(int), cols.astype(int))))


def svd(path):
    from sklearn.decomposition import TruncatedSVD

    x = weights(path)
    return lambda: np.square(TruncatedSVD(200, random_state=0).fit_transform(x)).sum()


def svds(path):
    from scipy.sparse import linalg

    x = weights(path)
    return lambda: np.square(linalg.svds(x, 200, tol=0.1**0.5)[1]).sum()  # It squares tol.


def kmeans(path, precision):
    from sklearn.cluster import KMeans

    x = np.fromfile(path).reshape(-1, 100).astype(precision)
    return lambda: KMeans(50, n_init=5, random_state=0).fit(x).inertia_ / len(x)


def silhouette(path):
    from sklearn.metrics import silhouette_score

    x = np.fromfile(path).reshape(-1, 100)
    return lambda: silhouette_score(x, np.arange(len(x)) % 50)


def wordnet(path, measure, scratch):
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    # Debian's wordnet-base lacks the files that NLTK opens and similarity does not use.
    source, root = os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"), os.path.join(scratch, "wordnet")
    if not os.path.isdir(source):
        raise ModuleNotFoundError(source)
    shutil.copytree(source, root, dirs_exist_ok=True)
    with open(os.path.join(root, "lexnames"), "w") as names:
        names.writelines(f"{n:02} file{n} 0\n" for n in range(45))

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            return None

    nltk.data.path.append(root)
    wn = Reader(root, None)
    version = wn.get_version()
    wn.get_version = lambda: version  # NLTK would read it from a file for each pair of senses.
    similarity = getattr(wn, measure + "_similarity")
    with open(path) as lines:
        pairs = [line.split()[:2] for line in lines]

    def best(a, b):
        return max((similarity(x, y) or 0 for x in wn.synsets(a) for y in wn.synsets(b)), default=0)

    return lambda: sum(best(a, b) for a, b in pairs)


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (scaling, svd, svds, kmeans, silhouette, wordnet)}
    work = tasks[sys.argv[1]](*sys.argv[2:])
    start = time.perf_counter()
    quality = float(work())
    print(json.dumps({"seconds": time.perf_counter() - start, "quality": quality}))
