/* Row-weighting local search, on rows that may be added at any time.
 *
 * With one device too few, some rows are uncovered. A step adds the candidate that covers one of
 * them and the most weight of the others, drops the device that is least missed, and makes the rows
 * still uncovered heavier, so that the search cannot stay where it is stuck.
 *
 * Only the devices' losses are kept up to date. Gains are worked out when they are needed, for 64
 * candidates at a time, by intersecting the few uncovered rows.
 */
#ifndef GRIDSOLVE_SOLVERS_COVER_IMPROVE_WEIGHTING_H
#define GRIDSOLVE_SOLVERS_COVER_IMPROVE_WEIGHTING_H

#include "solvers/core/rng.h"
#include "solvers/cover/numbering.h"

struct weighted_row {
    int weight;
    int covers; /* how many devices do */
    int owners; /* their seats, combined by exclusive or */
    int place;  /* in the list of uncovered rows */
    int first;  /* of its chunks */
    int count;
};

/* The part of a row that lies in one word. */
struct row_part {
    uint64_t bits;
    int row;
};

struct weighted_word {
    VECTOR(struct row_part) parts;
    uint64_t choice; /* during a step: its candidates that cover the chosen row, and otherwise 0 */
    int last_offer;
    int offered;
};

/* A device keeps its seat until it is dropped. */
struct seat {
    int candidate; /* in the geometry's numbering; -1 if the seat is free */
    int word;
    int loss; /* the weight of the rows that only it covers */
    int since;
};

/* An uncovered row's share of a word's choice. */
struct offer {
    uint64_t bits;
    int weight;
    int previous;
};

/* Start from a zeroed one with `run` and `rng` set. */
struct weighting {
    const struct cover_run *run;
    struct rng rng;
    struct numbering numbering;
    VECTOR(struct weighted_word) words;
    VECTOR(struct weighted_row) rows;
    VECTOR(struct chunk) chunks; /* with the words numbered */
    VECTOR(int) uncovered;
    VECTOR(struct seat) seats;
    VECTOR(struct offer) offers;
    int devices;
    int steps;
    struct seat dropped; /* last; it may not come straight back */
};

/* These do nothing if the arena runs out. */
void weighting_add_row(struct weighting *search, struct set candidates, int weight);
void weighting_add_device(struct weighting *search, int candidate);

/* Drops the device that is least missed. */
void weighting_drop(struct weighting *search);

/* Searches with up to `devices` devices until all rows are covered. Returns false if `work_limit`
 * on the run's budget comes first. */
bool weighting_cover(struct weighting *search, int devices, uint64_t work_limit);

#endif
