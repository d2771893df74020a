"""Times gensim's word2vec: CORPUS WORDSIM SKIPGRAM RATE THREADS."""

import json
import sys
import time

from gensim.models import Word2Vec

corpus, wordsim, skipgram, rate, threads = sys.argv[1:]
start = time.perf_counter()
# corpus_file is the mode that scales with threads.
model = Word2Vec(corpus_file=corpus, sg=int(skipgram), alpha=float(rate), workers=int(threads),
                 vector_size=100, window=5, negative=5, epochs=5, min_count=5, sample=1e-3)
seconds = time.perf_counter() - start
_, spearman, _ = model.wv.evaluate_word_pairs(wordsim)
print(json.dumps({"seconds": seconds, "quality": float(spearman[0])}))
