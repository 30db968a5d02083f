#include "solvers/cctv/eliminate/factor_graph.h"

#include <limits.h>

enum { NO_CAMERA = -1, MOST_STORED_ENTRIES = 1 << 23 };

bool cctv_network_start(struct cctv_run *run, const struct cctv_model *model,
                        struct cctv_network *network) {
    *network = (struct cctv_network){
        .run = run,
        .nodes = arena_take(&run->arena, model->camera_count, sizeof *network->nodes),
        .changed = arena_take(&run->arena, model->camera_count, sizeof *network->changed),
        .constant = model->base,
    };
    if (!cctv_spend(run, 200 + 20 * model->camera_count)) {
        return false;
    }
    for (int width = 0; width < CCTV_WIDTHS; width++) {
        network->queues[width] = NO_CAMERA;
    }
    for (int i = 0; i < model->camera_count; i++) {
        int count = model->cameras[i].count;
        network->nodes[i] = (struct cctv_node){.digit = {i, count, (1 << count) - 1}};
    }
    return true;
}

bool cctv_network_add(struct cctv_network *network, struct cctv_table table) {
    int least = INT_MAX;
    int most = INT_MIN;
    for (int i = 0; i < table.size; i++) {
        least = table.costs[i] < least ? table.costs[i] : least;
        most = table.costs[i] > most ? table.costs[i] : most;
    }
    network->constant += least;
    network->entries += table.size + 32; /* its digits and links take about as much room */
    if (least == most) {
        return true;
    }
    struct cctv_factor *factor = arena_take(&network->run->arena, 1, sizeof *factor);
    struct cctv_link *links = arena_take(&network->run->arena, table.arity, sizeof *links);
    if (!cctv_spend(network->run, 100 + 2 * table.size) || most - CCTV_MOST_COST > least ||
        network->entries > MOST_STORED_ENTRIES) {
        return false;
    }
    for (int i = 0; i < table.size; i++) {
        table.costs[i] -= least;
    }
    *factor = (struct cctv_factor){table, false};
    for (int d = 0; d < table.arity; d++) {
        struct cctv_node *node = &network->nodes[table.digits[d].camera];
        links[d] = (struct cctv_link){factor, node->links};
        node->links = &links[d];
    }
    return true;
}

int cctv_network_unstamped(const struct cctv_network *network, const struct cctv_table *table) {
    int width = 0;
    for (int d = 0; d < table->arity; d++) {
        bool stamped = network->nodes[table->digits[d].camera].stamp == network->stamp;
        width += stamped ? 0 : cctv_digit_width(table->digits[d]);
    }
    return width;
}

int cctv_network_stamp(struct cctv_network *network, const struct cctv_table *table) {
    int size = 1;
    for (int d = 0; d < table->arity; d++) {
        struct cctv_node *node = &network->nodes[table->digits[d].camera];
        size *= node->stamp == network->stamp ? 1 : table->digits[d].count;
        node->stamp = network->stamp;
    }
    return size;
}

static void enqueue(struct cctv_network *network, int camera, int width) {
    struct cctv_node *node = &network->nodes[camera];
    node->queued = true;
    node->width = width;
    node->previous = NO_CAMERA;
    node->next = network->queues[width];
    if (node->next != NO_CAMERA) {
        network->nodes[node->next].previous = camera;
    }
    network->queues[width] = camera;
    network->narrowest = width < network->narrowest ? width : network->narrowest;
}

static void dequeue(struct cctv_network *network, struct cctv_node *node) {
    node->queued = false;
    if (node->previous == NO_CAMERA) {
        network->queues[node->width] = node->next;
    } else {
        network->nodes[node->previous].next = node->next;
    }
    if (node->next != NO_CAMERA) {
        network->nodes[node->next].previous = node->previous;
    }
}

