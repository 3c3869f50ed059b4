"""Time for one walk on one core: beside other solvers at equal accuracy, and on a graph ten times the size.

The peers come from `pip install --group benchmarks`. Each gets the fewest steps that meet the accuracy contract.
"""

import os

os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

import igraph
import numpy as np
from scipy import sparse
from sknetwork.ranking import PageRank

import wordwalk
from harness import arguments, print_row, seconds
from reference import point_starts, published_walk
from wordwalk.params import load_params
from wordwalk.walk.graph import Graph, load_graph
from wordwalk.walk.walker import Walker

store = wordwalk.open(arguments(__doc__).warehouse).session.store
graph = load_graph(store.folder("lexicon"), store.folder("graph-paper"))
settings = load_params().model("paper").walk
random = np.random.default_rng(0)
synsets = random.choice(graph.synsets, 32)


def ours(graph, count):
    """Seconds a walk, truncation included, and the vectors from `synsets`."""
    walker = Walker(graph, settings, bulk=True, exact=False)
    chosen = np.concatenate([synsets, random.choice(graph.synsets, count - 32)])
    starts = sparse.csr_array((np.ones(count), (np.arange(count), chosen)), shape=(count, graph.synsets))
    vectors = walker.vectors(starts[:32])
    return seconds(lambda: walker.vectors(starts)) / count, vectors, np.sort(walker.solver.nodes)


taken, vectors, entered = ours(graph, 1024)
# The peers too are spared the nodes that no walk enters.
matrix = graph.transitions[entered][:, entered]
starts = point_starts(len(entered), synsets)
exact = published_walk(matrix, starts)
kept = np.argsort(-exact, axis=0)[: settings.keep]


def error(walks):
    count = walks.shape[1]
    return np.take_along_axis(np.abs(walks - exact[:, :count]), kept[:, :count], axis=0).sum(axis=0).max()


def blocked_scipy(steps, matrix=(0.9 * matrix).astype(np.float32)):  # noqa: B008
    walks = starts.astype(np.float32)
    for _ in range(steps):
        walks = matrix @ walks
        walks[synsets, np.arange(32)] += 0.1
    return walks / walks.sum(axis=0, dtype=float)


def scikit_network(steps):
    adjacency, solver = sparse.csr_matrix(matrix.T), PageRank(0.9, n_iter=steps, tol=0)
    return np.stack([solver.fit_predict(adjacency, start) for start in starts.T[:4]], axis=1)


def with_igraph(_):
    ranks = [
        network.personalized_pagerank(damping=0.9, reset_vertices=int(own), weights="weight") for own in synsets[:4]
    ]
    return np.array(ranks).T


edges = matrix.tocoo()
network = igraph.Graph(len(entered), np.stack([edges.col, edges.row], axis=1), directed=True)
network.es["weight"] = edges.data.tolist()
own_error = max(
    np.abs(exact[entered.searchsorted(row.dimensions), at] - row.weights).sum() for at, row in enumerate(vectors)
)
print_row("Solver", "ms a walk", "Worst L1", "Against wordwalk")
print_row("wordwalk", f"{taken * 1000:.2f}", f"{own_error:.0e}", 1)
for name, solve in {
    "scipy, 32 at once, float32": blocked_scipy,
    "scikit-network": scikit_network,
    "igraph": with_igraph,
}.items():
    steps = next((steps for steps in range(20, 65, 5) if error(solve(steps)) < 1e-3), 65)
    found = []
    each = seconds(lambda solve=solve, steps=steps, found=found: found.append(solve(steps))) / found[0].shape[1]
    print_row(name, f"{each * 1000:.0f}", f"{error(found[0]):.0e}", f"{each / taken:.0f}")

# Ten copies, with a tenth of each one's edges led into another.
size, copies = len(entered), np.repeat(np.arange(10), edges.nnz)
target_copies = np.where(random.random(len(copies)) < 0.1, (copies + 1) % 10, copies)
ends = (np.tile(edges.row, 10) + size * target_copies, np.tile(edges.col, 10) + size * copies)
large = sparse.csr_array((np.tile(edges.data, 10), ends), shape=(10 * size,) * 2)
each = ours(Graph(large, sparse.csr_array(large.shape)), 256)[0]
print_row("wordwalk, on ten times the graph", f"{each * 1000:.1f}", "", f"{each / taken:.1f}")
