/* Finds odd cycles of little doubt in the parity graph, and makes cuts of them.
 *
 * From each node it grows a small tree of shortest paths. An edge between two of its nodes whose
 * parity disagrees with their paths closes an odd cycle. A term can pay for cuts only up to its
 * load, so short cycles are preferred, and an edge is set aside once it has been used twice.
 */
#include "solvers/cctv/lp/cycles.h"

#include "solvers/cctv/lp/parity.h"
#include "solvers/cctv/lp/zero_half.h"

enum { EDGES_PER_TREE = 250, MOST_USES = 2, LEVELS = 64, MOST_QUEUED = 1024, NONE = -1 };

/* A path's length is its doubt plus a toll for each edge, so it grows away from the root. */
static const float TERM_TOLL = 0.05F;
static const float LEAST_TOLL = 0.001F;
static const float LONGEST_PATH = 0.8F;
/* The least by which the shares must break a cut. */
static const float MARGIN = 0.1F;

struct label {
    int root; /* plus 1: the tree that last reached this node */
    int edge; /* toward the root */
    float length;
    uint8_t odd;
    uint8_t settled;
};

struct entry {
    int node;
    int next;
};

struct search {
    struct cctv_run *run;
    struct cctv_relaxation *lp;
    const struct groups *seers;
    struct cctv_parity graph;
    struct label *labels;
    struct entry *entries;
    int entry_count;
    int levels[LEVELS]; /* a queue of nodes for each rough length */
    int added;
};

static bool is_used_up(const struct cctv_edge *edge) {
    return edge->uses >= MOST_USES;
}

/* Walks from both ends of the edge to where their paths meet. */
static void close_cycle(struct search *search, int a, int e) {
    struct cctv_edge *edges = search->graph.edges;
    struct cctv_edge *used[CCTV_MOST_CUT_TERMS];
    int terms[CCTV_MOST_CUT_TERMS];
    int count = 0;
    float doubt = 0;
    for (int b = a ^ edges[e].ends;;) {
        struct cctv_edge *edge = &edges[e];
        doubt += edge->doubt;
        if (doubt > 1 - 2 * MARGIN || is_used_up(edge) || count == CCTV_MOST_CUT_TERMS) {
            return;
        }
        used[count] = edge;
        terms[count] = edge->term;
        count += edge->term != CCTV_NO_TERM;
        if (a == b) {
            break;
        }
        int *farther = search->labels[a].length > search->labels[b].length ? &a : &b;
        e = search->labels[*farther].edge;
        *farther ^= edges[e].ends;
    }
    cctv_spend(search->run, 100 + 100 * count);
    if (cctv_cut_add(search->lp, search->seers, terms, count, MARGIN)) {
        search->added++;
        for (int i = 0; i < count; i++) {
            used[i]->uses++;
        }
    }
}

static void reach(struct search *search, int node, struct label label) {
    int level = (int)(label.length * (LEVELS / LONGEST_PATH));
    if (level < LEVELS && search->entry_count < MOST_QUEUED) {
        search->labels[node] = label;
        search->entries[search->entry_count] = (struct entry){node, search->levels[level]};
        search->levels[level] = search->entry_count++;
    }
}

static void settle(struct search *search, int node) {
    const struct groups *incident = &search->graph.incident;
    search->labels[node].settled = true;
    struct label from = search->labels[node];
    for (int i = incident->starts[node]; i < incident->starts[node + 1]; i++) {
        int e = incident->items[i];
        const struct cctv_edge *edge = &search->graph.edges[e];
        if (is_used_up(edge)) {
            continue;
        }
        int other = node ^ edge->ends;
        const struct label *known = &search->labels[other];
        float toll = edge->term == CCTV_NO_TERM ? LEAST_TOLL : TERM_TOLL;
        struct label label = {from.root, e, from.length + edge->doubt + toll, from.odd ^ edge->odd,
                              false};
        if (known->root == from.root && known->odd != label.odd) {
            close_cycle(search, node, e);
            if (from.edge != NONE && is_used_up(&search->graph.edges[from.edge])) {
                return;
            }
        } else if (known->root != from.root || (!known->settled && label.length < known->length)) {
            reach(search, other, label);
        }
    }
}

static void grow_tree(struct search *search, int root) {
    search->entry_count = 0;
    for (int level = 0; level < LEVELS; level++) {
        search->levels[level] = NONE;
    }
    reach(search, root, (struct label){.root = root + 1, .edge = NONE});
    int scanned = 0;
    for (int level = 0; level < LEVELS && scanned < EDGES_PER_TREE;) {
        if (search->levels[level] == NONE) {
            level++;
            continue;
        }
        struct entry entry = search->entries[search->levels[level]];
        search->levels[level] = entry.next;
        if (!search->labels[entry.node].settled) {
            settle(search, entry.node);
            scanned += groups_size(&search->graph.incident, entry.node);
        }
    }
    cctv_spend(search->run, 60 + 15 * scanned);
}

int cctv_cut_cycles(struct cctv_run *run, struct cctv_relaxation *lp, const struct groups *seers) {
    struct arena_mark mark = run->arena.top;
    struct search search = {.run = run, .lp = lp, .seers = seers};
    cctv_cut_purge(lp);
    if (!cctv_parity_build(run, lp, seers, &search.graph)) {
        return 0;
    }
    int nodes = search.graph.incident.count;
    search.labels = arena_take_zeroed(&run->arena, nodes, sizeof *search.labels);
    search.entries = arena_take(&run->arena, MOST_QUEUED, sizeof *search.entries);
    int start = (int)rng_below(&run->rng, nodes);
    for (int i = 0; i < nodes && !cctv_halted(run); i++) {
        int root = (start + i) % nodes;
        if (groups_size(&search.graph.incident, root) > 2) {
            grow_tree(&search, root);
        }
    }
    arena_release(&run->arena, mark);
    return search.added;
}