void cctv_network_touch(struct cctv_network *network, int camera) {
    struct cctv_node *node = &network->nodes[camera];
    int width = 0;
    int work = 30;
    network->stamp++;
    for (struct cctv_link **link = &node->links; *link; work += 25) {
        const struct cctv_factor *factor = (*link)->factor;
        if (factor->spent) {
            *link = (*link)->next;
        } else {
            width += cctv_network_unstamped(network, &factor->table);
            cctv_network_stamp(network, &factor->table);
            link = &(*link)->next;
        }
    }
    cctv_spend(network->run, work);
    if (node->queued) {
        dequeue(network, node);
    }
    enqueue(network, camera, width < CCTV_WIDTHS ? width : CCTV_WIDTHS - 1);
    if (!node->changed) {
        node->changed = true;
        network->changed[network->changed_count++] = camera;
    }
}

int cctv_network_narrowest(struct cctv_network *network) {
    while (network->queues[network->narrowest] == NO_CAMERA) {
        network->narrowest++;
    }
    return network->narrowest;
}

int cctv_network_draw(struct cctv_network *network) {
    int camera = network->queues[cctv_network_narrowest(network)];
    dequeue(network, &network->nodes[camera]);
    return camera;
}

bool cctv_network_collect(struct cctv_network *network, int camera, struct cctv_bucket *bucket) {
    network->nodes[camera].stamp = ++network->stamp;
    bucket->digit = network->nodes[camera].digit;
    bucket->factor_count = bucket->neighbour_count = 0;
    for (struct cctv_link *link = network->nodes[camera].links; link; link = link->next) {
        const struct cctv_table *table = &link->factor->table;
        if (bucket->factor_count == CCTV_MOST_FACTORS ||
            bucket->neighbour_count + table->arity > CCTV_MOST_NEIGHBOURS) {
            return false;
        }
        link->factor->spent = true;
        int i = bucket->factor_count++;
        for (; i > 0 && bucket->factors[i - 1]->table.size < table->size; i--) {
            bucket->factors[i] = bucket->factors[i - 1];
        }
        bucket->factors[i] = link->factor;
        for (int d = 0; d < table->arity; d++) {
            struct cctv_node *node = &network->nodes[table->digits[d].camera];
            bucket->neighbours[bucket->neighbour_count] = table->digits[d].camera;
            bucket->neighbour_count += node->stamp != network->stamp;
            node->stamp = network->stamp;
        }
    }
    return true;
}

static bool add_to_bench(struct cctv_network *network, const struct cctv_factor *factor) {
    cctv_bench_add(&network->bench, &factor->table);
    return cctv_spend(network->run, 80 + network->bench.table.size);
}

/* Small factors go first, while the table is small too. */
bool cctv_network_sum(struct cctv_network *network, const struct cctv_bucket *bucket, int begin,
                      int end, int size) {
    bool going = cctv_bench_start(network->run, &network->bench, bucket->digit, size);
    for (int i = end - 1; going && i >= begin; i--) {
        going = add_to_bench(network, bucket->factors[i]);
    }
    return going;
}

/* Moves into the bench's table the factors that have no other cameras, as they may cancel an
 * interaction in it. */
static bool absorb(struct cctv_network *network) {
    const struct cctv_table *table = &network->bench.table;
    network->stamp++;
    cctv_network_stamp(network, table);
    int room = CCTV_MOST_FACTORS;
    for (int d = 0; d < table->arity; d++) {
        int camera = table->digits[d].camera;
        struct cctv_link *link = network->nodes[camera].links;
        for (; link && room > 0; link = link->next) {
            struct cctv_factor *factor = link->factor;
            if (!factor->spent && factor->table.digits[0].camera == camera &&
                cctv_network_unstamped(network, &factor->table) == 0) {
                factor->spent = true;
                room--;
                if (!add_to_bench(network, factor)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool cctv_network_deposit(struct cctv_network *network) {
    struct cctv_bench *bench = &network->bench;
    if (!absorb(network) ||
        !cctv_spend(network->run, 150 + bench->table.size * (6 + bench->table.arity / 2))) {
        return false;
    }
    cctv_bench_study(bench);
    while (bench->table.arity > 0) {
        struct cctv_table summand;
        if (!cctv_bench_peel(network->run, bench, &summand) ||
            !cctv_network_add(network, summand) ||
            !cctv_spend(network->run, 150 + 2 * (summand.size + bench->table.size))) {
            return false;
        }
    }
    network->constant += bench->table.costs[0];
    return true;
}
