"""Times tomotopy: topics.py (lda | hdp | infer) THREADS TOPICS SWEEPS CORPUS [SEEN UNSEEN]"""

import json
import sys
import time

import numpy as np
import tomotopy


def read(path):
    with open(path, encoding="utf-8") as file:
        return [line.split() for line in file]


task, (threads, topics, sweeps) = sys.argv[1], map(int, sys.argv[2:5])
if task == "hdp":
    model = tomotopy.HDPModel(initial_k=topics, alpha=1, gamma=1, eta=0.01, seed=1)
else:
    model = tomotopy.LDAModel(k=topics, alpha=0.1, eta=0.01, seed=1)
model.optim_interval = 0
for words in read(sys.argv[5]):
    model.add_doc(words)

start = time.perf_counter()
model.train(sweeps, workers=threads)
seconds = time.perf_counter() - start
quality = model.live_k if task == "hdp" else model.ll_per_word

if task == "infer":
    docs = [model.make_doc(words) for words in read(sys.argv[6])]
    start = time.perf_counter()
    # Inferring the documents one by one would copy the whole model for each.
    mixtures, _ = model.infer(docs, workers=threads, together=True)
    seconds = time.perf_counter() - start
    index = {word: i for i, word in enumerate(model.used_vocabs)}
    phi = np.array([model.get_topic_word_dist(k) for k in range(topics)])
    chances = [mixture @ phi[:, [index[word] for word in words]] for mixture, words in zip(mixtures, read(sys.argv[7]))]
    quality = np.exp(-np.log(np.concatenate(chances)).mean())

print(json.dumps({"seconds": seconds, "quality": float(quality)}))
