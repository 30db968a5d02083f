/* The relaxation cheats with halves: two rays, each half on, light a cell in full. A real solution
 * could match that only with exactly one of them on. This graph collects such claims.
 *
 * A node stands for a count: of the lit rays on a stretch, or 0 or 1 for a single ray. An edge
 * claims that two counts have an odd sum, or an even one, and its doubt is how far the shares are
 * from bearing that out. A cycle with an odd number of odd edges cannot hold in whole numbers, and
 * if its doubts add up to less than 1, its terms give a cut that the shares break.
 */
#include "solvers/cctv/lp/parity.h"

/* A share this near to 0 or 1 counts as whole. */
static const float WHOLE = 0.02F;
static const float MOST_DOUBT = 0.4F;

/* What the rays on a stretch add up to. */
struct light {
    float sum;
    float doubt;  /* the sum of the shares' distances to a whole number */
    int rounded;  /* the sum of those whole numbers */
    int split[2]; /* the two rays farthest from one, or -1 */
};

struct builder {
    const struct cctv_relaxation *lp;
    float *shares; /* by ray */
    struct light *lights;
    struct cctv_edge *edges;
    int *firsts; /* by edge: one of its nodes */
    int count;
};

static float doubt_of(float share) {
    return share < 0.5F ? share : 1 - share;
}

static void add_edge(struct builder *work, int a, int b, int term, int odd, float doubt) {
    if (doubt < MOST_DOUBT) {
        work->firsts[work->count] = a;
        work->edges[work->count++] =
            (struct cctv_edge){a ^ b, term, doubt > 0 ? doubt : 0, odd & 1, 0};
    }
}

static int ray_node(const struct builder *work, int ray) {
    return work->lp->model->stretch_count + ray;
}

/* Two rays of a camera are alike or opposite in most of its shares. */
static void add_camera(struct builder *work, int i) {
    const struct cctv_camera *camera = &work->lp->model->cameras[i];
    cctv_quad shares = work->lp->shares[i];
    int split = 0;
    for (int way = 0; way < CCTV_WAYS; way++) {
        struct cctv_ray ray = cctv_ray(camera, way);
        float share = work->shares[i * CCTV_WAYS + way] = cctv_relax_share(camera, shares, way);
        if (ray.begin == ray.end || doubt_of(share) < WHOLE) {
            continue;
        }
        for (int other = 0; other < way; other++) {
            float apart = 0;
            for (int k = 0; k < camera->count; k++) {
                apart += shares[k] *
                         (float)((camera->facings[k] >> way ^ camera->facings[k] >> other) & 1);
            }
            if (split >> other & 1) {
                add_edge(work, ray_node(work, i * CCTV_WAYS + way),
                         ray_node(work, i * CCTV_WAYS + other), CCTV_NO_TERM, apart > 0.5F,
                         doubt_of(apart));
            }
        }
        split |= 1 << way;
    }
}

/* A stretch's count is one ray's, give or take the others rounded. */
static void add_stretch(struct builder *work, const struct groups *seers, int s) {
    struct light light = {.split = {-1, -1}};
    float doubts[2] = {WHOLE, WHOLE};
    for (int i = seers->starts[s]; i < seers->starts[s + 1]; i++) {
        float share = work->shares[seers->items[i]];
        float doubt = doubt_of(share);
        light.sum += share;
        light.doubt += doubt;
        light.rounded += share > 0.5F;
        if (doubt > doubts[1]) {
            int place = doubt <= doubts[0];
            light.split[1] = light.split[0];
            doubts[1] = doubts[0];
            light.split[place] = seers->items[i];
            doubts[place] = doubt;
        }
    }
    work->lights[s] = light;
    for (int k = 0; k < 2 && light.split[k] >= 0; k++) {
        int others = light.rounded - (work->shares[light.split[k]] > 0.5F);
        add_edge(work, s, ray_node(work, light.split[k]), CCTV_NO_TERM, others,
                 light.doubt - doubts[k]);
    }
}

/* A term is lit once: by one of its two stretches, or by one of two rays on the same stretch. */
static void add_term(struct builder *work, int t) {
    struct cctv_crossing term = cctv_model_term(work->lp->model, t);
    const struct light *row = &work->lights[term.row];
    const struct light *column = &work->lights[term.column];
    float surplus = row->sum + column->sum - 1;
    float doubt = surplus + 2 * work->lp->darks[t];
    doubt = doubt > -surplus ? doubt : -surplus;
    const struct light *side = row->split[0] >= 0 ? row : column;
    if (row->split[0] >= 0 && column->split[0] >= 0) {
        add_edge(work, term.row, term.column, t, 1, doubt);
    } else if (side->split[1] >= 0 && term.load > 0) {
        int others = row->rounded + column->rounded;
        doubt += row->doubt + column->doubt;
        for (int k = 0; k < 2; k++) {
            others -= work->shares[side->split[k]] > 0.5F;
            doubt -= doubt_of(work->shares[side->split[k]]);
        }
        add_edge(work, ray_node(work, side->split[0]), ray_node(work, side->split[1]), t,
                 others + 1, doubt);
    }
}

static bool list_edges(struct cctv_run *run, const struct builder *work, int nodes,
                       struct groups *incident) {
    if (!groups_open(&run->arena, incident, nodes)) {
        return false;
    }
    for (int e = 0; e < work->count; e++) {
        groups_count(incident, work->firsts[e]);
        groups_count(incident, work->firsts[e] ^ work->edges[e].ends);
    }
    if (!cctv_lay_out(run, incident)) {
        return false;
    }
    for (int e = 0; e < work->count; e++) {
        groups_put(incident, work->firsts[e], e);
        groups_put(incident, work->firsts[e] ^ work->edges[e].ends, e);
    }
    return true;
}

bool cctv_parity_build(struct cctv_run *run, const struct cctv_relaxation *lp,
                       const struct groups *seers, struct cctv_parity *graph) {
    const struct cctv_model *model = lp->model;
    int rays = model->camera_count * CCTV_WAYS;
    int most_edges = 6 * model->camera_count + 2 * model->stretch_count + cctv_model_terms(model);
    struct builder work = {
        .lp = lp,
        .shares = arena_take(&run->arena, rays, sizeof *work.shares),
        .lights = arena_take(&run->arena, model->stretch_count + 1, sizeof *work.lights),
        .edges = arena_take(&run->arena, most_edges, sizeof *work.edges),
        .firsts = arena_take(&run->arena, most_edges, sizeof *work.firsts),
    };
    if (!cctv_spend(run, 12 * cctv_model_pass(model))) {
        return false;
    }
    for (int i = 0; i < model->camera_count; i++) {
        add_camera(&work, i);
    }
    for (int s = 0; s <= model->stretch_count; s++) {
        add_stretch(&work, seers, s);
    }
    for (int t = 0; t < cctv_model_terms(model); t++) {
        add_term(&work, t);
    }
    graph->edges = work.edges;
    return list_edges(run, &work, model->stretch_count + rays, &graph->incident);
}
