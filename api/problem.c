#include "api/problem.h"

const struct problem *const PROBLEMS[] = {
    &LIGHTS_PROBLEM, &TOGGLE_PROBLEM, &CCTV_PROBLEM, &LAMPS_PROBLEM, &CAMERAS_PROBLEM,
};
